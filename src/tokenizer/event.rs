//! What the tokenizer reports.

use std::borrow::Cow;

use super::attributes::Attributes;
use super::position::{Position, Span};
use super::state::State;
use crate::grammar::ErrorCode;

/// One piece of a document.
///
/// Its strings are decoded: references are converted, line ends are `\n`, and names are in lower
/// case. They borrow from the input unless decoding changed them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// `<a href=/x>` or `<br/>`.
    StartTag(StartTag<'a>),
    /// `</a>`.
    EndTag(EndTag<'a>),
    /// All the text between two pieces of markup.
    Text(Text<'a>),
    /// `&amp;` or `&#38;` in text, only when references are left raw.
    CharRef(CharRef<'a>),
    /// `<!-- c -->`, or malformed markup that the standard reads as a comment.
    Comment(Comment<'a>),
    /// `<!DOCTYPE html>`.
    Doctype(Doctype<'a>),
    /// `<?target data?>`.
    Instruction(Instruction<'a>),
    /// A fault that the parser repaired, only when errors are on. It comes before the event in
    /// whose source it was found.
    Error(ParseError),
}

/// `<a href=/x>` or `<br/>`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StartTag<'a> {
    /// The name, in ASCII lower case.
    pub name: Cow<'a, str>,
    /// The attributes, in source order.
    pub attributes: Attributes<'a>,
    /// Whether the tag ends in `/>`.
    pub self_closing: bool,
    /// Where the tag lies.
    pub span: Span,
    /// Where the tag starts, if positions are on.
    pub position: Option<Position>,
}

impl StartTag<'_> {
    /// The tag as written, from `<` to `>`.
    #[inline]
    pub fn source(&self) -> &str {
        self.attributes.source()
    }

    /// A copy to pass to a call that is seldom made, so that the tag itself can stay in registers.
    #[inline(always)]
    pub(crate) fn lent(&self) -> StartTag<'_> {
        let (name, attributes) = (Cow::Borrowed(&*self.name), self.attributes.lent());
        StartTag { name, attributes, ..*self }
    }
}

/// `</a>`. The standard discards an end tag's attributes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EndTag<'a> {
    /// The name, in ASCII lower case.
    pub name: Cow<'a, str>,
    /// Where the tag lies.
    pub span: Span,
    /// Where the tag starts, if positions are on.
    pub position: Option<Position>,
}

/// All the text between two pieces of markup, however the input was cut. It is never empty.
///
/// A run of more than 16 MiB arrives in pieces, cut at places that do not depend on the chunks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text<'a> {
    /// The characters.
    pub data: Cow<'a, str>,
    /// How they were read: [`State::ScriptData`] for a script, [`State::Cdata`] for the inside of
    /// a CDATA section, and so on.
    pub state: State,
    /// Where the text lies. The `<![CDATA[` and `]]>` around a section are in no span.
    pub span: Span,
    /// Where the text starts, if positions are on.
    pub position: Option<Position>,
}

/// A character reference in text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CharRef<'a> {
    /// The reference as written: `&amp;`, `&copy` or `&#x26;`.
    pub source: Cow<'a, str>,
    /// The one or two characters that it stands for.
    pub data: Cow<'a, str>,
    /// Where the reference lies.
    pub span: Span,
    /// Where the reference starts, if positions are on.
    pub position: Option<Position>,
}

/// `<!-- c -->`, or malformed markup that the standard reads as a comment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comment<'a> {
    /// What lies between the delimiters.
    pub data: Cow<'a, str>,
    /// Where the comment lies.
    pub span: Span,
    /// Where the comment starts, if positions are on.
    pub position: Option<Position>,
}

/// `<!DOCTYPE name PUBLIC "public id" "system id">`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doctype<'a> {
    /// The name, in ASCII lower case.
    pub name: Option<Cow<'a, str>>,
    /// The public identifier.
    pub public_id: Option<Cow<'a, str>>,
    /// The system identifier.
    pub system_id: Option<Cow<'a, str>>,
    /// Whether the doctype is so malformed that it puts the document in quirks mode.
    pub force_quirks: bool,
    /// The doctype as written.
    pub source: Cow<'a, str>,
    /// Where the doctype lies.
    pub span: Span,
    /// Where the doctype starts, if positions are on.
    pub position: Option<Position>,
}

