//! Finds the characters that are parse errors wherever they stand.

const BLOCK: usize = 32;

/// Whether a control character other than white space, or a noncharacter, may start with `byte`
/// and `next`. It only compares, so that the compiler can vectorise it.
#[inline(always)]
fn is_suspect(byte: u8, next: u8) -> bool {
    let is_control = byte < b' ' && !matches!(byte, b'\n' | b'\t' | b'\r');
    let is_high_control = byte == 0x7F || byte == 0xC2 && next < 0xA0;
    let is_noncharacter = byte == 0xEF && (next == 0xB7 || next == 0xBF) || byte >= 0xF0;
    is_control || is_high_control || is_noncharacter
}

/// The offset of the first such character from `from` on, or of one like it, or the text's length.
pub fn find_suspect(text: &[u8], mut from: usize) -> usize {
    while let Some(block) = text[from..].first_chunk::<{ BLOCK + 1 }>() {
        if (0..BLOCK).fold(false, |any, at| any | is_suspect(block[at], block[at + 1])) {
            break;
        }
        from += BLOCK;
    }
    // A character that the text cuts short may be anything.
    let is_suspect_at = |&at: &usize| match text.get(at + 1) {
        Some(&next) => is_suspect(text[at], next),
        None => is_suspect(text[at], 0) || is_suspect(text[at], 0xBF),
    };
    (from..text.len()).find(is_suspect_at).unwrap_or(text.len())
}
