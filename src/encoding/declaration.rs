//! What a `<meta>` element or an XML declaration says about the encoding.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};

/// The attributes of one `<meta>` that bear on the encoding. Of two with one name the first counts.
#[derive(Debug, Default)]
pub(super) struct Meta {
    charset: Option<Option<&'static Encoding>>,
    content: Option<Option<&'static Encoding>>,
    is_content_type: Option<bool>,
}

impl Meta {
    /// Takes note of an attribute, whose name and value are in lower case.
    pub fn attribute(&mut self, name: &[u8], value: &[u8]) {
        match name {
            b"charset" => self.charset = self.charset.or(Some(declared(value))),
            b"content" => self.content = self.content.or(Some(in_content(value))),
            b"http-equiv" => {
                self.is_content_type = self.is_content_type.or(Some(value == b"content-type"));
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
fn in_content(mut content: &[u8]) -> Option<&'static Encoding> {
    let value = loop {
        content = after(content, b"charset")?;
        if let Some(value) = after_equals(content) {
            break value;
        }
    };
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
    let declaration = &rest[..memchr::memchr(b'>', rest)?];
    let label = quoted(after_equals(after(declaration, b"encoding")?)?)?;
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

fn after<'a>(bytes: &'a [u8], word: &[u8]) -> Option<&'a [u8]> {
    let start = bytes.windows(word.len()).position(|each| each == word)?;
    Some(&bytes[start + word.len()..])
}

fn after_equals(bytes: &[u8]) -> Option<&[u8]> {
    let value = bytes.trim_ascii_start().strip_prefix(b"=")?;
    Some(value.trim_ascii_start())
}

fn quoted(bytes: &[u8]) -> Option<&[u8]> {
    let [quote @ (b'"' | b'\''), rest @ ..] = bytes else {
        return None;
    };
    Some(&rest[..memchr::memchr(*quote, rest)?])
}
