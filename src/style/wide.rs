//! `inherit`, `initial` and their kin.

use cssparser::{Parser, match_ignore_ascii_case};

use super::values::invalid;

/// The keywords that every property takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wide {
    Inherit,
    Initial,
    Unset,
    Revert,
    RevertLayer,
}

impl Wide {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let keyword = Parser::new(text).parse_entirely(|input| {
            match_ignore_ascii_case! { input.expect_ident()?,
                "inherit" => Ok(Self::Inherit),
                "initial" => Ok(Self::Initial),
                "unset" => Ok(Self::Unset),
                "revert" => Ok(Self::Revert),
                "revert-layer" => Ok(Self::RevertLayer),
                _ => invalid(),
            }
        });
        keyword.ok()
    }
}
