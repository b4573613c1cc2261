//! The choice of instruction set.

#[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
#[path = "aarch64.rs"]
mod native;
#[cfg(target_arch = "x86_64")]
#[path = "x86_64.rs"]
mod native;
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little", target_feature = "neon")
)))]
mod native {
    pub fn available() -> impl Iterator<Item = (&'static str, super::Classify)> {
        std::iter::empty()
    }
}

use super::classify::{Classify, Lanes, classify_with};

/// The vector instructions that the scanner uses. All sets give the same events.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    #[cfg_attr(not(feature = "probes"), allow(dead_code))]
    pub(crate) name: &'static str,
    classify: Classify,
}

impl InstructionSet {
    /// No vector instructions at all.
    pub const PORTABLE: Self = Self { name: "portable", classify: classify_with::<u8> };

    /// The sets that this processor has, best first. The last is [`PORTABLE`](Self::PORTABLE).
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        native::available().map(|(name, classify)| Self { name, classify }).chain([Self::PORTABLE])
    }

    pub(super) fn classify(self, window: &[u8], lanes: &mut Lanes) {
        // SAFETY: the fields are private, and only the sets that this processor has are given out.
        unsafe { (self.classify)(window, lanes) }
    }
}

/// What a benchmark has chosen in place of the best.
#[cfg(feature = "probes")]
pub static CHOSEN: std::sync::OnceLock<InstructionSet> = std::sync::OnceLock::new();

/// The best that this processor has.
impl Default for InstructionSet {
    #[inline]
    fn default() -> Self {
        #[cfg(feature = "probes")]
        if let Some(&chosen) = CHOSEN.get() {
            return chosen;
        }
        Self::available().next().unwrap_or(Self::PORTABLE)
    }
}
