//! From bytes in any encoding to a [`Document`].

use super::{Document, Options, Parser};
use crate::encoding::{self, Choice, Decoder, Detection};
use crate::tokenizer::LimitError;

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
        let decoded = encoding::decode(bytes, detection);
        let mut document = Self::parse_with(&decoded.text, options)?;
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

/// A [`Parser`] for chunks of bytes in any encoding.
#[derive(Default)]
pub struct ByteParser {
    decoder: Decoder,
    parser: Parser,
}

impl ByteParser {
    /// A parser at the start of a document or fragment.
    pub fn new(detection: Detection, options: &Options) -> Self {
        Self { decoder: Decoder::new(detection), parser: Parser::new(options) }
    }

    /// Reads the next chunk.
    pub fn feed(&mut self, chunk: &[u8]) -> Result<(), LimitError> {
        self.decoder.feed(chunk, false, |text| self.parser.feed(text))
    }

    /// Ends the input, and returns the document.
    pub fn finish(mut self) -> Result<Document, LimitError> {
        self.decoder.feed(&[], true, |text| self.parser.feed(text))?;
        let mut document = self.parser.finish()?;
        document.encoding = self.decoder.choice();
        Ok(document)
    }
}
