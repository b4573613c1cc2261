//! The header fields of a WARC record or an HTTP response, which are written as a mail's are.

use std::io::BufRead;

use mailparse::{MailHeader, ParsedContentType};

use super::error::Error;
use crate::encoding::{Encoding, for_label};
use crate::tokenizer::Syntax;

/// Damage can make a line or a header endless, so neither is read past this size.
pub(super) const LONGEST: u64 = 1 << 20;

/// Reads a header's lines, and the empty line after them, which is left out. `None` if it has none.
pub(super) fn read(reader: impl BufRead) -> Result<Option<Vec<u8>>, Error> {
    let (mut reader, mut head) = (reader.take(LONGEST), Vec::new());
    loop {
        let start = head.len();
        if reader.read_until(b'\n', &mut head)? == 0 {
            return Ok(None);
        }
        if head[start..].trim_ascii().is_empty() {
            head.truncate(start);
            return Ok(Some(head));
        }
    }
}

pub(super) struct Fields<'a>(Vec<MailHeader<'a>>);

impl<'a> Fields<'a> {
    pub fn parse(head: &'a [u8]) -> Result<Self, Error> {
        let (fields, _) = mailparse::parse_headers(head.trim_ascii()).map_err(Error::damaged)?;
        Ok(Self(fields))
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = String> {
        let has_name = |field: &&MailHeader<'_>| {
            field.get_key_raw().trim_ascii().eq_ignore_ascii_case(name.as_bytes())
        };
        let values = self.0.iter().filter(has_name).map(|field| field.get_value_raw().trim_ascii());
        values.map(|value| String::from_utf8_lossy(value).into_owned())
    }

    /// The first value, or an empty one.
    pub fn get(&self, name: &str) -> String {
        self.all(name).next().unwrap_or_default()
    }

    /// What `Content-Type` says, unless it names something other than a page.
    pub fn page_type(&self) -> Option<PageType> {
        let media_type = mailparse::parse_content_type(&self.get("Content-Type"));
        let is_unknown = !media_type.mimetype.contains('/');
        PageType::of(&media_type).or_else(|| is_unknown.then(PageType::default))
    }
}

/// What a container or a file's name says of a page.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PageType {
    pub syntax: Syntax,
    pub charset: Option<&'static Encoding>,
}

impl PageType {
    /// `extension` is in lower case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        let syntax = match extension {
            "html" | "htm" => Syntax::Html,
            "xhtml" | "xht" => Syntax::Xhtml,
            _ => return None,
        };
        Some(Self { syntax, charset: None })
    }

    pub fn of(media_type: &ParsedContentType) -> Option<Self> {
        // Some servers repeat the type after a comma, or leave out the semicolon.
        let syntax = match media_type.mimetype.split([',', ' ']).next()? {
            "text/html" => Syntax::Html,
            "application/xhtml+xml" => Syntax::Xhtml,
            _ => return None,
        };
        let label = media_type.params.get("charset").and_then(|label| label.split(',').next());
        let charset = label.and_then(|label| for_label(label.trim_matches(['\'', '"'])).ok());
        Some(Self { syntax, charset })
    }
}
