//! The sets of characters that several rules name. All are ASCII, so no rule splits a character.

pub use crate::scan::Class;

/// Tab, line feed, form feed, carriage return and space.
pub const SPACE: &Class = &Class::of(b"\t\n\x0C\r ");
/// `0` to `9`.
pub const DIGIT: &Class = &Class::of(b"0123456789");
/// A digit, or `a` to `f` in either case.
pub const HEX_DIGIT: &Class = &DIGIT.and(b"ABCDEFabcdef");
/// `a` to `z`, in either case.
pub const LETTER: &Class = &Class::of(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
/// A letter or a digit.
pub const ALPHANUMERIC: &Class = &LETTER.and(b"0123456789");
/// White space, `/` or `>`.
pub const TAG_NAME_END: &Class = &SPACE.and(b"/>");

pub(super) const LESS_THAN: &Class = &Class::of(b"<");
pub(super) const SPACE_OR_GREATER_THAN: &Class = &SPACE.and(b">");
pub(super) const LESS_THAN_OR_DASH: &Class = &Class::of(b"<-");
