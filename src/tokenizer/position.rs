//! Byte spans, and lines and columns.

use std::ops::Range;

use memchr::memchr2;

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

/// Follows the line and column through a document that it is shown piece by piece. It never
/// looks back, so one long line costs no more than many short ones. A byte order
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
    /// The offset in the document of that position.
    offset: u64,
    /// No line ends between there and this offset.
    line_end: u64,
    /// The same for characters that are not ASCII.
    ascii_end: u64,
    /// The offset after the latest CR.
    after_cr: Option<u64>,
}

impl Locator {
    /// Moves past `text`, and returns the position of what follows it.
    pub fn advance(&mut self, text: &str) -> Position {
        self.advance_to(self.offset + text.len() as u64, text, self.offset)
    }

    /// Moves on to `offset` in the document, of which `text` is the part that starts at `base`.
    #[inline(always)]
    pub(crate) fn advance_to(&mut self, offset: u64, text: &str, base: u64) -> Position {
        while offset > self.line_end {
            self.pass_line_end(&text.as_bytes()[(self.line_end - base) as usize..]);
        }
        self.position.column += if offset <= self.ascii_end {
            offset - self.offset
        } else {
            self.count_characters(&text[(self.offset - base) as usize..], offset - self.offset)
        };
        self.offset = offset;
        self.position
    }

    /// Moves to the next line if `rest` starts with a line end, and finds the next one.
    #[inline]
    fn pass_line_end(&mut self, mut rest: &[u8]) {
        if let [byte @ (b'\n' | b'\r'), after @ ..] = rest {
            let ends_cr_lf = *byte == b'\n' && self.after_cr == Some(self.line_end);
            self.position =
                Position { line: self.position.line + u64::from(!ends_cr_lf), column: 1 };
            self.line_end += 1;
            (self.offset, rest) = (self.line_end, after);
            if *byte == b'\r' {
                self.after_cr = Some(self.line_end);
            }
        }
        self.line_end += memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()) as u64;
    }

    /// Counts the characters in the first `length` bytes of `rest`, and looks on for one that is
    /// not ASCII.
    #[inline(never)]
    fn count_characters(&mut self, rest: &str, length: u64) -> u64 {
        const BLOCK: usize = 32;
        let (mut passed, ahead) = rest.split_at(length as usize);
        if self.offset == 0 {
            passed = passed.strip_prefix('\u{FEFF}').unwrap_or(passed);
        }
        // It stops within 4 KiB, so that the text is still in the cache when it is parsed.
        let blocks = ahead.as_bytes().chunks(BLOCK).take(4096 / BLOCK);
        let ascii: usize = blocks.take_while(|block| block.is_ascii()).map(<[u8]>::len).sum();
        self.ascii_end = self.offset + length + ascii as u64;
        passed.chars().count() as u64
    }
}
