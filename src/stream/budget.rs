//! The optional caps on a document's bytes and events.

use crate::encoding::Decoder;
use crate::tokenizer::{ByteCap, Limit, LimitError, Limits, Span};

/// Decodes the part of `bytes` that is within the cap, and gives the error if that is not all.
#[inline]
pub(crate) fn decode_within<E>(
    cap: &mut ByteCap,
    decoder: &mut Decoder,
    bytes: &[u8],
    last: bool,
    mut each: impl FnMut(&str) -> Result<(), E>,
) -> Result<Option<LimitError>, E> {
    let (len, excess) = cap.admit(bytes.len());
    decoder.feed(&bytes[..len], last && excess.is_none(), &mut each)?;
    if excess.is_some() {
        decoder.flush(&mut each)?;
    }
    Ok(excess)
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
