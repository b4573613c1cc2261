//! Counts how often the tokenizer leaves its fast paths, in builds with debug assertions.
//!
//! A fast path that is never taken changes no event, so only a count can show that it is broken.
//! The harness checks that the input gives a reason for each detour.

use std::cell::Cell;

/// Whether anything is counted in this build.
pub const IS_ON: bool = cfg!(debug_assertions);

/// A slower way of doing something, which most tokens do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detour {
    /// The index has no answer within its reach.
    IndexMiss,
    /// A search does without the index.
    UnindexedSearch,
    /// A search does without `memchr` too.
    BytewiseSearch,
    /// The end of a reference's name is found a byte at a time.
    BytewiseReference,
    /// A name's key is packed a byte at a time.
    BytewiseKey,
    /// A string is sliced with all the checks of the standard library.
    CheckedSlice,
    /// A short run is copied by a call, and not as one block.
    CalledCopy,
    /// A character is decoded to see whether it is a parse error.
    Suspect,
    /// Text is followed by something other than a tag, or may have to be cut.
    RareTextEnd,
    /// Text is searched for what decoding changes.
    TextSearch,
    /// Text goes through the decoder.
    TextDecoding,
    /// A tag is searched for what decoding changes.
    TagSearch,
    /// An attribute's value goes through the decoder.
    ValueDecoding,
    /// A tag's attribute names are compared.
    DuplicateSearch,
    /// Room is made for more attributes.
    AttributeGrowth,
    /// A tag is measured against the limits.
    LimitCheck,
    /// An unfinished token is resumed, and not parsed again.
    Resumption,
}

impl Detour {
    /// Every detour.
    pub const ALL: [Self; 17] = [
        Self::IndexMiss,
        Self::UnindexedSearch,
        Self::BytewiseSearch,
        Self::BytewiseReference,
        Self::BytewiseKey,
        Self::CheckedSlice,
        Self::CalledCopy,
        Self::Suspect,
        Self::RareTextEnd,
        Self::TextSearch,
        Self::TextDecoding,
        Self::TagSearch,
        Self::ValueDecoding,
        Self::DuplicateSearch,
        Self::AttributeGrowth,
        Self::LimitCheck,
        Self::Resumption,
    ];

    #[inline(always)]
    pub(crate) fn count(self) {
        if IS_ON {
            COUNTS.with(|counts| counts[self as usize].update(|count| count.wrapping_add(1)));
        }
    }
}

thread_local! {
    static COUNTS: [Cell<usize>; Detour::ALL.len()] = const { [const { Cell::new(0) }; _] };
}

/// How often this thread has taken each of [`Detour::ALL`] since the last call.
pub fn take() -> [usize; Detour::ALL.len()] {
    COUNTS.with(|counts| counts.each_ref().map(Cell::take))
}
