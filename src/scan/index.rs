//! A window of the text, as one bit per byte for each of the commonest searches.

use std::cell::{Cell, UnsafeCell};
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::ops::Range;

use super::vector::{InstructionSet, Vector};

/// Bytes of text in a full window.
pub const WINDOW: usize = 8192;
/// Bytes of text classified together.
const BLOCK: usize = 64;
/// Bits that a word read from any bit offset is sure to hold.
const REACH: usize = 56;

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
pub type Lanes = [[MaybeUninit<[u8; 8]>; WINDOW / BLOCK + 2]; LANES];

pub struct Index {
    lanes: UnsafeCell<Lanes>,
    /// The offset in the text at which the window starts.
    start: Cell<usize>,
    /// The window's length; at most `WINDOW`.
    length: Cell<usize>,
}

impl Default for Index {
    #[inline]
    fn default() -> Self {
        Self {
            lanes: UnsafeCell::new([[MaybeUninit::uninit(); _]; _]),
            start: Cell::new(0),
            length: Cell::new(0),
        }
    }
}

impl Index {
    #[inline]
    pub fn clear(&self) {
        self.length.set(0);
    }

    /// The bytes of the text that the window covers.
    #[inline(always)]
    pub fn window(&self) -> Range<usize> {
        self.start.get()..self.start.get() + self.length.get()
    }

    /// The distance from `from` to the next byte in `lane`, if that is in the window and near.
    #[inline(always)]
    pub fn distance(&self, from: usize, lane: Lane) -> Option<usize> {
        let bit = from.wrapping_sub(self.start.get());
        if bit >= self.length.get() {
            std::hint::cold_path();
            return None;
        }
        // SAFETY: `fill` wrote the word that holds `bit`, since `bit < length`, and the two words
        // after it, so these 16 bytes too. The only `&mut` to the lanes lives within `fill`.
        let [low, high] = unsafe {
            let lane = &raw const (*self.lanes.get())[lane as usize];
            lane.cast::<u8>().add(bit / 8).cast::<[[u8; 8]; 2]>().read()
        };
        let near = u64::from_le_bytes(low) >> (bit % 8);
        let far = match lane {
            // Values are often longer than one word reaches, and a branch on that is unpredictable.
            Lane::Quote => u64::from_le_bytes(high),
            _ => 0,
        };
        let bits = select_unpredictable(near != 0, near, far);
        let passed = select_unpredictable(near != 0, 0, 64 - bit % 8);
        (bits != 0).then(|| passed + bits.trailing_zeros() as usize)
    }

    /// The offset of the first byte in `lane` from `from` on, which must be in the window.
    #[inline(always)]
    pub fn find(&self, mut from: usize, lane: Lane) -> Option<usize> {
        while from < self.window().end {
            match self.distance(from, lane) {
                None => from += REACH,
                Some(distance) => return Some(from + distance),
            }
        }
        None
    }

    /// Moves the window to start at `from`.
    pub fn fill(&self, text: &[u8], from: usize, instructions: InstructionSet) {
        let window = &text[from..text.len().min(from + WINDOW)];
        // SAFETY: `Index` is not `Sync` and lends out no reference to the lanes, and classifying
        // does not call back into it, so this is the only reference.
        let lanes = unsafe { &mut *self.lanes.get() };
        instructions.classify(window, lanes);
        self.start.set(from);
        self.length.set(window.len());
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
    let mut store = |block: usize, words: [u64; LANES]| {
        for (lane, word) in lanes.iter_mut().zip(words) {
            lane[block].write(word.to_le_bytes());
        }
    };
    for (number, block) in blocks.iter().take(WINDOW / BLOCK).enumerate() {
        // SAFETY: the caller vouches for the instructions.
        store(number, unsafe { classify_block::<V>(block) });
    }
    if !tail.is_empty() {
        // A letter is in no lane.
        let mut padded = [b'a'; BLOCK];
        padded[..tail.len()].copy_from_slice(tail);
        // SAFETY: the caller vouches for the instructions.
        store(blocks.len(), unsafe { classify_block::<V>(&padded) });
    }
    store(window.len().div_ceil(BLOCK), [0; LANES]);
    store(window.len().div_ceil(BLOCK) + 1, [0; LANES]);
}

/// # Safety
///
/// The processor must have the instructions that `V` uses.
#[inline(always)]
unsafe fn classify_block<V: Vector>(block: &[u8; BLOCK]) -> [u64; LANES] {
    let mut words = [0; LANES];
    for part in 0..BLOCK / V::WIDTH {
        let shift = part * V::WIDTH;
        // SAFETY: the caller vouches for the instructions, and `WIDTH` bytes are left in the block.
        unsafe {
            let bytes = V::load(block.as_ptr().add(shift));
            let low_but_no_digit = V::but_not(bytes.between(0, b'Z'), bytes.between(b'0', b'9'));
            let name_break = V::but_not(low_but_no_digit, bytes.equal(b'-'));
            words[Lane::LessThan as usize] |= V::bits(bytes.equal(b'<')) << shift;
            words[Lane::Quote as usize] |= V::bits(bytes.equal(b'"')) << shift;
            words[Lane::NameBreak as usize] |= V::bits(name_break) << shift;
            let special = V::or(V::or(bytes.equal(b'&'), bytes.equal(b'\r')), bytes.equal(0));
            words[Lane::Special as usize] |= V::bits(special) << shift;
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_in(lane: Lane, byte: u8) -> bool {
        match lane {
            Lane::LessThan => byte == b'<',
            Lane::Quote => byte == b'"',
            Lane::Special => matches!(byte, b'&' | b'\r' | 0),
            Lane::NameBreak => byte <= b'Z' && !byte.is_ascii_digit() && byte != b'-',
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_a_naive_search() {
        let mut random = fastrand::Rng::with_seed(1);
        let lengths = (0..200).chain([WINDOW - 1, WINDOW]);
        for (length, sparseness) in lengths.flat_map(|length| [(length, 1), (length, 40)]) {
            let mut byte = || [random.u8(..), b'a'][random.usize(..sparseness).min(1)];
            let text: Vec<u8> = (0..length).map(|_| byte()).collect();
            for instructions in InstructionSet::available() {
                let mut index = Index::default();
                *index.lanes.get_mut() = [[MaybeUninit::new([0xFF; 8]); _]; _];
                index.fill(&text, 0, instructions);
                for lane in [Lane::LessThan, Lane::Quote, Lane::NameBreak, Lane::Special] {
                    for from in 0..length {
                        let naive = (from..length).find(|&at| is_in(lane, text[at]));
                        assert_eq!(index.find(from, lane), naive, "{instructions:?}");
                    }
                }
            }
        }
    }
}
