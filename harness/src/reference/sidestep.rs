//! The faults of html5ever that cannot be undone from outside, each with a way round it.

use super::Html5ever;
use crate::{BOM, Case, Modes};

/// See [`crate::Implementation::sidestep`].
pub fn any(html5ever: Html5ever, case: &Case) -> Option<(&'static str, Case)> {
    let options = &case.options;
    if html5ever.discard_bom
        && let Some(at) = case.input.rfind(BOM).filter(|&at| at > 0)
    {
        let other = case.splice(at..at + BOM.len(), "\u{fefc}");
        return Some(("html5ever-bom-at-every-feed", other));
    }
    if options.modes == Modes::ByName && !options.tree {
        return None;
    }
    let input = case.input.to_ascii_lowercase();
    let without = |tag: &str| input.rfind(tag).map(|at| case.splice(at + 1..at + 2, "x"));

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

fn has_template_in_head(html5ever: Html5ever, case: &Case) -> bool {
    let tree = html5ever.tree(case);
    let head = tree.split_once("\n|   <body>").map(|(head, _)| head);
    head.is_some_and(|head| head.contains("\n|     <template>"))
}
