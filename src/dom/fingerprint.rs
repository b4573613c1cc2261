//! Rules out an element's id and classes without reading them.
//!
//! They lie all over the source, so reading them is most of the cost of looking for one. The first
//! look at an element leaves a few bits behind, and later ones mostly need only those.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Element;

/// Set in every fingerprint, so that zero can mean "not taken yet".
const TAKEN: u32 = 1 << 31;

/// One for each node that existed at the first look. None goes stale: only an element that is
/// marked as edited can have other attributes than it was created with.
#[derive(Default)]
pub(super) struct Fingerprints(OnceLock<Box<[AtomicU32]>>);

impl Clone for Fingerprints {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Element<'_> {
    /// False only if `word`, in any ASCII case, is neither the element's id nor one of its classes.
    #[inline]
    pub(crate) fn may_be_called(self, word: &str) -> bool {
        let document = self.node.document;
        let blank = || {
            (0..document.id_bound())
                .map(|_| AtomicU32::new(0))
                .collect()
        };
        let all = document.fingerprints.0.get_or_init(blank);
        let Some(stored) = all.get(self.id().index()).filter(|_| !self.data.edited) else {
            return true;
        };
        let fingerprint = match stored.load(Relaxed) {
            0 => self.take_fingerprint(stored),
            taken => taken,
        };
        bits(word) & !fingerprint == 0
    }

    #[inline(never)]
    fn take_fingerprint(self, stored: &AtomicU32) -> u32 {
        let words = self.classes().chain(self.attribute("id"));
        let fingerprint = words.fold(TAKEN, |all, word| all | bits(word));
        stored.store(fingerprint, Relaxed);
        fingerprint
    }
}

/// Two bits, picked by the word's length and its two ends.
#[inline]
fn bits(word: &str) -> u32 {
    let letter = |byte: Option<&u8>| byte.map_or(0, |byte| u32::from(byte | 0x20));
    let bytes = word.as_bytes();
    let summary = (bytes.len() as u32) << 16 | letter(bytes.first()) << 8 | letter(bytes.last());
    let hash = summary.wrapping_mul(0x9e37_79b1);
    1 << (hash >> 27) | 1 << (hash >> 22 & 31)
}
