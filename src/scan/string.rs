//! Slices and builds strings with fewer checks and calls than the standard library needs.

/// `&text[start..end]`, for offsets that the grammar found. It has fewer checks, and cannot panic,
/// so that the compiler drops it if the string is not read.
#[inline(always)]
pub fn substring(text: &str, start: usize, end: usize) -> &str {
    debug_assert!(text.get(start..end).is_some());
    inner_substring(text, start, end).unwrap_or_else(|| {
        std::hint::cold_path();
        text.get(start..end).unwrap_or_default()
    })
}

/// `text.get(start..end)`, provided that more of the text follows.
#[inline(always)]
pub fn inner_substring(text: &str, start: usize, end: usize) -> Option<&str> {
    let is_inside_character = |at: usize| (text.as_bytes()[at] as i8) < -0x40;
    // Apart, these become branches that are never taken. Together, they become arithmetic.
    if end >= text.len() {
        std::hint::cold_path();
        return None;
    }
    if is_inside_character(end) || start > end || is_inside_character(start) {
        std::hint::cold_path();
        return None;
    }
    // SAFETY: both offsets are in the text and in order, and neither is in a character's middle.
    Some(unsafe { text.get_unchecked(start..end) })
}

/// Adds `text[start..end]` to `output`. A short run is copied as one block, without a call.
#[inline(always)]
pub fn append(output: &mut String, text: &str, start: usize, end: usize) {
    const BLOCK: usize = 64;
    let run = substring(text, start, end);
    match text.as_bytes()[start..].first_chunk::<BLOCK>() {
        Some(block) if run.len() <= BLOCK && output.capacity() - output.len() >= BLOCK => {
            debug_assert!(output.len() + BLOCK <= output.capacity());
            // SAFETY: there is room for the block, and the string grows only by the block's first
            // bytes, which are `run` and so are whole characters.
            unsafe {
                let bytes = output.as_mut_vec();
                bytes.as_mut_ptr().add(bytes.len()).cast::<[u8; BLOCK]>().write(*block);
                bytes.set_len(bytes.len() + run.len());
            }
        }
        _ => {
            output.reserve(run.len() + BLOCK);
            output.push_str(run);
        }
    }
}

/// The one or two characters that a reference stands for.
// They are already encoded, so that adding them to a string takes no branch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Characters {
    /// Starts with `length` bytes of UTF-8.
    bytes: [u8; 8],
    length: u8,
}

impl std::fmt::Debug for Characters {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Characters {
    /// The characters as a string.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).expect("`new` encoded whole characters")
    }

    #[inline(always)]
    pub(crate) const fn new(first: char, second: Option<char>) -> Self {
        let (mut word, mut length) = encoded(first);
        if let Some(second) = second {
            let (more, more_length) = encoded(second);
            word |= more << (8 * length);
            length += more_length;
        }
        Self { bytes: word.to_le_bytes(), length }
    }

    #[inline(always)]
    pub(crate) fn append_to(self, output: &mut String) {
        output.reserve(self.bytes.len());
        // SAFETY: there is room for all of `bytes`, and the string grows only by the whole
        // characters that `new` encoded.
        unsafe {
            let bytes = output.as_mut_vec();
            bytes.as_mut_ptr().add(bytes.len()).cast::<[u8; 8]>().write(self.bytes);
            bytes.set_len(bytes.len() + usize::from(self.length));
        }
    }
}

/// A character's UTF-8 as a little-endian integer, and its length.
#[inline(always)]
const fn encoded(character: char) -> (u64, u8) {
    let mut bytes = [0; 4];
    let length = character.encode_utf8(&mut bytes).len();
    (u32::from_le_bytes(bytes) as u64, length as u8)
}
