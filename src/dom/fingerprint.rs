//! Rules out an element's id and classes without reading them.
//!
//! They lie all over the source, so reading them is most of the cost of looking for one. The first
//! look at an element leaves a few bits behind, and later ones mostly need only those.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Element;

/// Set in every fingerprint, so that zero can mean "not taken yet".
const TAKEN: u64 = 1 << 63;

/// One for each node that existed at the first look. None goes stale: only an element that is
/// marked as edited can have other attributes than it was created with.
#[derive(Default)]
pub(super) struct Fingerprints(OnceLock<Box<[AtomicU64]>>);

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
        let blank = || (0..document.id_bound()).map(|_| AtomicU64::new(0)).collect();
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
    fn take_fingerprint(self, stored: &AtomicU64) -> u64 {
        let words = self.classes().chain(self.attribute("id"));
        let fingerprint = words.fold(TAKEN, |all, word| all | bits(word));
        stored.store(fingerprint, Relaxed);
        fingerprint
    }
}

/// Two bits, picked by the word's length and three of its letters.
#[inline]
fn bits(word: &str) -> u64 {
    let letter = |byte: Option<&u8>| byte.map_or(0, |byte| u64::from(byte | 0x20));
    let bytes = word.as_bytes();
    let letters = [bytes.first(), bytes.get(bytes.len() / 2), bytes.last()].map(letter);
    let summary = letters.iter().fold(bytes.len() as u64, |all, letter| all << 8 | letter);
    let hash = summary.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    1 << (hash >> 58) | 1 << (hash >> 52 & 63)
}
