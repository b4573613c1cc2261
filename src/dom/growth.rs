//! How the arenas grow while a document is parsed.
//!
//! Doubling can leave a large arena half empty, beside its old copy. The share of the input that
//! has been read tells better how much room the rest will need.

use std::collections::TryReserveError;

use crate::tokenizer::{Limit, LimitError};

/// Smaller buffers double at least, since copying costs them more than spare room does.
const LARGE: usize = 16 << 20;

/// The most that a buffer grows at once.
const MAX_FACTOR: f64 = 8.0;

/// How far the parser has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    pub read: u64,
    /// The length of the input, as far as it is known.
    pub total: u64,
    /// No forecast goes past this many items, since the limit on nodes would stop the parse first.
    pub ceiling: u64,
}

impl Progress {
    /// For a buffer whose need cannot be foreseen.
    pub const UNKNOWN: Self = Self { read: 1, total: 1, ceiling: u64::MAX };
}

/// The error for memory that the token at `offset` could not get.
pub(super) fn out_of_memory(offset: u64) -> LimitError {
    LimitError { limit: Limit::Allocation, max: 0, offset }
}

/// A `Vec` or a `String`.
pub(super) trait Growing {
    const ITEM_BYTES: usize;

    fn len(&self) -> usize;
    fn room(&self) -> usize;
    fn try_reserve_exact(&mut self, more: usize) -> Result<(), TryReserveError>;

    /// Makes room for `needed` more items, and says whether the system had the memory.
    #[inline(always)]
    fn make_room(&mut self, needed: usize, progress: impl FnOnce() -> Progress) -> bool {
        self.room() >= needed || self.grow(needed, progress())
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, needed: usize, Progress { read, total, ceiling }: Progress) -> bool {
        let len = self.len();
        let least = needed.max(if len * Self::ITEM_BYTES < LARGE { len } else { len / 4 });
        // The start of a page can be unlike the rest, so its rate is trusted only so far. Short of
        // that, this aims to leave the last step a long one, from a copy that is still small.
        let factor = match total as f64 / read.max(1) as f64 * 1.1 {
            factor @ ..=MAX_FACTOR => factor,
            factor => (1.25 * factor / MAX_FACTOR).min(MAX_FACTOR),
        };
        let foreseen = (len as f64 * factor).min(ceiling as f64) as usize;
        let wanted = least.max(foreseen.saturating_sub(len));
        self.try_reserve_exact(wanted).or_else(|_| self.try_reserve_exact(least)).is_ok()
    }
}

impl<T> Growing for Vec<T> {
    const ITEM_BYTES: usize = size_of::<T>();

    fn len(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn room(&self) -> usize {
        self.capacity() - self.len()
    }

    fn try_reserve_exact(&mut self, more: usize) -> Result<(), TryReserveError> {
        self.try_reserve_exact(more)
    }
}

impl Growing for String {
    const ITEM_BYTES: usize = 1;

    fn len(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn room(&self) -> usize {
        self.capacity() - self.len()
    }

    fn try_reserve_exact(&mut self, more: usize) -> Result<(), TryReserveError> {
        self.try_reserve_exact(more)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_input_ends_with_little_spare_room() {
        let (mut items, total) = (Vec::<[u8; 4096]>::with_capacity(100), 10_000);
        for read in 1..=total {
            assert!(items.make_room(1, || Progress { read, total, ..Progress::UNKNOWN }));
            items.push([0; 4096]);
        }
        assert!(items.capacity() < 11_500, "{}", items.capacity());
    }

    #[test]
    fn a_lack_of_memory_is_reported() {
        assert!(!String::new().make_room(usize::MAX / 2, || Progress::UNKNOWN));
    }
}
