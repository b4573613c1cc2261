//! Spells MathML on one line: `1/2`, `x^2`, `(a+b)/2`.

use crate::dom::Element;

/// How many elements that wrap a single other are looked through.
const MOST_WRAPPERS: usize = 8;

/// What is written around a part of a formula.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spelling {
    pub before: [&'static str; 3],
    pub after: [&'static str; 3],
    /// Whether what follows could be taken for more of it, as in `1/2 x`.
    pub ends_with_space: bool,
}

pub(super) fn spelling(part: Element<'_>) -> Spelling {
    let before = std::iter::successors(part.previous_element(), |it| it.previous_element());
    let parent = part.parent_element().map_or("", Element::name);
    let is_operand = is_scripted(parent) || parent == "mfrac";
    let (sign, end) = match (parent, before.take(2).count()) {
        (_, 0) => ("", ""),
        // A prime, an accent or a degree sign is raised as it is.
        ("msup" | "mover", _) if part.name() == "mo" => ("", ""),
        ("mfrac", _) => ("/", ""),
        ("mroot", _) => ("^(1/", ")"),
        ("msub" | "munder", _) | ("msubsup" | "munderover", 1) => ("_", ""),
        _ if is_operand => ("^", ""),
        _ => ("", ""),
    };
    let (open, close) = if is_operand && is_compound(part, parent) { ("(", ")") } else { ("", "") };
    let (own_start, own_end) = match part.name() {
        "msqrt" => ("√(", ")"),
        "mfenced" => ("(", ")"),
        _ => ("", ""),
    };
    let is_followed = !is_operand && part.next_element().is_some_and(|it| it.name() != "mo");
    Spelling {
        before: [sign, open, own_start],
        after: [own_end, close, end],
        ends_with_space: part.name() == "mspace"
            || is_followed && (part.name() == "mfrac" || is_scripted(part.name())),
    }
}

fn is_scripted(name: &str) -> bool {
    matches!(name, "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover" | "mroot")
}

/// Whether an operand needs brackets.
fn is_compound(mut part: Element<'_>, parent: &str) -> bool {
    for _ in 0..MOST_WRAPPERS {
        let mut children = part.child_elements();
        match (part.name(), children.next(), children.next_back()) {
            ("msqrt" | "mfenced", ..) | (_, None, _) => return false,
            (name, ..) if is_scripted(name) => return parent != "mfrac",
            (_, Some(only), None) => part = only,
            (_, Some(first), Some(last)) => {
                let is_bracket = |it: Element<'_>| matches!(token(it), "(" | ")" | "[" | "]");
                let is_enclosed = token(first) == "(" && token(last) == ")";
                return !is_enclosed || children.any(is_bracket);
            }
        }
    }
    true
}

fn token(part: Element<'_>) -> &str {
    part.first_child().and_then(|it| it.as_text()).unwrap_or_default().trim_ascii()
}
