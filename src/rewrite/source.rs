//! Finds the page's bytes for an offset in its decoded text.

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use memchr::memchr3;

/// How many bytes at the start of `bytes` decode to `text_len` bytes of UTF-8. Both must start and
/// end between characters, in an ASCII-compatible encoding.
pub(super) fn source_len(encoding: &'static Encoding, bytes: &[u8], mut text_len: usize) -> usize {
    let (mut rest, mut skips_runs) = (bytes, true);
    loop {
        let same = unchanged_len(encoding, &rest[..text_len.min(rest.len())]);
        (rest, text_len) = (&rest[same..], text_len - same);
        if text_len == 0 || rest.is_empty() {
            return bytes.len() - rest.len();
        }
        let run = skips_runs.then(|| whole_run(encoding, rest, text_len)).flatten();
        skips_runs = run.is_some();
        let (read, written) = run.unwrap_or_else(|| first_character(encoding, rest));
        (rest, text_len) = (&rest[read..], text_len.saturating_sub(written));
    }
}

/// How many bytes at the start are their own decoding.
#[inline]
fn unchanged_len(encoding: &'static Encoding, bytes: &[u8]) -> usize {
    match encoding == UTF_8 {
        true => Encoding::utf8_valid_up_to(bytes),
        false => Encoding::ascii_valid_up_to(bytes),
    }
}

/// The bytes read and written in decoding up to the next delimiter, if that is within `text_len`.
/// No encoding has one of these three inside a character.
fn whole_run(encoding: &'static Encoding, bytes: &[u8], text_len: usize) -> Option<(usize, usize)> {
    let read = memchr3(b'<', b'>', b'"', &bytes[..text_len.min(bytes.len())])?;
    // With the delimiter, since half a character is read otherwise at the end of the input.
    let written = encoding.decode_without_bom_handling(&bytes[..=read]).0.len() - 1;
    (written <= text_len).then_some((read, written))
}

/// The bytes read and written in decoding one character, or one error.
fn first_character(encoding: &'static Encoding, bytes: &[u8]) -> (usize, usize) {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    for (index, byte) in bytes.iter().enumerate() {
        let last = index + 1 == bytes.len();
        match decoder.decode_to_utf8_without_replacement(&[*byte], &mut [0; 16], last) {
            (DecoderResult::Malformed(len, _), ..) => return (len.into(), '\u{FFFD}'.len_utf8()),
            (_, _, 0) => {}
            (_, _, written) => return (index + 1, written),
        }
    }
    (bytes.len(), 0)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_JP, EUC_KR, GB18030, SHIFT_JIS, WINDOWS_874, WINDOWS_1252};

    use super::*;

    #[test]
    fn both_sides_of_a_cut_decode_as_the_whole_does() {
        let alphabet = b"<>\"a09\\ \x80\x81\x88\x8e\x8f\x90\xa1\xa9\xb0\xc3\xe2\xed\xf0\xfe\xff";
        let mut random = fastrand::Rng::with_seed(1);
        for encoding in [UTF_8, WINDOWS_1252, WINDOWS_874, SHIFT_JIS, GB18030, BIG5, EUC_JP, EUC_KR]
        {
            for _ in 0..2000 {
                let bytes: Vec<u8> = (0..12).map(|_| *random.choice(alphabet).unwrap()).collect();
                let text = encoding.decode_without_bom_handling(&bytes).0;
                // Big5 has pairs of bytes for a letter with its accent.
                for (offset, _) in
                    text.char_indices().filter(|it| !matches!(it.1, '\u{300}'..='\u{36F}'))
                {
                    let after = &bytes[source_len(encoding, &bytes, offset)..];
                    let after = encoding.decode_without_bom_handling(after).0;
                    assert_eq!(after, text[offset..], "{bytes:x?} in {encoding:?} at {offset}");
                }
            }
        }
    }
}
