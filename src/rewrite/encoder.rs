//! Writes new text in the page's encoding, escaped for its place.

use std::io::Write;

use encoding_rs::{Encoding, UTF_8};

use super::error::Refusal;

/// Where text is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// Ordinary text, or that of a `title` or `textarea`.
    Text,
    /// An attribute's value, between these quotes.
    Value(u8),
    /// A name, a script or the like, where there are no references.
    Raw,
    /// Markup that the caller wrote. A character that the encoding lacks is refused, because only
    /// the caller knows whether a reference may stand there.
    Html,
}

/// The page's encoding, or `None` while only ASCII is sure to be read back as it is meant.
#[derive(Clone, Copy, Default)]
pub(super) struct Encoder(pub Option<&'static Encoding>);

impl Encoder {
    pub fn write(self, mut text: &str, place: Place, output: &mut Vec<u8>) -> Result<(), Refusal> {
        let is_utf8 = self.0 == Some(UTF_8);
        let is_plain = |byte| match byte {
            0 | b'\r' | b'&' | b'<' | b'>' | b'"' | b'\'' => false,
            _ => is_utf8 || byte < 0x80,
        };
        loop {
            let (plain, rest) = text.split_at(text.bytes().take_while(|&it| is_plain(it)).count());
            output.extend_from_slice(plain.as_bytes());
            let mut characters = rest.chars();
            let Some(character) = characters.next() else {
                return Ok(());
            };
            self.write_character(character, place, output)?;
            text = characters.as_str();
        }
    }

    fn write_character(
        self,
        character: char,
        place: Place,
        output: &mut Vec<u8>,
    ) -> Result<(), Refusal> {
        let has_references = matches!(place, Place::Text | Place::Value(_));
        let named = match character {
            '&' if has_references => "&amp;",
            '<' if has_references => "&lt;",
            '>' if has_references => "&gt;",
            '"' if place == Place::Value(b'"') => "&quot;",
            '\'' if place == Place::Value(b'\'') => "&#39;",
            '\r' if place == Place::Html => "\r",
            _ if !matches!(character, '\0' | '\r') && self.encode(character, output) => "",
            _ if has_references => return write_reference(character, output),
            _ => return Err(Refusal::Unwritable(character)),
        };
        output.extend_from_slice(named.as_bytes());
        Ok(())
    }

    /// Writes `character` if it will be read back as itself, which `¥` in Shift_JIS will not.
    fn encode(self, character: char, output: &mut Vec<u8>) -> bool {
        let mut buffer = [0; 4];
        let text = &*character.encode_utf8(&mut buffer);
        let Some(encoding) = self.0.or(character.is_ascii().then_some(UTF_8)) else {
            return false;
        };
        let (bytes, ..) = encoding.encode(text);
        let reads_back = encoding.decode_without_bom_handling(&bytes).0 == text;
        if reads_back {
            output.extend_from_slice(&bytes);
        }
        reads_back
    }

    /// Writes the name of a tag or an attribute.
    pub fn write_name(self, name: &str, output: &mut Vec<u8>) -> Result<(), Refusal> {
        let is_invalid = |it: char| it.is_control() || " \"'/<=>".contains(it);
        if name.is_empty() || name.contains(is_invalid) {
            return Err(Refusal::InvalidName);
        }
        self.write(name, Place::Raw, output)
    }
}

/// Writes `character` as a numeric reference.
pub(super) fn write_reference(character: char, output: &mut Vec<u8>) -> Result<(), Refusal> {
    // The standard reads most references to C1 controls as letters of windows-1252.
    let is_kept = matches!(character, '\u{81}' | '\u{8D}' | '\u{8F}' | '\u{90}' | '\u{9D}');
    if matches!(character, '\0' | '\u{80}'..='\u{9F}') && !is_kept {
        return Err(Refusal::Unwritable(character));
    }
    write!(output, "&#{};", u32::from(character)).expect("a vector takes any bytes");
    Ok(())
}
