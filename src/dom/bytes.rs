//! From bytes in any encoding to a [`Document`].

use std::borrow::Cow;

use super::{Document, Options, Parser};
use crate::encoding::{self, Choice, Decoder, Detection};
use crate::stream::decode_within;
use crate::tokenizer::{ByteCap, LimitError, Limits};

impl Document {
    /// Parses bytes, in the encoding that a browser would choose.
    ///
    /// ```
    /// use nomhtml::dom::Document;
    ///
    /// let document = Document::parse_bytes(b"<meta charset=latin1>caf\xE9")?;
    /// assert_eq!(document.root().text(), "café");
    /// assert_eq!(document.encoding().unwrap().encoding.name(), "windows-1252");
    /// # Ok::<(), nomhtml::LimitError>(())
    /// ```
    pub fn parse_bytes(bytes: &[u8]) -> Result<Self, LimitError> {
        Self::parse_bytes_with(bytes, Detection::default(), &Options::default())
    }

    /// Parses bytes as `options` say, in the encoding that `detection` finds.
    pub fn parse_bytes_with(
        bytes: &[u8],
        detection: Detection,
        options: &Options,
    ) -> Result<Self, LimitError> {
        options.limits.check_total_bytes(bytes.len())?;
        let (decoded, options) = (encoding::decode(bytes, detection), &for_decoded_text(options));
        let mut document = match decoded.text {
            Cow::Borrowed(text) => Self::parse_with(text, options),
            Cow::Owned(text) => Self::parse_owned(text, options),
        }?;
        document.set_encoding(decoded.choice);
        Ok(document)
    }

    /// The encoding and the reason for it, if the document was parsed from bytes.
    pub fn encoding(&self) -> Option<Choice> {
        self.encoding
    }

    /// Notes the encoding of a document that the caller decoded.
    pub fn set_encoding(&mut self, choice: Choice) {
        self.encoding = Some(choice);
    }
}

/// The cap on bytes counts them before decoding, and their text may be longer.
fn for_decoded_text(options: &Options) -> Options {
    Options { limits: Limits { total_bytes: None, ..options.limits }, ..options.clone() }
}

/// A [`Parser`] for chunks of bytes in any encoding.
#[derive(Debug)]
pub struct ByteParser {
    cap: ByteCap,
    decoder: Decoder,
    parser: Parser,
    failure: Option<LimitError>,
}

impl ByteParser {
    /// A parser at the start of a document or fragment.
    pub fn new(detection: Detection, options: &Options) -> Self {
        Self {
            cap: ByteCap::new(&options.limits),
            decoder: Decoder::new(detection),
            parser: Parser::new(&for_decoded_text(options)),
            failure: None,
        }
    }

    /// Reads the next chunk. After an error, every call returns that error.
    pub fn feed(&mut self, chunk: &[u8]) -> Result<(), LimitError> {
        self.read(chunk, false)
    }

    /// Ends the input, and returns the document.
    pub fn finish(mut self) -> Result<Document, LimitError> {
        self.read(&[], true)?;
        let mut document = self.parser.finish()?;
        document.encoding = self.decoder.choice();
        Ok(document)
    }

    fn read(&mut self, chunk: &[u8], last: bool) -> Result<(), LimitError> {
        let Self { cap, decoder, parser, failure } = self;
        if failure.is_none() {
            *failure = decode_within(cap, decoder, chunk, last, |text| parser.feed(text))
                .unwrap_or_else(Some);
        }
        failure.map_or(Ok(()), Err)
    }
}

impl Default for ByteParser {
    fn default() -> Self {
        Self::new(Detection::default(), &Options::default())
    }
}
