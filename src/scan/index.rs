//! A window of the text, as one bit per byte for each of the commonest searches.

use std::cell::{Cell, UnsafeCell};
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::ops::Range;

use super::classify::{Lane, Lanes, WINDOW};
use super::vector::InstructionSet;

pub struct Index {
    /// It is not cleared, so it costs nothing to make.
    lanes: UnsafeCell<Lanes>,
    /// The offset in the text at which the window starts.
    start: Cell<usize>,
    /// The window's length; at most `WINDOW`.
    length: Cell<usize>,
}

impl Default for Index {
    #[inline(always)]
    fn default() -> Self {
        Self {
            // An array of `MaybeUninit::uninit()` would be compiled to a clearing of all of it.
            // SAFETY: the lanes are nothing but `MaybeUninit` bytes.
            lanes: unsafe { MaybeUninit::uninit().assume_init() },
            start: Cell::new(0),
            length: Cell::new(0),
        }
    }
}

impl std::fmt::Debug for Index {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Index").field(&self.window()).finish()
    }
}

impl Index {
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
    pub fn find(&self, from: usize, lane: Lane) -> Option<usize> {
        let (start, bit) = (self.start.get(), from - self.start.get());
        // SAFETY: `fill` wrote these words, and the only `&mut` to the lanes lives within it.
        let words: &[[u8; 8]] = unsafe {
            let lane = &raw const (*self.lanes.get())[lane as usize];
            std::slice::from_raw_parts(lane.cast(), self.length.get().div_ceil(64))
        };
        let mut index = bit / 64;
        let mut word = u64::from_le_bytes(*words.get(index)?) & (u64::MAX << (bit % 64));
        while word == 0 {
            index += 1;
            word = u64::from_le_bytes(*words.get(index)?);
        }
        Some(start + 64 * index + word.trailing_zeros() as usize)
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
        let all = (0..200).chain([WINDOW - 1, WINDOW]);
        let lengths =
            all.filter(|length| !cfg!(miri) || [0, 1, 15, 63, 64, 65, 130].contains(length));
        for (length, sparseness) in lengths.flat_map(|length| [(length, 1), (length, 40)]) {
            let mut byte = || [random.u8(..), b'a'][random.usize(..sparseness).min(1)];
            let text: Vec<u8> = (0..length).map(|_| byte()).collect();
            for instructions in InstructionSet::available() {
                let mut index = Index::default();
                *index.lanes.get_mut() = [[[MaybeUninit::new(0xFF); _]; _]; _];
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
