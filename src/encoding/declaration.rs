//! What a `<meta>` element or an XML declaration says about the encoding.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};
use memchr::{memchr, memchr_iter, memmem};

/// The attributes of one `<meta>` that bear on the encoding. Of two with one name the first counts.
#[derive(Debug, Default)]
pub(super) struct Meta {
    charset: Option<Option<&'static Encoding>>,
    content: Option<Option<&'static Encoding>>,
    is_content_type: Option<bool>,
}

impl Meta {
    /// Takes note of an attribute, whose name is in lower case.
    pub fn attribute(&mut self, name: &[u8], value: &[u8]) {
        match name {
            b"charset" => self.charset = self.charset.or(Some(declared(value))),
            b"content" => self.content = self.content.or_else(|| Some(in_content(value))),
            b"http-equiv" => {
                let is_content_type = value.eq_ignore_ascii_case(b"content-type");
                self.is_content_type = self.is_content_type.or(Some(is_content_type));
            }
            _ => {}
        }
    }

    /// Spec: `#prescan-a-byte-stream-to-determine-its-encoding`, the steps under "Processing".
    pub fn encoding(&self) -> Option<&'static Encoding> {
        match self.charset {
            Some(charset) => charset,
            None if self.is_content_type == Some(true) => self.content.flatten(),
            None => None,
        }
    }
}

/// `text/html; charset=utf-8`.
///
/// Spec: `#algorithm-for-extracting-a-character-encoding-from-a-meta-element`.
fn in_content(content: &[u8]) -> Option<&'static Encoding> {
    let follows_charset = |&equals: &usize| {
        let word = content[..equals].trim_ascii_end().last_chunk::<7>();
        word.is_some_and(|word| word.eq_ignore_ascii_case(b"charset"))
    };
    let equals = memchr_iter(b'=', content).find(follows_charset)?;
    let value = content[equals + 1..].trim_ascii_start();
    let ends_label = |byte: &u8| byte.is_ascii_whitespace() || *byte == b';';
    match value.first()? {
        b'"' | b'\'' => declared(quoted(value)?),
        _ => declared(value.split(ends_label).next()?),
    }
}

/// `<?xml version="1.0" encoding="utf-8"?>`, at the very start of `document`.
///
/// Spec: `#concept-get-xml-encoding-when-sniffing`.
pub(super) fn in_xml_declaration(document: &[u8]) -> Option<&'static Encoding> {
    let rest = document.strip_prefix(b"<?xml")?;
    let declaration = &rest[..memchr(b'>', rest)?];
    let after_word = &declaration[memmem::find(declaration, b"encoding")? + "encoding".len()..];
    let value = after_word.trim_ascii_start().strip_prefix(b"=")?;
    let label = quoted(value.trim_ascii_start())?;
    if label.iter().any(|&byte| byte <= b' ') {
        return None;
    }
    declared(label)
}

/// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
fn declared(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(label).map(|encoding| match encoding {
        _ if encoding == UTF_16LE || encoding == UTF_16BE => UTF_8,
        _ if encoding == X_USER_DEFINED => WINDOWS_1252,
        _ => encoding,
    })
}

fn quoted(bytes: &[u8]) -> Option<&[u8]> {
    let [quote @ (b'"' | b'\''), rest @ ..] = bytes else {
        return None;
    };
    Some(&rest[..memchr(*quote, rest)?])
}
