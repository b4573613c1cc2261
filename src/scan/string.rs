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
    let is_inside = |at: usize| is_inside_character(text.as_bytes()[at]);
    // Apart, these become branches that are never taken. Together, they become arithmetic.
    if end >= text.len() {
        std::hint::cold_path();
        return None;
    }
    if is_inside(end) || start > end || is_inside(start) {
        std::hint::cold_path();
        return None;
    }
    // SAFETY: both offsets are in the text and in order, and neither is in a character's middle.
    Some(unsafe { text.get_unchecked(start..end) })
}

/// Adds `text[start..end]` to `output`.
#[inline(always)]
pub fn append(output: &mut String, text: &str, start: usize, end: usize) {
    append_then(output, text, start, end, Characters(0));
}

/// Adds `text[start..end]` and then `next` to `output`. A short run is copied as one block, without
/// a call.
#[inline(always)]
pub fn append_then(output: &mut String, text: &str, start: usize, end: usize, next: Characters) {
    const BLOCK: usize = 64;
    const ROOM: usize = BLOCK + size_of::<Characters>();

    #[inline(never)]
    fn append_slowly(output: &mut String, run: &str, next: Characters) {
        output.reserve(run.len() + 2 * ROOM);
        output.push_str(run);
        // SAFETY: there is room.
        unsafe { next.put(output, 0) }
    }

    let length = end.wrapping_sub(start);
    if let Some(block) = text.as_bytes().get(start..).and_then(<[u8]>::first_chunk::<BLOCK>)
        && length < BLOCK
        && output.capacity() - output.len() >= ROOM
        && !is_inside_character(block[0])
        && !is_inside_character(block[length])
    {
        // SAFETY: there is room for the block and for `next`, and the block's first `length` bytes
        // are whole characters.
        unsafe {
            let bytes = output.as_mut_vec();
            bytes.as_mut_ptr().add(bytes.len()).cast::<[u8; BLOCK]>().write(*block);
            next.put(output, length);
        }
    } else {
        append_slowly(output, substring(text, start, end), next);
    }
}

#[inline(always)]
fn is_inside_character(byte: u8) -> bool {
    (byte as i8) < -0x40
}

/// The one or two characters that a reference stands for.
// They are UTF-8 in a little-endian word, whose last byte is their length. So they stay in a
// register, and adding them to a string takes no branch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Characters(u64);

impl std::fmt::Debug for Characters {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Characters {
    /// The characters as a string.
    pub fn as_str(&self) -> &str {
        // SAFETY: any word can be read as bytes.
        let bytes: &[u8; 8] = unsafe { &*std::ptr::from_ref(&self.0).cast() };
        str::from_utf8(&bytes[..self.len()]).expect("`new` encoded whole characters")
    }

    #[inline(always)]
    pub(crate) const fn new(first: char, second: Option<char>) -> Self {
        let (mut word, mut length) = encoded(first);
        if let Some(second) = second {
            let (more, more_length) = encoded(second);
            word |= more << (8 * length);
            length += more_length;
            assert!(length < 8, "the last byte is for the length");
        }
        Self((word | length << 56).to_le())
    }

    #[inline(always)]
    fn len(self) -> usize {
        (u64::from_le(self.0) >> 56) as usize
    }

    /// Lengthens `output` by the `written` bytes that follow it, and by these characters.
    ///
    /// # Safety
    ///
    /// Those bytes must be whole characters, with room for eight bytes after them.
    #[inline(always)]
    unsafe fn put(self, output: &mut String, written: usize) {
        let at = output.len() + written;
        debug_assert!(at + size_of::<Self>() <= output.capacity());
        // SAFETY: the caller vouches for the room and the bytes, and `new` encoded whole characters.
        unsafe {
            let bytes = output.as_mut_vec();
            bytes.as_mut_ptr().add(at).cast::<u64>().write_unaligned(self.0);
            bytes.set_len(at + self.len());
        }
    }
}

/// A character's UTF-8 as a little-endian integer, and its length. The lengths of references'
/// characters are unpredictable, so this has no branch, unlike `char::encode_utf8`.
#[inline(always)]
const fn encoded(character: char) -> (u64, u64) {
    const MARKS: [u32; 4] = [0, 0x80C0, 0x80_80E0, 0x8080_80F0];
    let code = character as u32;
    let more = (code > 0x7F) as u32 + (code > 0x7FF) as u32 + (code > 0xFFFF) as u32;
    let sixes = code >> 18 | code >> 4 & 0x3F00 | code << 10 & 0x3F_0000 | code << 24 & 0x3F00_0000;
    let seventh_of_ascii = code & (0x40 * (more == 0) as u32);
    let word = sixes >> (24 - 8 * more) | seventh_of_ascii | MARKS[more as usize];
    (word as u64, more as u64 + 1)
}

#[cfg(test)]
mod tests {
    use super::Characters;

    #[test]
    fn every_character_is_encoded_as_in_the_standard_library() {
        for character in ('\0'..=char::MAX).step_by(if cfg!(miri) { 4099 } else { 1 }) {
            assert_eq!(
                Characters::new(character, None).as_str(),
                character.encode_utf8(&mut [0; 4])
            );
        }
    }
}
