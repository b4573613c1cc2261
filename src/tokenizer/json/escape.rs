//! Escapes text for a JSON string, eight bytes at a time.

const WORD: usize = 8;
const ONES: u64 = u64::from_ne_bytes([1; WORD]);

/// For each byte that needs one, its escape, padded to a word whose last byte is the length.
static ESCAPES: [[u8; WORD]; 128] = {
    let mut escapes = [[0; WORD]; 128];
    let mut byte = 0;
    while byte < escapes.len() {
        let hex = b"0123456789abcdef";
        escapes[byte] = match byte as u8 {
            b'"' => *b"\\\"     \x02",
            b'\\' => *b"\\\\     \x02",
            b'\n' => *b"\\n     \x02",
            b'\r' => *b"\\r     \x02",
            b'\t' => *b"\\t     \x02",
            0x08 => *b"\\b     \x02",
            0x0C => *b"\\f     \x02",
            _ => [b'\\', b'u', b'0', b'0', hex[byte / 16], hex[byte % 16], 0, 6],
        };
        byte += 1;
    }
    escapes
};

/// Appends `text`, escaped as serde_json escapes it.
#[inline(always)]
pub(super) fn push_escaped(output: &mut Vec<u8>, text: &str) {
    let bytes = text.as_bytes();
    // Most strings are names, which are short and plain.
    if let 1..WORD = bytes.len() {
        let word = first_word(bytes);
        if plain_len(word) == bytes.len() {
            return push_start_of(output, word.to_le_bytes(), bytes.len());
        }
    }
    push_any(output, bytes);
}

#[inline(never)]
fn push_any(output: &mut Vec<u8>, mut rest: &[u8]) {
    while !rest.is_empty() {
        let word = first_word(rest);
        // The padding of a short word is zeros, so the end of the text stops the run too.
        let plain = plain_len(word);
        if plain == WORD {
            output.extend_from_slice(&word.to_le_bytes());
            rest = &rest[WORD..];
            continue;
        }
        push_start_of(output, word.to_le_bytes(), plain);
        rest = &rest[plain..];
        if let Some(&byte) = rest.split_off_first() {
            let escape = ESCAPES[usize::from(byte & 0x7F)];
            push_start_of(output, escape, usize::from(escape[WORD - 1]));
        }
    }
}

/// Copying a whole word and dropping the excess is much faster than a copy of varying length.
#[inline(always)]
fn push_start_of(output: &mut Vec<u8>, word: [u8; WORD], len: usize) {
    let end = output.len() + len;
    output.extend_from_slice(&word);
    output.truncate(end);
}

/// The first eight of `bytes`, which is not empty, padded with zeros.
#[inline(always)]
fn first_word(bytes: &[u8]) -> u64 {
    if let Some(word) = bytes.first_chunk() {
        return u64::from_le_bytes(*word);
    }
    let len = bytes.len();
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let [first, last] = [first, last].map(|half| u64::from(u32::from_le_bytes(*half)));
        return first | last << (8 * (len - 4));
    }
    let byte_at = |index: usize| u64::from(bytes[index]) << (8 * index);
    byte_at(0) | byte_at(len / 2) | byte_at(len - 1)
}

/// How many bytes come before the first control character, quote or backslash.
#[inline(always)]
fn plain_len(word: u64) -> usize {
    // Subtraction sets the top bit of an ASCII byte that is too small. The borrow can spoil only
    // later bytes.
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit));
    let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    let special = (below(word, b' ') | equal(b'"') | equal(b'\\')) & !word & (ONES << 7);
    special.trailing_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::push_escaped;

    #[test]
    fn every_character_at_every_place_is_escaped_as_serde_json_does() {
        for character in ('\0'..='\u{FF}').chain(['\u{2028}', '😀']) {
            for (before, after) in (0..18).flat_map(|before| (0..10).map(move |it| (before, it))) {
                let text = format!("{}{character}{}", "a".repeat(before), "#".repeat(after));
                let mut ours = b"\"".to_vec();
                push_escaped(&mut ours, &text);
                ours.push(b'"');
                assert_eq!(ours, serde_json::to_vec(&text).unwrap(), "{text:?}");
            }
        }
    }
}
