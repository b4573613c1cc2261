//! How a case is led round each registered fault of a peer. See [`Implementation::sidestep`].

use crate::{Case, Implementation, Token};

/// A fault's name, and the nearest case that does not meet it.
pub type Sidestep = Option<(&'static str, Case)>;

/// html5gum keeps NUL in an instruction's data.
pub fn nul_in_instruction(html5gum: &dyn Implementation, case: &Case) -> Sidestep {
    let keeps_nul = |token: &Token| matches!(token, Token::Pi { data, .. } if data.contains('\0'));
    if !html5gum.tokenize(case).ok()?.iter().any(keeps_nul) {
        return None;
    }
    let mut other = case.clone();
    other.input = (case.input.split_inclusive('>'))
        .map(|piece| {
            let (before, instruction) = piece.split_at(piece.find("<?").unwrap_or(piece.len()));
            before.to_owned() + &instruction.replace('\0', "0")
        })
        .collect();
    Some(("html5gum-nul-in-instruction", other))
}

/// html5gum's own list of raw-text elements has `noframe` for `noframes`.
pub fn noframes(case: &Case) -> Sidestep {
    Some(("html5gum-noframes", misspell(case, &["noframe"])?))
}

/// The case with each tag whose name starts with one of `names` made an unknown one.
pub fn misspell(case: &Case, names: &[&str]) -> Option<Case> {
    let lower_case = case.input.to_ascii_lowercase();
    let mut other = case.clone();
    for name in names {
        for (at, _) in lower_case.match_indices(name) {
            if lower_case[..at].ends_with(['<', '/']) {
                other.input.replace_range(at..=at, "q");
            }
        }
    }
    (other != *case).then_some(other)
}
