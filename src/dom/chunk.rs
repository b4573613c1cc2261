//! The chunk being parsed. Most strings are slices of it, and need no copy of their own.

use super::strings::Str;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chunk {
    address: usize,
    len: usize,
    /// Where it starts in the document's source.
    offset: usize,
}

impl Chunk {
    pub fn new(text: &str, offset: usize) -> Self {
        Self { address: text.as_ptr().addr(), len: text.len(), offset }
    }

    /// Where `text` lies in the source, if it is a slice of the chunk.
    #[inline(always)]
    pub fn locate(self, text: &str) -> Option<Str> {
        let start = text.as_ptr().addr().wrapping_sub(self.address);
        (start < self.len && text.len() <= self.len - start)
            .then(|| Str::in_source(self.offset + start, text.len()))
    }
}
