//! The tokens that the insertion modes tell apart.

use super::Tag;
use crate::tokenizer::{Comment, Doctype, Instruction, StartTag};

/// A token. Character tokens come in runs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Token<'t> {
    Start(Tag, &'t StartTag<'t>),
    End(Tag, &'t str),
    /// White space only.
    Space(&'t str),
    /// Anything but U+0000. If the mode [tells space apart](super::mode::Mode::tells_space_apart), the first
    /// character is not white space.
    Characters(&'t str),
    /// U+0000.
    Null,
    Comment(CommentLike<'t>),
    Doctype(&'t Doctype<'t>),
    Eof,
}

/// A processing instruction goes wherever a comment would.
#[derive(Clone, Copy, Debug)]
pub(super) enum CommentLike<'t> {
    Comment(&'t Comment<'t>),
    Instruction(&'t Instruction<'t>),
}
