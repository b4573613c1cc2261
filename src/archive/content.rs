//! From a page's bytes to its document.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};

use encoding_rs::UTF_8;
use url::Url;

use super::error::Error;
use super::format;
use super::page::Page;
use crate::dom::{self, Document};
use crate::encoding::{Choice, Decoded, Detection, Domain, Encoding, Reason, decode};
use crate::tokenizer::{Event, Limits, Syntax};

/// A page that is ready to [`parse`](Self::parse), or to stream with [`Read`].
#[derive(Debug)]
pub struct Content {
    page: Page,
    base: Option<Url>,
    warnings: Vec<Warning>,
}

/// A page's document, and what else is known of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The document, which knows its encoding.
    pub document: Document,
    /// What its relative links are resolved against.
    pub base: Option<Url>,
    /// The address that its container gives, as it is written there.
    pub address: Option<String>,
    /// Why the document may not be what its author meant.
    pub warnings: Vec<Warning>,
}

/// Why a page may not have been read as its author meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Nothing names the encoding and it is not UTF-8, so this one was guessed.
    Guessed(&'static Encoding),
    /// Bytes that are invalid in this encoding became U+FFFD.
    InvalidBytes(&'static Encoding),
    /// It seems to be in the UTF-16 with this label, but has no byte order mark.
    UnmarkedUtf16(&'static str),
    /// It is a workbook in XML, whose cells are not HTML.
    XmlWorkbook,
    /// Its archive holds only its start.
    Truncated,
}

impl Warning {
    /// The warning that this choice of an encoding deserves.
    pub fn for_choice(choice: Choice) -> Option<Self> {
        (choice.reason == Reason::Guess && choice.encoding != UTF_8)
            .then_some(Self::Guessed(choice.encoding))
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guessed(it) => write!(f, "no encoding is declared, and {} is a guess", it.name()),
            Self::InvalidBytes(it) => {
                write!(f, "bytes that are not valid {} became U+FFFD", it.name())
            }
            Self::UnmarkedUtf16(_) => {
                f.write_str("this looks like UTF-16 without a byte order mark")
            }
            Self::XmlWorkbook => f.write_str("this is an XML workbook, whose cells are not HTML"),
            Self::Truncated => f.write_str("the archive holds only the start of this page"),
        }
    }
}

impl Page {
    /// Decompresses the page, and refuses it if its start shows that it is not HTML.
    pub fn read(mut self) -> Result<Content, Error> {
        self.undo_codings()?;
        let own_address = || Url::parse(self.address()?).ok().filter(|it| !it.cannot_be_a_base());
        let base = self.options.base.clone().or_else(own_address);
        let start = self.body.start.get_ref();
        let start = &start[..start.len().min(1024)];
        format::refuse_known(start)?;
        if self.options.encoding.is_none() && format::is_noise(start) {
            return Err(Error::Binary);
        }
        let detection = Detection { label: self.label(), ..Detection::default() };
        let unmarked = format::unmarked_utf_16(start).filter(|_| {
            self.options.encoding.is_none()
                && decode(start, detection).choice.encoding.is_ascii_compatible()
        });
        let warnings = [
            memchr::memmem::find(start, format::XML_WORKBOOK).map(|_| Warning::XmlWorkbook),
            unmarked.map(Warning::UnmarkedUtf16),
            self.is_cut.then_some(Warning::Truncated),
        ];
        Ok(Content { page: self, base, warnings: warnings.into_iter().flatten().collect() })
    }

    fn label(&self) -> Option<&'static Encoding> {
        self.options.encoding.or(self.charset())
    }
}

impl Content {
    /// What relative links are resolved against: the caller's base, or else the page's address.
    pub fn base(&self) -> Option<&Url> {
        self.base.as_ref()
    }

    /// How to find the encoding of the bytes.
    pub fn detection(&self) -> Detection {
        let domain = self.base().and_then(Url::domain).map(Domain::of).unwrap_or_default();
        Detection { label: self.page.label(), domain, ..Detection::default() }
    }

    /// The syntax that the caller, the container or the file's name gives.
    pub fn syntax(&self) -> Syntax {
        self.page.options.syntax.unwrap_or(self.page.page_type.syntax)
    }

    /// Takes the warnings that the page's start has earned.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// Reads the page whole and parses it. The syntax in `options` gives way to the page's own.
    pub fn parse(self, options: &dom::Options) -> Result<Parsed, Error> {
        let (detection, mut syntax) = (self.detection(), self.syntax());
        let Self { page, base, mut warnings } = self;
        let bytes = page.body.into_bytes(&page.options.limits_in_memory())?;
        options.limits.check_total_bytes(bytes.len())?;

        let Decoded { text, choice, had_errors } = decode(&bytes, detection);
        warnings.extend(Warning::for_choice(choice));
        warnings.extend(had_errors.then_some(Warning::InvalidBytes(choice.encoding)));
        let text = match text {
            Cow::Borrowed(text) if text.len() == bytes.len() => {
                String::from_utf8(bytes).expect("the bytes are the text")
            }
            text => {
                let text = text.into_owned();
                drop(bytes);
                text
            }
        };

        if page.options.syntax.is_none() && page.options.detects_xhtml && declares_xhtml(&text) {
            syntax = Syntax::Xhtml;
        }
        // The cap is on the bytes, and their text may be longer.
        let limits = Limits { total_bytes: None, ..options.limits };
        let options = dom::Options { syntax, limits, ..options.clone() };
        let mut document = Document::parse_owned(text, &options)?;
        document.set_encoding(choice);
        Ok(Parsed { document, base, address: page.address, warnings })
    }
}

/// Errors of this module come wrapped, and [`Error::from`] unwraps them.
impl Read for Content {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.page.body.read(buffer)
    }
}

/// Whether `text` starts with an XML declaration, and its first tag is in the XHTML namespace.
pub fn declares_xhtml(text: &str) -> bool {
    let is_xhtml = |event| match event {
        Ok(Event::StartTag(tag)) => {
            Some(tag.attributes.get("xmlns") == Some("http://www.w3.org/1999/xhtml"))
        }
        _ => None,
    };
    let rest = format::text_of(text.as_bytes()).strip_prefix(b"<?xml");
    rest.is_some_and(|rest| rest.first().is_some_and(u8::is_ascii_whitespace))
        && crate::events(text).find_map(is_xhtml) == Some(true)
}
