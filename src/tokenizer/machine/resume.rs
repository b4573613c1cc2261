//! Stops inside a token, and goes on when there is more of it.
//!
//! Text is simply read on from where it stopped. Any other token is parsed again from its start,
//! which is cheap if it is short or has just doubled. Otherwise that waits until the grammar,
//! on a [`Resuming`] input, finds that the token is whole. So a token is delivered as soon as it
//! ends, and the work is linear.

use super::{Halt, Machine};
use crate::grammar::text::Stop;
use crate::grammar::{Cursor, NOT_YET, Resuming, apply, charref, markup, tag};
use crate::tokenizer::LimitError;

/// Up to this length, parsing a token again is quicker than resuming it.
const SHORT_TOKEN: usize = 256;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A token that the last text ended inside.
#[derive(Clone, Copy)]
pub struct Unfinished {
    /// What announced it.
    stop: Stop,
    allows_cdata: bool,
    /// Its length at the last attempt.
    seen: usize,
}

impl Machine {
    /// Gets ready for a text that holds all that is pending, and more. Says whether there may be
    /// anything to deliver.
    pub fn attach(&mut self, text: &str, last: bool) -> Result<bool, LimitError> {
        self.scanner.clear();
        self.eof = if last { text.len() } else { NOT_YET };
        if self.base == 0 && self.scanned == 0 && text.starts_with(BYTE_ORDER_MARK) {
            (self.start, self.scanned) = (BYTE_ORDER_MARK.len_utf8(), BYTE_ORDER_MARK.len_utf8());
        }
        if let Some(unfinished) = self.unfinished {
            let length = text.len() - self.start;
            let is_cheap = length <= SHORT_TOKEN || length >= 2 * unfinished.seen;
            if !is_cheap && !last && !self.is_finished(text, unfinished) {
                self.unfinished = Some(Unfinished { seen: length, ..unfinished });
                self.check_unfinished_length(text, unfinished.stop)?;
                return Ok(false);
            }
            self.unfinished = None;
            self.bookmarks.clear();
        }
        self.work += (text.len() - self.scanned) as u64;
        Ok(true)
    }

    /// Notes that the next text will lack the first `length` bytes of this one.
    pub fn discard(&mut self, length: usize) {
        self.errors.collect(self.base);
        self.base += length as u64;
        self.start -= length;
        self.scanned -= length;
    }

    /// Stops because the text ends inside the token that `stop` announced.
    #[cold]
    pub(super) fn stall(&mut self, text: &str, stop: Stop, allows_cdata: bool) -> Halt {
        self.unfinished = Some(Unfinished { stop, allows_cdata, seen: text.len() - self.start });
        self.check_unfinished_length(text, stop).map_or_else(Halt::from, |()| Halt::Starved)
    }

    fn check_unfinished_length(&self, text: &str, stop: Stop) -> Result<(), LimitError> {
        // A reference is text, which has no limit.
        if stop == Stop::Reference { Ok(()) } else { self.check_length(text.len()) }
    }

    fn is_finished(&mut self, text: &str, unfinished: Unfinished) -> bool {
        // Bookmarks count from the token's start, which stays put when the text before it goes.
        let text = &text.as_bytes()[self.start..];
        let input = |at| Resuming {
            cursor: Cursor { text, at, eof: NOT_YET, scanner: &self.scanner },
            bookmarks: &self.bookmarks,
        };
        let is_finished = match unfinished.stop {
            Stop::StartTag => apply(input("<".len()), tag::tag(drop)).is_some(),
            Stop::EndTag => apply(input("</".len()), tag::tag(drop)).is_some(),
            Stop::Reference => apply(input(0), charref::reference()).is_some(),
            _ => apply(input(0), markup::markup(unfinished.allows_cdata)).is_some(),
        };
        self.work += self.bookmarks.work.take();
        is_finished
    }
}
