//! Turns the addresses written in a page into URLs. Nothing is ever fetched.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{EncoderResult, Encoding, UTF_8};
use url::{Host, ParseError, Position, Url};

use crate::dom::{Document, Tag};

/// Put after each `xn` of `xn--`, it hides a label from IDNA. No part of a URL escapes it.
const MASK: &str = "_masked-label_";

/// The steps of work that it takes to resolve a byte of an address.
const BYTE_WORK: u64 = 8;

/// Where a link leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Address {
    /// A whole URL.
    Url(Url),
    /// A whole URL whose host is ASCII but fails IDNA, such as `xn--8i7caa.example`. The URL
    /// Standard accepts it, but a [`Url`] cannot hold it.
    #[non_exhaustive]
    AsciiHost {
        /// The URL.
        url: String,
        /// Its host.
        host: String,
    },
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
            Self::AsciiHost { url, .. } => url,
            Self::Relative(written) | Self::Invalid(written) => written,
        }
    }

    /// The scheme of a whole URL, in lower case.
    pub fn scheme(&self) -> Option<&str> {
        match self {
            Self::Url(url) => Some(url.scheme()),
            Self::AsciiHost { url, .. } => url.split(':').next(),
            Self::Relative(_) | Self::Invalid(_) => None,
        }
    }

    /// The host of a whole URL that has one.
    pub fn host(&self) -> Option<&str> {
        match self {
            Self::Url(url) => url.host_str(),
            Self::AsciiHost { host, .. } => Some(host),
            Self::Relative(_) | Self::Invalid(_) => None,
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
    /// Whether the base's host has a [`MASK`].
    is_masked: bool,
    query_encoding: &'static Encoding,
}

impl Resolver {
    /// For a document that came from `location`. Its first `<base href>` governs every address,
    /// earlier ones too. Queries are in its [encoding](Document::encoding), or else in UTF-8.
    pub fn new(document: &Document, location: Option<&Url>) -> Self {
        let mut bases = document.root().elements().filter(|it| it.is(Tag::Base));
        let href = document.may_have_base().then(|| bases.find_map(|base| base.attribute("href")));
        Self::with_base(document, location, href.flatten())
    }

    /// For a caller that has already found the `href` of the first `<base>`.
    pub(super) fn with_base(
        document: &Document,
        location: Option<&Url>,
        href: Option<&str>,
    ) -> Self {
        let encoding = document.encoding().map_or(UTF_8, |choice| choice.encoding);
        let query_encoding = encoding.output_encoding();
        let mut resolver = Self { base: location.cloned(), is_masked: false, query_encoding };
        if let Some(href) = href
            && let Ok((base, is_masked)) = resolver.parse(href)
            && !matches!(base.scheme(), "data" | "javascript")
        {
            (resolver.base, resolver.is_masked) = (Some(base), is_masked);
        }
        resolver
    }

    /// The URL against which relative addresses are resolved, if a [`Url`] can hold it.
    pub fn base(&self) -> Option<&Url> {
        self.base.as_ref().filter(|_| !self.is_masked)
    }

    /// Where `written` leads.
    pub fn resolve(&self, written: &str) -> Address {
        match self.parse(written) {
            Ok((url, false)) => Address::Url(url),
            Ok((url, true)) => Address::AsciiHost {
                url: url.as_str().replace(MASK, ""),
                host: url.host_str().unwrap_or_default().replace(MASK, ""),
            },
            Err(ParseError::RelativeUrlWithoutBase) => Address::Relative(on_one_line(written)),
            Err(_) => Address::Invalid(on_one_line(written)),
        }
    }

    /// What goes before `written` to make the text of its [`resolve`](Self::resolve)d address, if it
    /// is plain that nothing else changes. That is so for most links, and a parser is slow to see it.
    /// Such an address is http, https or relative.
    pub(super) fn plain_prefix(&self, written: &str) -> Option<&str> {
        let base = |end| match &self.base {
            None => Some(""),
            Some(base) if self.is_masked || !matches!(base.scheme(), "http" | "https") => None,
            Some(base) => Some(&base[..end]),
        };
        let after_scheme = written.strip_prefix("https://").or(written.strip_prefix("http://"));
        let (prefix, rest) = match (after_scheme, written.as_bytes()) {
            (Some(rest), _) => ("", after_plain_host(rest)?),
            (_, [b'/', b'/', ..]) => (
                base(Position::BeforeUsername)?.trim_end_matches('/'),
                after_plain_host(&written[2..])?,
            ),
            (_, [b'/', ..]) => (base(Position::BeforePath)?, written),
            (_, [b'#', ..]) => (base(Position::AfterQuery)?, written),
            _ => return None,
        };
        is_plain(rest).then_some(prefix)
    }

    /// The steps of work that it takes to resolve `written`.
    pub(super) fn work(&self, written: &str) -> u64 {
        BYTE_WORK * written.len() as u64
            + self.base.as_ref().map_or(0, |it| it.as_str().len() as u64)
    }

    /// The URL, and whether its host is masked.
    #[inline]
    fn parse(&self, written: &str) -> Result<(Url, bool), ParseError> {
        let encode: &dyn Fn(&str) -> Cow<'_, [u8]> = &|query| self.encode_query(query);
        let parser = (Url::options().base_url(self.base.as_ref()))
            .encoding_override((self.query_encoding != UTF_8).then_some(encode));
        match parser.parse(written) {
            Ok(url) => {
                let is_masked =
                    self.is_masked && url.host_str().is_some_and(|it| it.contains(MASK));
                Ok((url, is_masked))
            }
            Err(ParseError::IdnaError) => {
                let url = parser.parse(&masked(written)?)?;
                check_ascii(url.host_str().unwrap_or_default())?;
                Ok((url, true))
            }
            Err(error) => Err(error),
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
    let written = written.trim_matches(|c| c <= ' ');
    match memchr::memchr3(b'\t', b'\n', b'\r', written.as_bytes()) {
        Some(_) => written.replace(['\t', '\n', '\r'], ""),
        None => written.to_owned(),
    }
}

/// A byte that stays as it is in a path, a query and a fragment, and means nothing to Markdown there.
const PLAIN: u8 = 1;
/// A byte of a host name in its normal form.
const HOST: u8 = 2;
const SLASH: u8 = 4;
/// What starts the segments `.` and `..`, which may be written `%2e`.
const DOT: u8 = SLASH << 1;

const CLASSES: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 128u8 {
        table[byte as usize] = match byte {
            b'/' => PLAIN | SLASH,
            b'.' => PLAIN | HOST | DOT,
            b'%' => PLAIN | DOT,
            b'a'..=b'z' | b'0'..=b'9' | b'-' => PLAIN | HOST,
            b'A'..=b'Z' | b'#' | b'$' | b'&' | b'+' | b',' | b':' | b'=' | b'?' | b'_' | b'~' => {
                PLAIN
            }
            _ => 0,
        };
        byte += 1;
    }
    table
};

/// Whether a parser would leave this path, query and fragment as they are.
fn is_plain(text: &str) -> bool {
    let (mut all, mut pairs, mut previous) = (PLAIN, 0, 0);
    for class in text.bytes().map(|byte| CLASSES[byte as usize]) {
        (all, pairs, previous) = (all & class, pairs | previous << 1 & class, class);
    }
    all == PLAIN && pairs & DOT == 0
}

/// What follows a host name that is in its normal form, if that is a path.
fn after_plain_host(text: &str) -> Option<&str> {
    let (host, rest) = text.split_at(text.bytes().position(|it| CLASSES[it as usize] & HOST == 0)?);
    let last_label = host.bytes().rposition(|byte| byte == b'.').map_or(0, |dot| dot + 1);
    // A last label that is a number makes an IPv4 address, and `xn--` starts an encoded label.
    let is_name = host.as_bytes().get(last_label).is_some_and(u8::is_ascii_lowercase);
    let is_encoded = host.as_bytes().array_windows().any(|pair| pair == b"--");
    (is_name && rest.starts_with('/') && !is_encoded).then_some(rest)
}

/// A host in its normal form.
pub(super) fn parse_host(written: &str) -> Result<String, ParseError> {
    Host::parse(written).map(|host| host.to_string()).or_else(|_| {
        let host = Host::parse(&masked(written)?)?.to_string();
        check_ascii(&host).map(|()| host.replace(MASK, ""))
    })
}

fn masked(written: &str) -> Result<String, ParseError> {
    let lower = written.to_ascii_lowercase();
    if lower.contains(MASK) {
        return Err(ParseError::IdnaError);
    }
    let (mut masked, mut copied) = (String::new(), 0);
    for (at, _) in lower.match_indices("xn--") {
        masked.extend([&written[copied..at + 2], MASK]);
        copied = at + 2;
    }
    Ok(masked + &written[copied..])
}

/// Once masked, a host has an `xn--` label only if it was not written in ASCII.
fn check_ascii(masked_host: &str) -> Result<(), ParseError> {
    if masked_host.contains("xn--") { Err(ParseError::IdnaError) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_address_is_what_the_parser_makes_of_it() {
        let starts = ["", "/", "//", "#", "http://", "https://a.example/", "//b.example/"];
        let pieces =
            "a b.c A 0 0x1 - xn-- . .. / / / %2e %2E %41 % ? # : :80 @ & = , + $ _ ~ ' \\ é";
        let pieces: Vec<_> = pieces.split(' ').chain([" ", "\t"]).collect();
        let bases =
            ["https://u:p@a.example:8/d/e?q#f", "http://a.example", "file:///d", "mailto:a"];
        let bases = bases.map(|base| base.parse().ok());
        let (document, mut random, mut plain) =
            (Document::default(), fastrand::Rng::with_seed(8), 0);
        for base in bases.iter().chain([&None]) {
            let resolver = Resolver::new(&document, base.as_ref());
            for _ in 0..10_000 {
                let mut written = random.choice(starts).unwrap().to_owned();
                written.extend((0..random.usize(..6)).map(|_| *random.choice(&pieces).unwrap()));
                if let Some(prefix) = resolver.plain_prefix(&written) {
                    let address = resolver.resolve(&written);
                    assert_eq!(
                        address.as_str(),
                        [prefix, &written].concat(),
                        "{written} in {base:?}"
                    );
                    assert!(!matches!(address, Address::Invalid(_)), "{written}");
                    plain += 1;
                }
            }
        }
        assert!(plain > 10_000, "{plain}");
    }
}
