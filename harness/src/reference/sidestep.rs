//! The faults of html5ever that cannot be undone from outside, each with a way round it.

use super::Html5ever;
use crate::{BOM, Case, Modes};

/// See [`crate::Implementation::sidestep`].
pub fn any(html5ever: Html5ever, case: &Case) -> Option<(&'static str, Case)> {
    let options = &case.options;
    if html5ever.discard_bom && case.input.rfind(BOM).is_some_and(|at| at > 0) {
        let mut other = case.clone();
        let start = case.input.ceil_char_boundary(1);
        // A character of the same length, so that the cuts stay where they are.
        other.input.replace_range(start.., &case.input[start..].replace(BOM, "\u{fefc}"));
        return Some(("html5ever-bom-at-every-feed", other));
    }
    if options.modes == Modes::ByName && !options.tree {
        return None;
    }
    let input = case.input.to_ascii_lowercase();
    let without = |tag: &str| {
        let mut other = case.clone();
        for (at, _) in input.match_indices(tag) {
            other.input.replace_range(at + 1..at + 2, "x");
        }
        (other != *case).then_some(other)
    };

    if let Some(other) = without("<frameset")
        && has_template_in_head(html5ever, case)
    {
        return Some(("html5ever-frameset-after-template", other));
    }
    if options.fragment.as_deref() == Some("select")
        && let Some(other) = without("<input")
    {
        return Some(("html5ever-input-in-select-fragment", other));
    }
    let other = without("<selectedcontent").filter(|_| options.tree)?;
    Some(("html5ever-selectedcontent", other))
}

/// The case's tokens come from reading it as a document, and its tree perhaps as a fragment.
fn has_template_in_head(html5ever: Html5ever, case: &Case) -> bool {
    let mut document = case.whole();
    document.options.fragment = None;
    [&document, case].into_iter().any(|case| {
        let tree = html5ever.tree(case);
        tree.split_once("<body>\n").is_some_and(|(head, _)| head.contains("<template>\n"))
    })
}
