//! Stops inside a token, and goes on when there is more of it.
//!
//! Text is simply read on from where it stopped. Any other token is parsed again from its start,
//! which is cheap if it is short or has just doubled. Otherwise that waits until the grammar,
//! on a [`Resuming`] input, finds that the token is whole. So a token is delivered as soon as it
//! ends, and the work is linear.

use super::{Halt, Machine, Unfinished};
use crate::grammar::combinator::skip;
use crate::grammar::tag::attribute;
use crate::grammar::{Resuming, apply, non_text};

/// Up to this length, parsing a token again is quicker than resuming it.
pub const SHORT_TOKEN: usize = 512;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

impl Machine {
    /// Gets ready for a text that holds all that is pending, and more.
    #[inline]
    pub fn attach(&mut self, text: &str, last: bool) -> Result<(), Halt> {
        self.is_last = last;
        if self.base == 0 && self.start + self.scanned == 0 && text.starts_with(BYTE_ORDER_MARK) {
            self.start = BYTE_ORDER_MARK.len_utf8();
        }
        if let Some(unfinished) = self.unfinished {
            self.resume(text, unfinished)?;
        }
        self.scanner.start(text.as_bytes(), self.start, self.start + self.scanned);
        self.work += (text.len() - self.start - self.scanned) as u64;
        Ok(())
    }

    /// Notes that the next text will lack the first `length` bytes of this one.
    #[inline]
    pub fn discard(&mut self, text: &str, length: usize) {
        if self.config.errors || self.config.positions {
            self.errors.collect(self.base);
            self.locate(text, self.base + self.start as u64);
        }
        self.base += length as u64;
        self.start -= length;
    }

    /// Stops because the text ends inside the token at `start`.
    #[cold]
    pub(super) fn stall(&mut self, text: &str, allows_cdata: bool) -> Halt {
        self.unfinished = Some(Unfinished { allows_cdata, seen: text.len() - self.start });
        // A reference is text, which has no limit.
        let is_reference = text.as_bytes()[self.start] == b'&';
        match is_reference {
            true => Halt::Starved,
            false => self.check_length(text.len()).err().unwrap_or(Halt::Starved),
        }
    }

    #[inline(never)]
    fn resume(
        &mut self,
        text: &str,
        Unfinished { allows_cdata, seen }: Unfinished,
    ) -> Result<(), Halt> {
        let length = text.len() - self.start;
        let is_cheap = length <= SHORT_TOKEN || length >= 2 * seen;
        if !is_cheap && !self.is_last && !self.is_finished(text, allows_cdata) {
            return Err(self.stall(text, allows_cdata));
        }
        self.unfinished = None;
        self.bookmarks.clear();
        Ok(())
    }

    fn is_finished(&mut self, text: &str, allows_cdata: bool) -> bool {
        // Bookmarks count from the token's start, which stays put when the text before it goes.
        let text = &text.as_bytes()[self.start..];
        let input = Resuming { text, at: 0, bookmarks: &self.bookmarks };
        let rule = non_text::<_, _, (), _>(self.context(allows_cdata), || skip(attribute()));
        let is_finished = apply(input, rule).is_some();
        self.work += self.bookmarks.work.take();
        is_finished
    }
}
