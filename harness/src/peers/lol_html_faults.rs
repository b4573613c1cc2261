//! How a case is led round lol_html's registered faults.

use super::faults::{Sidestep, misspell};
use crate::ours::Nomhtml;
use crate::peers::html5gum::state_after;
use crate::token::normalize;
use crate::{BOM, Case, Implementation, Token};

pub fn sidestep(lol_html: &dyn Implementation, case: &Case) -> Sidestep {
    let ours = normalize(Nomhtml.tokenize(case).ok()?);
    let theirs = normalize(lol_html.tokenize(case).ok()?);
    if parts_at_a_mode(&ours, &theirs) {
        let faults = [
            ("lol_html-missing-value", without_missing_values(case)),
            ("lol_html-foreign-modes", misspell(case, &["svg", "math"])),
            ("lol_html-ignored-tags", misspell(case, &["frameset", "template"])),
        ];
        if let Some((fault, Some(other))) = faults.into_iter().find(|(_, other)| other.is_some()) {
            return Some((fault, other));
        }
    }
    let mut other = case.clone();
    other.input = case.input.replace(BOM, "\u{fefc}");
    ours.iter().any(has_leading_bom).then_some(("lol_html-bom-in-markup", other))
}

/// The case without each `=` that only white space parts from a `>`.
fn without_missing_values(case: &Case) -> Option<Case> {
    let mut other = case.clone();
    for (at, _) in case.input.match_indices('=') {
        if case.input[at + 1..].trim_ascii_start().starts_with('>') {
            other.input.replace_range(at..=at, " ");
        }
    }
    (other != *case).then_some(other)
}

/// Whether the streams part just where a mode is chosen: after a tag that can start raw text, or
/// at a `<![CDATA[` that one reads as a comment.
fn parts_at_a_mode(ours: &[Token], theirs: &[Token]) -> bool {
    let alike = |(left, right): &(&Token, &Token)| match (left, right) {
        (Token::StartTag { name, .. }, Token::StartTag { name: other, .. }) => name == other,
        _ => left == right,
    };
    let common = ours.iter().zip(theirs).take_while(alike).count();
    let after_raw_text_tag = matches!(
        ours[..common].last(),
        Some(Token::StartTag { name, .. }) if name == "noscript" || state_after(name.as_bytes()).is_some()
    );
    // The comment can follow text, which the other side joins to the section.
    let mut next = [ours, theirs].into_iter().flat_map(|side| side[common..].iter().take(2));
    after_raw_text_tag
        || next.any(|token| matches!(token, Token::Comment { data } if data.starts_with("[CDATA[")))
}

fn has_leading_bom(token: &Token) -> bool {
    let leads = |string: &String| string.starts_with(BOM);
    match token {
        Token::StartTag { attrs, .. } => {
            attrs.iter().any(|(name, value)| leads(name) || leads(value))
        }
        Token::Comment { data } => leads(data),
        Token::Doctype { name, public_id, system_id, .. } => {
            [name, public_id, system_id].into_iter().flatten().any(leads)
        }
        _ => false,
    }
}
