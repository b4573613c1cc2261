//! The HTML syntax as nom parsers: the standard's section 13.2.5, "Tokenization".
//!
//! # Conventions
//!
//! - Each production is a function that returns a [`Rule`], a nom parser. Its comment names the
//!   states of the standard that it stands for.
//! - Each `input ⇒ events` example is also a test. In it `!code` is a parse error.
//! - Rules recognise, and return [`Run`]s of the input. Decoding is a later step, so where the
//!   standard has turned CR into LF, the rules treat CR as white space.
//! - The input knows whether it is the last chunk. Until it is, a leaf that reaches its end answers
//!   `Incomplete`; after that, [`eof`](leaf::eof) matches there like any other terminal.
//! - [`error(code)`](leaf::error) reports a parse error at the next character, and matches nothing.
//!   An alternative that fails takes its errors with it. With errors off it compiles to nothing.
//! - Errors that are about a character wherever it stands (NUL, controls and noncharacters), and
//!   duplicate attributes, are found when the token is decoded.
//! - Rules that are on the path of every token are `#[inline(always)]`, so that they become one loop.

pub mod charref;
mod class;
mod combinator;
pub mod comment;
pub mod doctype;
mod entities;
mod error;
mod input;
pub mod instruction;
mod leaf;
pub mod markup;
pub mod script;
pub mod tag;
pub mod text;

use nom::{Emit, OutputM, Streaming};

pub use entities::LONGEST_NAME;
pub use error::ErrorCode;
pub use input::{Bookmarks, Cursor, ErrorLog, Input, NOT_YET, Reporting, Resuming};

type Parsed<I, O> = nom::IResult<I, O, ()>;

/// A nom parser of `I` that yields `O`. Failing only means "try the next alternative".
pub trait Rule<I, O>: nom::Parser<I, Output = O, Error = ()> {
    /// nom's `parse`, but always inlined.
    #[inline(always)]
    fn attempt(&mut self, input: I) -> Parsed<I, O> {
        self.process::<OutputM<Emit, Emit, Streaming>>(input)
    }
}

impl<I, O, P: nom::Parser<I, Output = O, Error = ()>> Rule<I, O> for P {}

/// Runs `rule` for good. Yields the offset after what it matched, and its output.
#[inline(always)]
pub fn apply<I: Input, O>(input: I, mut rule: impl Rule<I, O>) -> Option<(usize, O)> {
    match rule.attempt(input) {
        Ok((rest, output)) => {
            rest.commit();
            Some((rest.at(), output))
        }
        Err(_) => {
            input.commit();
            None
        }
    }
}

/// The bytes of the input from `start` up to `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub start: usize,
    pub end: usize,
}
