//! Tokens, which are offsets only, and the strings that they stand for.

use std::borrow::Cow;

use super::attributes::Store;
use super::event::ParseError;
use super::state::State;
use crate::grammar::Run;
use crate::scan::{inner_substring, packed, packed_bytewise, substring};

/// A finished token. It is small enough to stay in registers on its way to becoming an event.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Where it lies in the current text.
    pub run: Run,
    /// A tag's name, or the characters of a text, a reference, a comment or an instruction.
    pub data: Piece,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    StartTag {
        self_closing: bool,
    },
    EndTag,
    Text {
        state: State,
        has_nul: bool,
    },
    /// The machine holds what it is, as a [`Rare`].
    Rare,
}

/// The tokens that are too rare to be worth making each [`Token`] larger.
#[derive(Clone, Copy, Debug)]
pub enum Rare {
    Comment,
    CharRef { state: State },
    Doctype { parts: [Option<Piece>; 3], force_quirks: bool },
    Instruction { target: Piece },
    Error(ParseError),
    EndOfFile,
}

/// Where a string lies: in the current text or, if decoding changed it, in the [`Store`]. It is two
/// words, so that a call returns it in registers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Piece {
    start: usize,
    /// With [`DECODED`] set if it lies in the store.
    end: usize,
}

/// No offset has this bit.
const DECODED: usize = !(usize::MAX >> 1);

impl Piece {
    #[inline(always)]
    pub fn source(Run { start, end }: Run) -> Self {
        Self { start, end }
    }

    #[inline(always)]
    pub fn decoded(Run { start, end }: Run) -> Self {
        Self { start, end: end | DECODED }
    }

    #[inline(always)]
    pub fn is_decoded(self) -> bool {
        self.end & DECODED != 0
    }

    #[inline(always)]
    pub fn run(self) -> Run {
        Run { start: self.start, end: self.end & !DECODED }
    }

    #[inline(always)]
    pub fn read<'t, 's>(self, text: &'t str, store: &'s Store) -> Found<'t, 's> {
        // A piece that is decoded seems to end far past the text.
        if let Some(string) = inner_substring(text, self.start, self.end) {
            return Found::Source(string);
        }
        std::hint::cold_path();
        match self.is_decoded() {
            true => Found::Decoded(&store.decoded[self.run().range()]),
            false => Found::Source(substring(text, self.start, self.end)),
        }
    }

    /// The [`name_key`](super::name_key) of the string, which has been `found`.
    #[inline(always)]
    pub fn key(self, text: &str, found: Found<'_, '_>) -> u64 {
        match packed(text.as_bytes(), self.start, self.end) {
            Some(key) => key,
            None => packed_bytewise(found.as_str().as_bytes()),
        }
    }
}

/// The string of a [`Piece`].
#[derive(Clone, Copy)]
pub enum Found<'t, 's> {
    Source(&'t str),
    Decoded(&'s str),
}

impl<'a> Found<'a, 'a> {
    #[inline(always)]
    fn as_str(self) -> &'a str {
        let (Self::Source(string) | Self::Decoded(string)) = self;
        string
    }

    #[inline(always)]
    pub fn lent(self) -> Cow<'a, str> {
        Cow::Borrowed(self.as_str())
    }
}
