//! The optional caps on a document's bytes and events.

use crate::encoding::Decoder;
use crate::tokenizer::{Limit, LimitError, Limits, Span};

/// How many more bytes a document may have.
#[derive(Debug)]
pub(super) struct ByteBudget {
    max: u64,
    left: u64,
}

impl ByteBudget {
    #[inline]
    pub fn new(limits: &Limits) -> Self {
        let max = limits.total_bytes.unwrap_or(u64::MAX);
        Self { max, left: max }
    }

    /// The part of `text` that is within the cap, and the error if that is not all of it.
    #[inline]
    pub fn admit_text<'a>(&mut self, text: &'a str) -> (&'a str, Option<LimitError>) {
        match self.spend(text.len()) {
            Ok(()) => (text, None),
            Err((len, error)) => (&text[..text.floor_char_boundary(len)], Some(error)),
        }
    }

    /// Decodes the part of `bytes` that is within the cap, and gives the error if that is not all.
    #[inline]
    pub fn decode<E>(
        &mut self,
        decoder: &mut Decoder,
        bytes: &[u8],
        last: bool,
        mut each: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<Option<LimitError>, E> {
        let Err((len, error)) = self.spend(bytes.len()) else {
            return decoder.feed(bytes, last, &mut each).map(|()| None);
        };
        decoder.feed(&bytes[..len], false, &mut each)?;
        #[cfg(feature = "encoding")]
        decoder.flush(&mut each)?;
        Ok(Some(error))
    }

    /// Spends `len` bytes if they are within the cap and `take` then takes them.
    #[inline(always)]
    pub fn spend_if(&mut self, len: usize, take: impl FnOnce() -> bool) -> bool {
        let is_taken = len as u64 <= self.left && take();
        if is_taken {
            self.left -= len as u64;
        }
        is_taken
    }

    /// On failure, says how many of the `len` bytes were left.
    #[inline]
    fn spend(&mut self, len: usize) -> Result<(), (usize, LimitError)> {
        if let Some(left) = self.left.checked_sub(len as u64) {
            self.left = left;
            return Ok(());
        }
        let error = LimitError { limit: Limit::TotalBytes, max: self.max, offset: self.max };
        Err((std::mem::take(&mut self.left) as usize, error))
    }
}

/// How many more events a document may have.
#[derive(Clone, Copy, Debug)]
pub(super) struct EventBudget {
    max: u64,
    left: u64,
}

impl EventBudget {
    #[inline]
    pub fn new(limits: &Limits) -> Self {
        let max = limits.events.unwrap_or(u64::MAX);
        Self { max, left: max }
    }

    /// Counts an event. It is not built for this unless it is refused: moving one is slow.
    #[inline(always)]
    pub fn admit(&mut self, span: impl FnOnce() -> Span) -> Result<(), LimitError> {
        if self.left == 0 {
            return Err(self.refuse(span()));
        }
        self.left -= 1;
        Ok(())
    }

    #[cold]
    fn refuse(self, span: Span) -> LimitError {
        LimitError { limit: Limit::Events, max: self.max, offset: span.start }
    }
}
