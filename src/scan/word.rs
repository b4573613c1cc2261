//! Works on eight bytes at once, in an ordinary integer.

/// The first eight bytes of `text[start..end]` as a little-endian integer, padded with zeros, if
/// those offsets are well inside the text.
#[inline(always)]
pub fn packed(text: &[u8], start: usize, end: usize) -> Option<u64> {
    const MASKS: [u64; 9] = {
        let (mut masks, mut length) = ([0; 9], 1);
        while length <= 8 {
            masks[length] = u64::MAX >> (64 - 8 * length);
            length += 1;
        }
        masks
    };
    if end >= text.len().saturating_sub(8) || start > end {
        std::hint::cold_path();
        return None;
    }
    // SAFETY: more than eight bytes follow `end`, and so `start`.
    let word = unsafe { text.as_ptr().add(start).cast::<[u8; 8]>().read() };
    Some(u64::from_le_bytes(word) & MASKS[(end - start).min(8)])
}

/// As [`packed`], for all of `bytes`.
#[inline(never)]
pub const fn packed_bytewise(bytes: &[u8]) -> u64 {
    let (mut key, mut index) = (0, 0);
    while index < bytes.len() && index < 8 {
        key |= (bytes[index] as u64) << (8 * index);
        index += 1;
    }
    key
}

/// The offset of `wanted` among the eight bytes at `from`, if there are eight and it is one of them.
#[inline(always)]
pub fn find_in_word(text: &[u8], from: usize, wanted: u8) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let differences =
        u64::from_le_bytes(*text.get(from..)?.first_chunk()?) ^ (ONES * u64::from(wanted));
    // Subtracting 1 sets the top bit of a zero byte. It may mark later bytes too, but no earlier one.
    let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
    (zeros != 0).then(|| from + zeros.trailing_zeros() as usize / 8)
}
