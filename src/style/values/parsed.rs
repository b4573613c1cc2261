//! The result of parsing a value, and the smallest steps of it.

use cssparser::{ParseError, Parser};

pub(in crate::style) type Parsed<T> = Result<T, ParseError<()>>;

pub(in crate::style) fn invalid<T>() -> Parsed<T> {
    Err(ParseError::unexpected_token())
}

/// `value`, or invalid if there is none.
pub(in crate::style) fn required<T>(value: Option<T>) -> Parsed<T> {
    value.map_or_else(invalid, Ok)
}

/// Consumes the next token if it is one of the words of `list`, and gives that word.
pub(in crate::style) fn word(input: &mut Parser<'_>, list: &'static str) -> Option<&'static str> {
    let listed = |input: &mut Parser<'_>| {
        let ident = input.expect_ident()?;
        required(list.split(' ').find(|word| word.eq_ignore_ascii_case(ident)))
    };
    input.try_parse(listed).ok()
}

/// Fills an empty slot, and says whether it did.
pub(super) fn fill<T>(slot: &mut Option<T>, parse: impl FnOnce() -> Option<T>) -> bool {
    slot.is_none() && {
        *slot = parse();
        slot.is_some()
    }
}
