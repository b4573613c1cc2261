//! SSE2, which every x86-64 processor has, and AVX2 and AVX-512, which are detected when running.

use std::arch::x86_64::*;

use crate::scan::classify::{Classify, Lanes, Vector, classify_with};

/// What every processor of this target has.
#[cfg(feature = "dom")]
pub type Baseline = __m128i;

/// What this processor has, best first.
#[inline]
pub fn available() -> impl Iterator<Item = (&'static str, Classify)> {
    // VBMI2 is not used. It tells the processors that run 512-bit code without slowing down.
    let has_avx512 =
        is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi2");
    let set = |name, classify: Classify| (name, classify);
    let sets = [
        (has_avx512, set("AVX-512", classify_avx512)),
        (is_x86_feature_detected!("avx2"), set("AVX2", classify_avx2)),
        (true, set("SSE2", classify_with::<__m128i>)),
    ];
    sets.into_iter().filter_map(|(has, set)| has.then_some(set))
}

#[target_feature(enable = "avx512bw")]
fn classify_avx512(window: &[u8], lanes: &mut Lanes) {
    // SAFETY: this function runs only where AVX-512BW does.
    unsafe { classify_with::<__m512i>(window, lanes) }
}

#[target_feature(enable = "avx2")]
fn classify_avx2(window: &[u8], lanes: &mut Lanes) {
    // SAFETY: this function runs only where AVX2 does.
    unsafe { classify_with::<__m256i>(window, lanes) }
}

impl Vector for __m128i {
    const WIDTH: usize = 16;
    type Mask = Self;

    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: the caller vouches for SSE2 and for 16 readable bytes.
        unsafe { _mm_loadu_si128(bytes.cast()) }
    }

    #[inline(always)]
    unsafe fn equal(self, byte: u8) -> Self {
        // SAFETY: the caller vouches for SSE2.
        unsafe { _mm_cmpeq_epi8(self, _mm_set1_epi8(byte as i8)) }
    }

    #[inline(always)]
    unsafe fn between(self, low: u8, high: u8) -> Self {
        // SAFETY: the caller vouches for SSE2.
        unsafe {
            let above_low = _mm_sub_epi8(self, _mm_set1_epi8(low as i8));
            let clamped = _mm_min_epu8(above_low, _mm_set1_epi8((high - low) as i8));
            _mm_cmpeq_epi8(above_low, clamped)
        }
    }

    #[inline(always)]
    unsafe fn or(mask: Self, other: Self) -> Self {
        // SAFETY: the caller vouches for SSE2.
        unsafe { _mm_or_si128(mask, other) }
    }

    #[inline(always)]
    unsafe fn but_not(mask: Self, excluded: Self) -> Self {
        // SAFETY: the caller vouches for SSE2.
        unsafe { _mm_andnot_si128(excluded, mask) }
    }

    #[inline(always)]
    unsafe fn bits(mask: Self) -> u64 {
        // SAFETY: the caller vouches for SSE2.
        unsafe { u64::from(_mm_movemask_epi8(mask) as u16) }
    }
}

impl Vector for __m256i {
    const WIDTH: usize = 32;
    type Mask = Self;

    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: the caller vouches for AVX2 and for 32 readable bytes.
        unsafe { _mm256_loadu_si256(bytes.cast()) }
    }

    #[inline(always)]
    unsafe fn equal(self, byte: u8) -> Self {
        // SAFETY: the caller vouches for AVX2.
        unsafe { _mm256_cmpeq_epi8(self, _mm256_set1_epi8(byte as i8)) }
    }

    #[inline(always)]
    unsafe fn between(self, low: u8, high: u8) -> Self {
        // SAFETY: the caller vouches for AVX2.
        unsafe {
            let above_low = _mm256_sub_epi8(self, _mm256_set1_epi8(low as i8));
            let clamped = _mm256_min_epu8(above_low, _mm256_set1_epi8((high - low) as i8));
            _mm256_cmpeq_epi8(above_low, clamped)
        }
    }

    #[inline(always)]
    unsafe fn or(mask: Self, other: Self) -> Self {
        // SAFETY: the caller vouches for AVX2.
        unsafe { _mm256_or_si256(mask, other) }
    }

    #[inline(always)]
    unsafe fn but_not(mask: Self, excluded: Self) -> Self {
        // SAFETY: the caller vouches for AVX2.
        unsafe { _mm256_andnot_si256(excluded, mask) }
    }

    #[inline(always)]
    unsafe fn bits(mask: Self) -> u64 {
        // SAFETY: the caller vouches for AVX2.
        unsafe { u64::from(_mm256_movemask_epi8(mask) as u32) }
    }

    #[inline(always)]
    unsafe fn is_special(self) -> Self {
        // SAFETY: the caller vouches for AVX2.
        unsafe { is_among(self, const { by_low_half(b"&\r\0") }) }
    }

    #[inline(always)]
    unsafe fn is_digit_or_dash(self) -> Self {
        // SAFETY: the caller vouches for AVX2.
        unsafe { is_among(self, const { by_low_half(b"0123456789-") }) }
    }
}

/// A table of ASCII `members`, whose low four bits all differ, at the index of those bits.
const fn by_low_half(members: &[u8]) -> [u8; 16] {
    let (mut table, mut index) = ([0xFF; 16], 0);
    while index < members.len() {
        table[members[index] as usize % 16] = members[index];
        index += 1;
    }
    table
}

/// Whether each byte is in a table from [`by_low_half`]. One that is not ASCII looks up a zero.
#[inline]
#[target_feature(enable = "avx2")]
fn is_among(bytes: __m256i, table: [u8; 16]) -> __m256i {
    let table = u128::from_le_bytes(table);
    let table = _mm256_broadcastsi128_si256(_mm_set_epi64x((table >> 64) as i64, table as i64));
    _mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, bytes), bytes)
}

impl Vector for __m512i {
    const WIDTH: usize = 64;
    type Mask = u64;

    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: the caller vouches for AVX-512BW and for 64 readable bytes.
        unsafe { _mm512_loadu_si512(bytes.cast()) }
    }

    #[inline(always)]
    unsafe fn equal(self, byte: u8) -> u64 {
        // SAFETY: the caller vouches for AVX-512BW.
        unsafe { _mm512_cmpeq_epi8_mask(self, _mm512_set1_epi8(byte as i8)) }
    }

    #[inline(always)]
    unsafe fn between(self, low: u8, high: u8) -> u64 {
        // SAFETY: the caller vouches for AVX-512BW.
        unsafe {
            let above_low = _mm512_sub_epi8(self, _mm512_set1_epi8(low as i8));
            _mm512_cmple_epu8_mask(above_low, _mm512_set1_epi8((high - low) as i8))
        }
    }

    #[inline(always)]
    unsafe fn or(mask: u64, other: u64) -> u64 {
        mask | other
    }

    #[inline(always)]
    unsafe fn but_not(mask: u64, excluded: u64) -> u64 {
        mask & !excluded
    }

    #[inline(always)]
    unsafe fn bits(mask: u64) -> u64 {
        mask
    }
}
