//! The faults of html5ever that cannot be undone from outside.

use crate::{BOM, Case, Modes};

/// Gives html5ever's tree of a case.
type Parse<'a> = &'a dyn Fn(&Case) -> String;

/// With its default options, html5ever drops U+FEFF at the start of every chunk.
pub fn without_inner_boms(case: &Case) -> Option<(&'static str, Case)> {
    case.input.rfind(BOM).filter(|&at| at > 0)?;
    let mut other = case.clone();
    let start = case.input.ceil_char_boundary(1);
    // A character of the same length, so that the cuts stay where they are.
    other.input.replace_range(start.., &case.input[start..].replace(BOM, "\u{fefc}"));
    Some(("html5ever-bom-at-every-feed", other))
}

/// See [`crate::Implementation::lacks`].
pub fn lack(parse: Parse<'_>, case: &Case, property: &str) -> Option<&'static str> {
    let options = &case.options;
    if options.modes == Modes::ByName && !options.tree {
        return None;
    }
    let input = case.input.to_ascii_lowercase();
    if input.contains("<frameset") && has_template_in_head(parse, case) {
        return Some("html5ever-frameset-after-template");
    }
    // The others change no token.
    if !options.tree || property == "reference" {
        return None;
    }
    let tree = parse(case);
    let lacks = match options.fragment.as_deref() {
        Some("select") if tree.contains("<input>\n") => "html5ever-input-in-select-fragment",
        Some("template") if input.contains("<form") => "html5ever-forms-in-template-fragment",
        _ if tree.contains("<selectedcontent>\n") && tree.contains("<select>\n") => {
            "html5ever-selectedcontent"
        }
        _ if tree.contains("<template>\n") && tree.contains(" for=\"") => "html5ever-template-for",
        _ => return None,
    };
    Some(lacks)
}

/// The case's tokens come from reading it as a document, and its tree perhaps as a fragment.
fn has_template_in_head(parse: Parse<'_>, case: &Case) -> bool {
    let mut document = case.whole();
    document.options.fragment = None;
    [&document, case].into_iter().any(|case| {
        let tree = parse(case);
        tree.split_once("<body>\n").is_some_and(|(head, _)| head.contains("<template>\n"))
    })
}
