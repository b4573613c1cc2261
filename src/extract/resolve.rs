//! Turns the addresses written in a page into URLs. Nothing is ever fetched.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{EncoderResult, Encoding, UTF_8};
use url::{ParseError, Url};

use crate::dom::{Document, Tag};

/// Where a link leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    /// A whole URL.
    Url(Url),
    /// A relative address as written, because there is no base to resolve it against.
    Relative(String),
    /// What is not a URL at all, as written.
    Invalid(String),
}

impl Address {
    /// The address as text. It never holds a line break.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Url(url) => url.as_str(),
            Self::Relative(written) | Self::Invalid(written) => written,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Resolves addresses as a browser does in one document.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse_bytes(b"<meta charset=latin1><base href=/docs/>")?;
/// let location = "https://example.com/".parse()?;
/// let resolver = extract::Resolver::new(&document, Some(&location));
/// assert_eq!(resolver.resolve("é?é").as_str(), "https://example.com/docs/%C3%A9?%E9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Resolver {
    base: Option<Url>,
    query_encoding: &'static Encoding,
}

impl Resolver {
    /// For a document that came from `location`. Its first `<base href>` governs every address,
    /// earlier ones too. Queries are in its [encoding](Document::encoding), or else in UTF-8.
    pub fn new(document: &Document, location: Option<&Url>) -> Self {
        let encoding = document.encoding().map_or(UTF_8, |choice| choice.encoding);
        let mut resolver =
            Self { base: location.cloned(), query_encoding: encoding.output_encoding() };
        let mut bases = document.root().elements().filter(|it| it.is(Tag::Base));
        if let Some(href) = bases.find_map(|base| base.attribute("href"))
            && let Address::Url(base) = resolver.resolve(href)
            && !matches!(base.scheme(), "data" | "javascript")
        {
            resolver.base = Some(base);
        }
        resolver
    }

    /// The URL against which relative addresses are resolved.
    pub fn base(&self) -> Option<&Url> {
        self.base.as_ref()
    }

    /// Where `written` leads.
    pub fn resolve(&self, written: &str) -> Address {
        let encode: &dyn Fn(&str) -> Cow<'_, [u8]> = &|query| self.encode_query(query);
        let parser = (Url::options().base_url(self.base()))
            .encoding_override((self.query_encoding != UTF_8).then_some(encode));
        match parser.parse(written) {
            Ok(url) => Address::Url(url),
            Err(ParseError::RelativeUrlWithoutBase) => Address::Relative(on_one_line(written)),
            Err(_) => Address::Invalid(on_one_line(written)),
        }
    }

    /// The URL Standard spells a character that the encoding lacks as an escaped `&#N;`.
    fn encode_query<'q>(&self, mut query: &'q str) -> Cow<'q, [u8]> {
        let mut encoder = self.query_encoding.new_encoder();
        let mut bytes = Vec::with_capacity(query.len());
        loop {
            let (result, read) =
                encoder.encode_from_utf8_to_vec_without_replacement(query, &mut bytes, true);
            query = &query[read..];
            match result {
                EncoderResult::InputEmpty => return bytes.into(),
                EncoderResult::OutputFull => bytes.reserve(query.len() + 16),
                EncoderResult::Unmappable(missing) => {
                    bytes.extend(format!("%26%23{}%3B", u32::from(missing)).bytes());
                }
            }
        }
    }
}

/// Drops the white space that a URL parser would ignore.
fn on_one_line(written: &str) -> String {
    (written.trim_matches(|c| c <= ' ')).replace(['\t', '\n', '\r'], "")
}
