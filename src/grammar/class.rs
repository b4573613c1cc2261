//! The sets of characters that the rules name. All are ASCII, so no rule splits a character.

pub use crate::scan::Class;

pub const SPACE: &Class = &Class::of(b"\t\n\x0C\r ");
pub const DIGIT: &Class = &Class::of(b"0123456789");
pub const HEX_DIGIT: &Class = &DIGIT.and(b"ABCDEFabcdef");
pub const LETTER: &Class = &Class::of(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
pub const ALPHANUMERIC: &Class = &LETTER.and(b"0123456789");

pub const LESS_THAN: &Class = &Class::of(b"<");
pub const GREATER_THAN: &Class = &Class::of(b">");
pub const SPACE_OR_GREATER_THAN: &Class = &SPACE.and(b">");
pub const LESS_THAN_OR_DASH: &Class = &Class::of(b"<-");
pub const TAG_NAME_END: &Class = &SPACE.and(b"/>");
