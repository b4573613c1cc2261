//! NEON, which is part of the target wherever this file is compiled.

use std::arch::aarch64::*;

use crate::scan::classify::{Classify, Vector, classify_with};

/// What every processor of this target has.
#[cfg(feature = "dom")]
pub type Baseline = uint8x16_t;

/// What this processor has.
#[inline]
pub fn available() -> impl Iterator<Item = (&'static str, Classify)> {
    std::iter::once(("NEON", classify_with::<uint8x16_t> as Classify))
}

impl Vector for uint8x16_t {
    const WIDTH: usize = 16;
    type Mask = Self;

    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: the caller vouches for NEON and for 16 readable bytes.
        unsafe { vld1q_u8(bytes) }
    }

    #[inline(always)]
    unsafe fn equal(self, byte: u8) -> Self {
        // SAFETY: the caller vouches for NEON.
        unsafe { vceqq_u8(self, vdupq_n_u8(byte)) }
    }

    #[inline(always)]
    unsafe fn between(self, low: u8, high: u8) -> Self {
        // SAFETY: the caller vouches for NEON.
        unsafe { vcleq_u8(vsubq_u8(self, vdupq_n_u8(low)), vdupq_n_u8(high - low)) }
    }

    #[inline(always)]
    unsafe fn or(mask: Self, other: Self) -> Self {
        // SAFETY: the caller vouches for NEON.
        unsafe { vorrq_u8(mask, other) }
    }

    #[inline(always)]
    unsafe fn but_not(mask: Self, excluded: Self) -> Self {
        // SAFETY: the caller vouches for NEON.
        unsafe { vbicq_u8(mask, excluded) }
    }

    #[inline(always)]
    unsafe fn bits(mask: Self) -> u64 {
        // SAFETY: the caller vouches for NEON.
        unsafe {
            // NEON cannot gather a mask, so each byte gets its bit's value and neighbours are added up.
            let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let ones = vandq_u8(mask, weights);
            let twos = vpaddq_u8(ones, ones);
            let fours = vpaddq_u8(twos, twos);
            let eights = vpaddq_u8(fours, fours);
            u64::from(vgetq_lane_u16::<0>(vreinterpretq_u16_u8(eights)))
        }
    }
}
