//! Tokens, which are offsets only, and the events that they become.

use std::borrow::Cow;

use super::attributes::{Piece, Slot, Slots};
use super::*;
use crate::grammar::Run;
use crate::scan::substring;

/// A finished token, at `start..end` in the current text.
#[derive(Clone, Copy, Default)]
pub struct Token {
    pub start: usize,
    pub end: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, Default)]
pub enum Kind {
    StartTag {
        name: Piece,
        self_closing: bool,
    },
    EndTag {
        name: Piece,
    },
    Text {
        state: State,
        data: TextData,
    },
    CharRef,
    Comment {
        data: Piece,
    },
    Doctype {
        name: Option<Piece>,
        public_id: Option<Piece>,
        system_id: Option<Piece>,
        force_quirks: bool,
    },
    Instruction {
        target: Piece,
        data: Piece,
    },
    /// Source that gives no event, but may hold errors.
    #[default]
    Dropped,
}

/// Where a text's characters are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextData {
    Source,
    /// In the source, after the CR of a leading CR LF: the usual text of a page from Windows.
    SourceAfterCr,
    Decoded,
}

/// The parts of the latest token that are not in the input. Its buffers are reused.
#[derive(Default)]
pub struct Store {
    pub decoded: String,
    pub slots: Vec<Slot>,
}

/// How an event gets at the [`Store`].
pub trait Lender<'a>: Copy {
    fn decoded(self) -> Cow<'a, str>;
    fn read(self, piece: Piece, text: &'a str, start: usize) -> Cow<'a, str>;
    fn slots(self) -> Slots<'a>;
}

impl<'a> Lender<'a> for &'a Store {
    #[inline(always)]
    fn decoded(self) -> Cow<'a, str> {
        Cow::Borrowed(&self.decoded)
    }

    #[inline(always)]
    fn read(self, piece: Piece, text: &'a str, start: usize) -> Cow<'a, str> {
        Cow::Borrowed(piece.read(text, start, &self.decoded))
    }

    #[inline(always)]
    fn slots(self) -> Slots<'a> {
        Slots::Borrowed(&self.slots)
    }
}

/// Copies from the store, for an event that must outlive the next one.
#[derive(Clone, Copy)]
pub struct Copying<'s>(pub &'s Store);

impl<'a> Lender<'a> for Copying<'_> {
    #[inline(always)]
    fn decoded(self) -> Cow<'a, str> {
        if self.0.decoded.is_empty() {
            Cow::Borrowed("")
        } else {
            Cow::Owned(self.0.decoded.clone())
        }
    }

    #[inline(always)]
    fn read(self, piece: Piece, text: &'a str, start: usize) -> Cow<'a, str> {
        if piece.is_decoded() {
            Cow::Owned(piece.read(text, start, &self.0.decoded).to_owned())
        } else {
            Cow::Borrowed(piece.read(text, start, ""))
        }
    }

    #[inline(always)]
    fn slots(self) -> Slots<'a> {
        Slots::copied(&self.0.slots)
    }
}

/// All that is needed to make an event of one token.
#[derive(Clone, Copy)]
pub struct View<'a, L> {
    pub text: &'a str,
    /// Where the token lies in `text`.
    pub run: Run,
    pub span: Span,
    pub position: Option<Position>,
    pub store: L,
}

impl<'a, L: Lender<'a>> View<'a, L> {
    /// The event, given to `wrap` so that it is built where it is needed and not moved there.
    /// A dropped token has none.
    #[inline(always)]
    pub fn event<T>(
        self,
        kind: &Kind,
        wrap: impl FnOnce(Event<'a>) -> T,
        dropped: impl FnOnce() -> T,
    ) -> T {
        let Self { text, run, span, position, .. } = self;
        let source = || Cow::Borrowed(&text[run.start..run.end]);
        let read = |piece| self.store.read(piece, text, run.start);
        wrap(match *kind {
            Kind::StartTag { name, self_closing } => Event::StartTag(StartTag {
                name: self.store.read(name, text, run.start),
                attributes: Attributes {
                    text: Cow::Borrowed(text),
                    tag: run,
                    decoded: self.store.decoded(),
                    slots: self.store.slots(),
                    offset: span.start,
                },
                self_closing,
                span,
                position,
            }),
            Kind::EndTag { name } => Event::EndTag(EndTag {
                name: self.store.read(name, text, run.start),
                span,
                position,
            }),
            Kind::Text { state, data } => Event::Text(Text {
                data: match data {
                    TextData::Source => Cow::Borrowed(substring(text, run.start, run.end)),
                    TextData::SourceAfterCr => {
                        Cow::Borrowed(substring(text, run.start + 1, run.end))
                    }
                    TextData::Decoded => self.store.decoded(),
                },
                state,
                span,
                position,
            }),
            Kind::CharRef => Event::CharRef(CharRef {
                source: source(),
                data: self.store.decoded(),
                span,
                position,
            }),
            Kind::Comment { data } => Event::Comment(Comment { data: read(data), span, position }),
            Kind::Doctype { name, public_id, system_id, force_quirks } => Event::Doctype(Doctype {
                name: name.map(read),
                public_id: public_id.map(read),
                system_id: system_id.map(read),
                force_quirks,
                source: source(),
                span,
                position,
            }),
            Kind::Instruction { target, data } => Event::Instruction(Instruction {
                target: read(target),
                data: read(data),
                span,
                position,
            }),
            Kind::Dropped => return dropped(),
        })
    }
}
