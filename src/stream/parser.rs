//! Push: the caller supplies chunks, and gets events through a closure.

use std::fmt;
use std::ops::ControlFlow;

use super::cap::decode_within;
use super::context::{Context, InContext};
use super::handler::Flow;
use super::modes::AnyFeedback;
use super::options::Options;
use crate::encoding::{Choice, Decoder};
use crate::tokenizer::{ByteCap, Event, ForEach, LimitError, Observer, Tokenizer};

/// A push parser. It does no I/O and is [`Send`], so async code can feed it.
///
/// The events do not depend on where the chunks are cut. [`close`](Self::close) delivers the last of
/// them, and whatever is fed after that is a new document.
///
/// ```
/// use nomhtml::{Event, Parser};
///
/// let mut texts = Vec::new();
/// let mut keep_text = |event: &Event| {
///     if let Event::Text(text) = event {
///         texts.push(text.data.to_string());
///     }
/// };
/// let mut parser = Parser::default();
/// parser.feed("<p>fish &am", &mut keep_text)?;
/// parser.feed("p; chips<p>peas", &mut keep_text)?;
/// parser.close(&mut keep_text)?;
/// assert_eq!(texts, ["fish & chips", "peas"]);
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
///
/// # Errors
///
/// Past one of the [`Limits`](crate::Limits), a call returns a [`LimitError`]. So does each later
/// call for that document, up to and including `close`.
#[must_use = "the last events of a document arrive only in `close`"]
pub struct Parser {
    options: Options,
    tokenizer: Box<Tokenizer<AnyFeedback>>,
    decoder: Decoder,
    /// Whether the last chunk was bytes, of which the decoder may hold some.
    is_decoding: bool,
    bytes: ByteCap,
    status: Status,
}

#[derive(Clone, Copy)]
enum Status {
    Open,
    Halted(Halt),
    Closed,
}

/// Why the rest of a document is not read.
#[derive(Clone, Copy)]
enum Halt {
    Stopped,
    Limit(LimitError),
}

/// How a run of the tokenizer ended.
#[inline(always)]
fn halt(flow: Result<ControlFlow<()>, LimitError>) -> Result<(), Halt> {
    if flow.map_err(Halt::Limit)?.is_break() { Err(Halt::Stopped) } else { Ok(()) }
}

