//! Decodes one known encoding, with whichever library is quickest for it.

use std::borrow::Cow;

use encoding_rs::{CoderResult, Encoding, UTF_8};
use yore::CodePage;
use yore::code_pages::*;

use super::utf8::Utf8Decoder;

/// The most that is decoded at once, which keeps the text in the cache until it is parsed.
const PIECE: usize = 64 << 10;

type Page = &'static (dyn CodePage + Sync);

/// The encodings that yore has from the Encoding Standard. Where most letters are not ASCII, it is
/// four to six times as fast as encoding_rs.
static CODE_PAGES: [(&Encoding, Page); 11] = [
    (encoding_rs::WINDOWS_1252, &CP1252),
    (encoding_rs::WINDOWS_1251, &CP1251),
    (encoding_rs::WINDOWS_1250, &CP1250),
    (encoding_rs::WINDOWS_1253, &CP1253),
    (encoding_rs::WINDOWS_1254, &CP1254),
    (encoding_rs::WINDOWS_1255, &CP1255),
    (encoding_rs::WINDOWS_1256, &CP1256),
    (encoding_rs::WINDOWS_1257, &CP1257),
    (encoding_rs::WINDOWS_1258, &CP1258),
    (encoding_rs::WINDOWS_874, &CP874),
    (encoding_rs::IBM866, &CP866),
];

fn code_page(encoding: &Encoding) -> Option<Page> {
    CODE_PAGES.iter().find(|(known, _)| *known == encoding).map(|&(_, page)| page)
}

/// All of `bytes` as text, and whether any were invalid.
pub(super) fn decode_whole<'a>(
    encoding: &'static Encoding,
    bytes: &'a [u8],
) -> (Cow<'a, str>, bool) {
    match code_page(encoding).map(|page| (page, page.decode(bytes))) {
        Some((_, Ok(text))) => (text, false),
        Some((page, Err(_))) => (page.decode_lossy(bytes), true),
        None => encoding.decode_without_bom_handling(bytes),
    }
}

pub(super) type Each<'a, E> = dyn FnMut(&str) -> Result<(), E> + 'a;

/// Decodes chunks.
pub(super) enum Codec {
    Utf8(Utf8Decoder),
    CodePage(Page),
    Other(encoding_rs::Decoder, String),
}

impl Codec {
    pub fn new(encoding: &'static Encoding) -> Self {
        if encoding == UTF_8 {
            Self::Utf8(Utf8Decoder::default())
        } else if let Some(page) = code_page(encoding) {
            Self::CodePage(page)
        } else {
            Self::Other(encoding.new_decoder_without_bom_handling(), String::new())
        }
    }

    pub fn feed<E>(
        &mut self,
        mut bytes: &[u8],
        last: bool,
        each: &mut Each<'_, E>,
    ) -> Result<(), E> {
        let (decoder, text) = match self {
            Self::Utf8(decoder) => return decoder.feed(bytes, last, each),
            Self::CodePage(page) => {
                // A byte makes up to three.
                return bytes
                    .chunks(PIECE / 3)
                    .try_for_each(|piece| each(&page.decode_lossy(piece)));
            }
            Self::Other(decoder, text) => (decoder, text),
        };
        loop {
            text.clear();
            let needed = decoder.max_utf8_buffer_length(bytes.len().min(PIECE));
            text.reserve(needed.map_or(PIECE, |needed| needed.min(PIECE)));
            let (result, read, _) = decoder.decode_to_string(bytes, text, last);
            bytes = &bytes[read..];
            let is_done = result == CoderResult::InputEmpty;
            if is_done && last {
                // encoding_rs panics if a decoder is used after its last chunk.
                *decoder = decoder.encoding().new_decoder_without_bom_handling();
            }
            if !text.is_empty() {
                each(text)?;
            }
            if is_done {
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_code_page_reads_every_byte_as_encoding_rs_does() {
        for (encoding, _) in CODE_PAGES {
            for bytes in (0..=u8::MAX).map(|byte| vec![byte]).chain([(0..=u8::MAX).collect()]) {
                let expected = encoding.decode_without_bom_handling(&bytes);
                assert_eq!(decode_whole(encoding, &bytes), expected, "{}", encoding.name());
                let mut text = String::new();
                let mut keep = |piece: &str| std::fmt::Write::write_str(&mut text, piece);
                Codec::new(encoding).feed(&bytes, true, &mut keep).unwrap();
                assert_eq!(text, expected.0, "{}", encoding.name());
            }
        }
    }
}
