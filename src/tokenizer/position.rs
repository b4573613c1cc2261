//! Byte spans, and lines and columns.

use std::ops::Range;

use memchr::memchr;
use nom::Input;
use nom_locate::LocatedSpan;

/// A range of bytes in the document's text, as UTF-8. A leading byte order mark counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u64,
    /// The offset after the last byte.
    pub end: u64,
}

impl Span {
    /// The bytes from `start` up to `end`.
    #[inline]
    pub fn new(start: u64, end: u64) -> Self {
        Self { start, end }
    }

    /// The span as a range, to slice a document that is in memory.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both from 1. CR, LF and CR LF each end a line; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: u64,
}

impl Default for Position {
    fn default() -> Self {
        Self { line: 1, column: 1 }
    }
}

/// Follows the line and column through a document that it is shown piece by piece. Each byte is
/// looked at for one piece only, so one long line costs no more than many short ones. A byte order
/// mark at the start of the document takes no column.
///
/// ```
/// use nomhtml::{Position, tokenizer::Locator};
///
/// let mut locator = Locator::default();
/// locator.advance("a\r");
/// assert_eq!(locator.advance("\nbé"), Position { line: 2, column: 3 });
/// ```
#[derive(Clone, Debug, Default)]
pub struct Locator {
    position: Position,
    after_cr: bool,
    has_started: bool,
}

impl Locator {
    /// Moves past `text`, and returns the position of what follows it.
    pub fn advance(&mut self, mut text: &str) -> Position {
        // nom_locate knows only LF, so each CR is counted here.
        while let Some(cr) = memchr(b'\r', text.as_bytes()) {
            self.advance_without_cr(&text[..cr]);
            self.position.line += 1;
            self.position.column = 1;
            (self.after_cr, self.has_started) = (true, true);
            text = &text[cr + 1..];
        }
        self.advance_without_cr(text);
        self.position
    }

    /// As [`advance`](Self::advance), for text that holds no line end.
    #[inline]
    pub(super) fn advance_in_line(&mut self, text: &str) -> Position {
        if text.is_ascii() {
            self.has_started |= !text.is_empty();
            self.after_cr &= text.is_empty();
            self.position.column += text.len() as u64;
        } else {
            self.advance_without_cr(text);
        }
        self.position
    }

    fn advance_without_cr(&mut self, mut text: &str) {
        if text.is_empty() {
            return;
        }
        if !std::mem::replace(&mut self.has_started, true) {
            text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        }
        if std::mem::take(&mut self.after_cr) {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        let end = LocatedSpan::new(text).take_from(text.len());
        if end.location_line() > 1 {
            self.position.line += u64::from(end.location_line() - 1);
            self.position.column = 1;
        }
        self.position.column += end.get_utf8_column() as u64 - 1;
    }
}
