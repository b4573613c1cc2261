//! Sorts a window's bytes into lanes of bits, over any vector instructions.

use std::mem::MaybeUninit;

/// Bytes of text in a full window.
pub const WINDOW: usize = 8192;
/// Bytes of text classified together.
const BLOCK: usize = 64;

#[derive(Clone, Copy)]
pub enum Lane {
    LessThan,
    Quote,
    /// Bytes up to `Z`, other than digits and `-`: all that end a name or need decoding in one.
    NameBreak,
    /// `&`, CR and NUL: what decoding may change in text or in a value.
    Special,
}

const LANES: usize = 4;

/// One word for each block, then two words of zeros for reads that cross the window's end.
pub type Lanes = [[[MaybeUninit<u8>; 8]; WINDOW / BLOCK + 2]; LANES];

/// [`classify_with`] for one instruction set. Only a processor that has it may call this.
pub type Classify = unsafe fn(&[u8], &mut Lanes);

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

    /// Whether each byte is `&`, CR or NUL.
    #[inline(always)]
    unsafe fn is_special(self) -> Self::Mask {
        // SAFETY: the caller vouches for the instructions.
        unsafe { Self::or(Self::or(self.equal(b'&'), self.equal(b'\r')), self.equal(0)) }
    }

    /// Whether each byte is a digit or `-`.
    #[inline(always)]
    unsafe fn is_digit_or_dash(self) -> Self::Mask {
        // SAFETY: the caller vouches for the instructions.
        unsafe { Self::or(self.between(b'0', b'9'), self.equal(b'-')) }
    }
}

/// Sets the bits of `window` in `lanes`, followed by two words of zeros.
///
/// # Safety
///
/// The processor must have the instructions that `V` uses.
#[inline(always)]
pub unsafe fn classify_with<V: Vector>(window: &[u8], lanes: &mut Lanes) {
    let (blocks, tail) = window.as_chunks::<BLOCK>();
    for (number, block) in blocks.iter().take(WINDOW / BLOCK).enumerate() {
        // Whole bytes of bits are stored as they come, which is quicker than joining them to a word.
        let store = |lane: usize, first: usize, bits: u64| {
            let length = V::WIDTH.max(8) / 8;
            lanes[lane][number][first / 8..][..length]
                .write_copy_of_slice(&bits.to_le_bytes()[..length]);
        };
        // SAFETY: the caller vouches for the instructions.
        unsafe { classify_block::<V>(block, store) };
    }
    if !tail.is_empty() {
        // The last bytes overlap the block before, or padding, whose bits are then shifted out.
        let mut padded = [0; BLOCK];
        let last = window.last_chunk().unwrap_or_else(|| {
            padded[BLOCK - tail.len()..].copy_from_slice(tail);
            &padded
        });
        let mut words = [0; LANES];
        // SAFETY: the caller vouches for the instructions.
        unsafe { classify_block::<V>(last, |lane, first, bits| words[lane] |= bits << first) };
        for (lane, word) in lanes.iter_mut().zip(words) {
            lane[blocks.len()].write_copy_of_slice(&(word >> (BLOCK - tail.len())).to_le_bytes());
        }
    }
    for lane in lanes {
        lane[window.len().div_ceil(BLOCK)..][..2].fill([MaybeUninit::new(0); 8]);
    }
}

/// Gives `each` a lane, the offset of a group of at least eight bytes, and their bits in that lane.
///
/// # Safety
///
/// The processor must have the instructions that `V` uses.
#[inline(always)]
unsafe fn classify_block<V: Vector>(block: &[u8; BLOCK], mut each: impl FnMut(usize, usize, u64)) {
    let group = V::WIDTH.max(8);
    for first in (0..BLOCK / group).map(|index| index * group) {
        let mut bits = [0; LANES];
        for shift in (0..group / V::WIDTH).map(|part| part * V::WIDTH) {
            // SAFETY: the caller vouches for the instructions, and `WIDTH` bytes are left in the block.
            unsafe {
                let bytes = V::load(block.as_ptr().add(first + shift));
                let name_break = V::but_not(bytes.between(0, b'Z'), bytes.is_digit_or_dash());
                bits[Lane::LessThan as usize] |= V::bits(bytes.equal(b'<')) << shift;
                bits[Lane::Quote as usize] |= V::bits(bytes.equal(b'"')) << shift;
                bits[Lane::NameBreak as usize] |= V::bits(name_break) << shift;
                bits[Lane::Special as usize] |= V::bits(bytes.is_special()) << shift;
            }
        }
        for (lane, bits) in bits.into_iter().enumerate() {
            each(lane, first, bits);
        }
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