/// A processing instruction, `<?target data?>`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction<'a> {
    /// The target, in the case in which it was written.
    pub target: Cow<'a, str>,
    /// What follows the target and its white space, without the closing `?`.
    pub data: Cow<'a, str>,
    /// Where the instruction lies.
    pub span: Span,
    /// Where the instruction starts, if positions are on.
    pub position: Option<Position>,
}

/// A fault that the parser repaired. Parsing goes on after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// What is wrong.
    pub code: ErrorCode,
    /// The byte offset of the character at which the standard reports it.
    pub offset: u64,
    /// The line and column of that character.
    pub position: Position,
    /// Whether the other events have positions, so that JSON gives this one's span too.
    pub(crate) positions_are_on: bool,
}

impl Event<'_> {
    /// Where the event lies. An error's span is empty.
    pub fn span(&self) -> Span {
        match self {
            Self::StartTag(StartTag { span, .. })
            | Self::EndTag(EndTag { span, .. })
            | Self::Text(Text { span, .. })
            | Self::CharRef(CharRef { span, .. })
            | Self::Comment(Comment { span, .. })
            | Self::Doctype(Doctype { span, .. })
            | Self::Instruction(Instruction { span, .. }) => *span,
            Self::Error(error) => Span::new(error.offset, error.offset),
        }
    }

    /// The line and column at which the event starts, if positions are on. Errors always have one.
    pub fn position(&self) -> Option<Position> {
        match self {
            Self::StartTag(StartTag { position, .. })
            | Self::EndTag(EndTag { position, .. })
            | Self::Text(Text { position, .. })
            | Self::CharRef(CharRef { position, .. })
            | Self::Comment(Comment { position, .. })
            | Self::Doctype(Doctype { position, .. })
            | Self::Instruction(Instruction { position, .. }) => *position,
            Self::Error(error) => Some(error.position),
        }
    }

    /// A copy that borrows nothing, to keep after the input is gone.
    pub fn to_static(&self) -> Event<'static> {
        self.clone().into_owned()
    }

    /// The same event, borrowing nothing.
    pub fn into_owned(self) -> Event<'static> {
        match self {
            Self::StartTag(tag) => Event::StartTag(StartTag {
                name: own(tag.name),
                attributes: tag.attributes.into_owned(),
                self_closing: tag.self_closing,
                span: tag.span,
                position: tag.position,
            }),
            Self::EndTag(tag) => Event::EndTag(EndTag {
                name: own(tag.name),
                span: tag.span,
                position: tag.position,
            }),
            Self::Text(text) => Event::Text(Text {
                data: own(text.data),
                state: text.state,
                span: text.span,
                position: text.position,
            }),
            Self::CharRef(reference) => Event::CharRef(CharRef {
                source: own(reference.source),
                data: own(reference.data),
                span: reference.span,
                position: reference.position,
            }),
            Self::Comment(comment) => Event::Comment(Comment {
                data: own(comment.data),
                span: comment.span,
                position: comment.position,
            }),
            Self::Doctype(doctype) => Event::Doctype(Doctype {
                name: doctype.name.map(own),
                public_id: doctype.public_id.map(own),
                system_id: doctype.system_id.map(own),
                force_quirks: doctype.force_quirks,
                source: own(doctype.source),
                span: doctype.span,
                position: doctype.position,
            }),
            Self::Instruction(instruction) => Event::Instruction(Instruction {
                target: own(instruction.target),
                data: own(instruction.data),
                span: instruction.span,
                position: instruction.position,
            }),
            Self::Error(error) => Event::Error(error),
        }
    }
}

fn own(text: Cow<'_, str>) -> Cow<'static, str> {
    Cow::Owned(text.into_owned())
}