/// The next part of a document.
#[derive(Clone, Copy)]
pub(super) enum Chunk<'a> {
    Text(&'a str),
    Bytes(&'a [u8]),
    /// Nothing, but the text that waits is wanted now.
    Flush,
}

impl Parser {
    /// A parser at the start of a document.
    #[inline]
    pub fn new(options: Options) -> Self {
        Self {
            tokenizer: options.tokenizer(),
            decoder: options.decoder(),
            is_decoding: false,
            bytes: ByteCap::new(&options.limits),
            status: Status::Open,
            options,
        }
    }

    /// Reads the next chunk of text, and hands `each` the events that it completes.
    #[inline]
    pub fn feed(&mut self, text: &str, each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        self.run(Chunk::Text(text), false, &mut ForEach(each)).map(drop)
    }

    /// Reads the next chunk of bytes, which may end inside a character. They are decoded as
    /// [`encoding`](crate::encoding) describes.
    #[inline]
    pub fn feed_bytes(
        &mut self,
        bytes: &[u8],
        each: impl FnMut(&Event<'_>),
    ) -> Result<(), LimitError> {
        self.run(Chunk::Bytes(bytes), false, &mut ForEach(each)).map(drop)
    }

    /// Hands `each` the ordinary text that is waiting for its end, as far as further input cannot
    /// change it. The rest of that text is then a further event, so the events depend on when this
    /// is called. The inside of a script or the like still waits.
    ///
    /// ```
    /// let (mut parser, mut spans) = (nomhtml::Parser::default(), Vec::new());
    /// parser.feed("fish &am", |event| spans.push(event.span().range()))?;
    /// parser.flush(|event| spans.push(event.span().range()))?;
    /// parser.parse("p; chips", |event| spans.push(event.span().range()))?;
    /// assert_eq!(spans, [0..5, 5..16]);
    /// # Ok::<(), nomhtml::LimitError>(())
    /// ```
    #[inline]
    pub fn flush(&mut self, each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        self.run(Chunk::Flush, false, &mut ForEach(each)).map(drop)
    }

    /// Ends the document, and hands `each` the remaining events.
    #[inline]
    pub fn close(&mut self, each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        self.parse("", each)
    }

    /// [`feed`](Self::feed) and [`close`](Self::close) in one call: for a whole document, or for its
    /// last chunk.
    #[inline]
    pub fn parse(&mut self, text: &str, each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        self.run(Chunk::Text(text), true, &mut ForEach(each)).map(drop)
    }

    /// [`feed_bytes`](Self::feed_bytes) and [`close`](Self::close) in one call.
    #[inline]
    pub fn parse_bytes(
        &mut self,
        bytes: &[u8],
        each: impl FnMut(&Event<'_>),
    ) -> Result<(), LimitError> {
        self.run(Chunk::Bytes(bytes), true, &mut ForEach(each)).map(drop)
    }

    /// As [`feed`](Self::feed), with each event's [`Context`].
    pub fn feed_in_context(
        &mut self,
        text: &str,
        each: impl FnMut(&Event<'_>, Context<'_>),
    ) -> Result<(), LimitError> {
        self.run(Chunk::Text(text), false, &mut InContext(each)).map(drop)
    }

    /// As [`feed_bytes`](Self::feed_bytes), with each event's [`Context`].
    pub fn feed_bytes_in_context(
        &mut self,
        bytes: &[u8],
        each: impl FnMut(&Event<'_>, Context<'_>),
    ) -> Result<(), LimitError> {
        self.run(Chunk::Bytes(bytes), false, &mut InContext(each)).map(drop)
    }

    /// As [`close`](Self::close), with each event's [`Context`].
    pub fn close_in_context(
        &mut self,
        each: impl FnMut(&Event<'_>, Context<'_>),
    ) -> Result<(), LimitError> {
        self.parse_in_context("", each)
    }

    /// As [`parse`](Self::parse), with each event's [`Context`].
    pub fn parse_in_context(
        &mut self,
        text: &str,
        each: impl FnMut(&Event<'_>, Context<'_>),
    ) -> Result<(), LimitError> {
        self.run(Chunk::Text(text), true, &mut InContext(each)).map(drop)
    }

    /// Abandons the document, and starts a new one with the same options and buffers.
    pub fn reset(&mut self) {
        self.tokenizer.reset();
        self.decoder = self.options.decoder();
        self.is_decoding = false;
        self.bytes = ByteCap::new(&self.options.limits);
        self.status = Status::Open;
    }

    /// The encoding of the bytes fed, and why it was chosen. It is known at the latest after
    /// [`close`](Self::close), and stays so until the next document starts.
    pub fn encoding(&self) -> Option<Choice> {
        self.decoder.choice()
    }

    /// Reads `chunk` into `sink`. Once that breaks, the rest of the document is skipped.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        chunk: Chunk<'_>,
        last: bool,
        sink: &mut impl Observer<AnyFeedback>,
    ) -> Result<Flow, LimitError> {
        // Tiny chunks are mostly put aside, which must cost less than a call.
        if let (Chunk::Text(text), false, Status::Open) = (chunk, last, self.status)
            && !self.is_decoding
            && self.bytes.admit_if(text.len(), || self.tokenizer.defer(text))
        {
            return Ok(Flow::Continue);
        }
        self.read(chunk, last, sink)
    }

    #[inline(never)]
    fn read(
        &mut self,
        chunk: Chunk<'_>,
        last: bool,
        sink: &mut impl Observer<AnyFeedback>,
    ) -> Result<Flow, LimitError> {
        if let Status::Closed = self.status {
            self.reset();
        }
        let result = match (self.status, chunk) {
            (Status::Halted(halt), _) => Err(halt),
            (_, Chunk::Text(text)) => self.read_text(text, last, sink),
            (_, Chunk::Bytes(bytes)) => self.read_bytes(bytes, last, sink).and_then(|()| {
                if last { halt(self.tokenizer.run_with("", true, sink)) } else { Ok(()) }
            }),
            (_, Chunk::Flush) => halt(self.tokenizer.flush(sink)),
        };
        match result {
            _ if last => self.status = Status::Closed,
            Err(halt) => self.status = Status::Halted(halt),
            Ok(()) => {}
        }
        match result {
            Ok(()) => Ok(Flow::Continue),
            Err(Halt::Stopped) => Ok(Flow::Stop),
            Err(Halt::Limit(error)) => Err(error),
        }
    }

    #[inline]
    fn read_text(
        &mut self,
        text: &str,
        last: bool,
        sink: &mut impl Observer<AnyFeedback>,
    ) -> Result<(), Halt> {
        if self.is_decoding {
            self.read_bytes(&[], true, sink)?;
        }
        let (text, excess) = self.bytes.admit_text(text);
        let last = last && excess.is_none();
        halt(self.tokenizer.run_with(text, last, sink))?;
        let Some(error) = excess else { return Ok(()) };
        std::hint::cold_path();
        Err(Halt::Limit(error))
    }

    fn read_bytes(
        &mut self,
        bytes: &[u8],
        last: bool,
        sink: &mut impl Observer<AnyFeedback>,
    ) -> Result<(), Halt> {
        self.is_decoding = !last;
        let excess = decode_within(&mut self.bytes, &mut self.decoder, bytes, last, |text| {
            if self.tokenizer.defer(text) {
                Ok(())
            } else {
                halt(self.tokenizer.run_with(text, false, sink))
            }
        })?;
        let Some(error) = excess else { return Ok(()) };
        // Reading what was put aside keeps the events before the cap the same at any cuts.
        halt(self.tokenizer.run_with("", false, sink))?;
        Err(Halt::Limit(error))
    }
}

impl Default for Parser {
    #[inline]
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl fmt::Debug for Parser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("options", &self.options).finish_non_exhaustive()
    }
}
