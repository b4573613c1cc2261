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
    #[cfg(feature = "dom")]
    pub type Baseline = u8;

    pub fn available() -> impl Iterator<Item = (&'static str, super::Classify)> {
        std::iter::empty()
    }
}

use super::classify::{Classify, Lanes, classify_with};

/// The offset of the first byte of `block` that is one of `wanted`. It is for strings too short to
/// repay a call, so it uses only instructions that need no detecting.
#[cfg(feature = "dom")]
#[inline(always)]
pub fn find_in_block<const N: usize>(block: &[u8; 16], wanted: [u8; N]) -> Option<usize> {
    use super::classify::Vector;
    use native::Baseline;

    block.chunks_exact(Baseline::WIDTH).enumerate().find_map(|(index, part)| {
        // SAFETY: every processor of the target has these instructions, and `part` has `WIDTH` bytes.
        let bits = unsafe {
            let bytes = Baseline::load(part.as_ptr());
            let mut mask = bytes.equal(wanted[0]);
            for &byte in &wanted[1..] {
                mask = Baseline::or(mask, bytes.equal(byte));
            }
            Baseline::bits(mask)
        };
        (bits != 0).then(|| index * Baseline::WIDTH + bits.trailing_zeros() as usize)
    })
}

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
