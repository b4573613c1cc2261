//! Keeps a small compressed file from becoming a huge one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Compressed data of up to this size is small, and counts as [`SMALL_COUNTS_AS`].
const SMALL: u64 = 1 << 20;
const SMALL_COUNTS_AS: u64 = 128 << 10;
/// Hardly any page is compressed to less than one part in this many.
const ORDINARY_RATIO: u64 = 16;

/// How many bytes `len` compressed ones may become.
pub(super) fn allowed(max_expansion: u64, len: u64) -> u64 {
    max_expansion.saturating_mul(SMALL_COUNTS_AS + len.saturating_sub(SMALL))
}

/// What the compressed bodies of one archive may expand by between them, beyond what is ordinary.
/// Without it, each of thousands of records could take the allowance of a whole file.
#[derive(Debug, Default)]
pub(super) struct Excess {
    spent: AtomicU64,
}

impl Excess {
    /// How many bytes a body of `len` bytes may become, if it ends at `offset` in its archive.
    pub fn allowed(&self, max_expansion: u64, len: u64, offset: u64) -> u64 {
        let left = allowed(max_expansion, offset).saturating_sub(self.spent.load(Relaxed));
        allowed(max_expansion, len).min(left).saturating_add(ORDINARY_RATIO * len)
    }

    /// Notes that a body of `len` bytes became `expanded` bytes.
    pub fn spend(&self, len: u64, expanded: u64) {
        self.spent.fetch_add(expanded.saturating_sub(ORDINARY_RATIO * len), Relaxed);
    }
}
