//! The few vector operations that the index needs, and the choice of instruction set.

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
    pub fn available() -> impl Iterator<Item = super::InstructionSet> {
        std::iter::empty()
    }
}

use super::index::{Lanes, classify_with};

/// `WIDTH` bytes. Every method needs a processor that has the implementation's instructions.
pub trait Vector: Copy {
    const WIDTH: usize;
    /// A yes or no for each byte.
    type Mask;

    /// `bytes` must point at `WIDTH` readable bytes, aligned or not.
    unsafe fn load(bytes: *const u8) -> Self;
    unsafe fn equal(self, byte: u8) -> Self::Mask;
    /// Both bounds are included.
    unsafe fn between(self, low: u8, high: u8) -> Self::Mask;
    unsafe fn or(mask: Self::Mask, other: Self::Mask) -> Self::Mask;
    unsafe fn but_not(mask: Self::Mask, excluded: Self::Mask) -> Self::Mask;
    /// The first byte's answer is the lowest bit.
    unsafe fn bits(mask: Self::Mask) -> u64;
}

/// The vector instructions that the scanner uses. All sets give the same events.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    #[cfg_attr(not(feature = "probes"), allow(dead_code))]
    pub(crate) name: &'static str,
    /// Only a processor that has the instructions may call it.
    classify: unsafe fn(&[u8], &mut Lanes),
}

impl InstructionSet {
    /// No vector instructions at all.
    pub const PORTABLE: Self = Self { name: "portable", classify: classify_with::<u8> };

    /// The sets that this processor has, best first. The last is [`PORTABLE`](Self::PORTABLE).
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        native::available().chain([Self::PORTABLE])
    }

    pub(super) fn classify(self, window: &[u8], lanes: &mut Lanes) {
        // SAFETY: the fields are private, and only the sets that this processor has are given out.
        unsafe { (self.classify)(window, lanes) }
    }
}

/// The best that this processor has.
impl Default for InstructionSet {
    #[inline]
    fn default() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }
}

impl Vector for u8 {
    const WIDTH: usize = 1;
    type Mask = bool;

    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: the caller vouches for one readable byte.
        unsafe { *bytes }
    }

    #[inline(always)]
    unsafe fn equal(self, byte: u8) -> bool {
        self == byte
    }

    #[inline(always)]
    unsafe fn between(self, low: u8, high: u8) -> bool {
        (low..=high).contains(&self)
    }

    #[inline(always)]
    unsafe fn or(mask: bool, other: bool) -> bool {
        mask | other
    }

    #[inline(always)]
    unsafe fn but_not(mask: bool, excluded: bool) -> bool {
        mask & !excluded
    }

    #[inline(always)]
    unsafe fn bits(mask: bool) -> u64 {
        u64::from(mask)
    }
}
