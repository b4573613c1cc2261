//! A document's strings: slices of its source, and beside it those that decoding changed.

use std::ops::Range;
use std::sync::Arc;

use crate::scan::substring;

/// The most bytes of text that a document holds: 1 GiB.
// Decoding at most triples them, so every string starts at an offset that fits 32 bits.
pub const MAX_SOURCE: usize = 1 << 30;

/// Where a string lies. Offsets from [`MAX_SOURCE`] up are in the decoded text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Str {
    start: u32,
    len: u32,
}

impl Str {
    /// The string at this offset in the source.
    #[inline]
    pub fn in_source(start: usize, len: usize) -> Self {
        Self { start: start as u32, len: len as u32 }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    /// Where it lies, if it is in the source; otherwise, somewhere past the source's end.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }

    /// Takes in a string of the source, if that follows it directly, and says whether it did.
    pub fn join(&mut self, next: Self) -> bool {
        let is_adjacent = self.start.checked_add(self.len) == Some(next.start);
        if is_adjacent {
            self.len += next.len;
        }
        is_adjacent
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Strings {
    /// A source that was handed over is shared with the tokenizer while that reads it.
    pub source: Arc<String>,
    pub decoded: String,
}

impl Strings {
    #[inline(always)]
    pub fn get(&self, text: Str) -> &str {
        let (buffer, range) = self.locate(text);
        substring(buffer, range.start, range.end)
    }

    /// The buffer that holds a string, and where in it that lies.
    #[inline(always)]
    pub fn locate(&self, Str { start, len }: Str) -> (&str, Range<usize>) {
        let (buffer, start) = match (start as usize).checked_sub(MAX_SOURCE) {
            None => (&*self.source, start as usize),
            Some(start) => (&self.decoded, start),
        };
        (buffer, start..start + len as usize)
    }

    /// Keeps a copy of a string that is not in the source.
    pub fn add(&mut self, text: &str) -> Str {
        let narrow = |number| u32::try_from(number).expect("a document holds 3 GiB of new text");
        let start = narrow(MAX_SOURCE + self.decoded.len());
        self.decoded.push_str(text);
        Str { start, len: narrow(text.len()) }
    }
}
