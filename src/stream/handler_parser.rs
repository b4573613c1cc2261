//! Push: the caller supplies chunks, and a [`Handler`] gets the events.

use std::ops::ControlFlow;
use std::{error, fmt};

use super::context::Context;
use super::handler::{Flow, Handler, dispatch};
use super::modes::AnyFeedback;
use super::options::Options;
use super::parser::{Chunk, Parser};
use crate::encoding::Choice;
use crate::tokenizer::{Event, LimitError, Observer};

/// A push parser that owns a [`Handler`]. The way to get the handler back is
/// [`close`](Self::close), so a document's last events are not lost, and no state is left for the
/// next document.
///
/// ```
/// use std::convert::Infallible;
/// use nomhtml::{Flow, Handler, HandlerParser, Text};
///
/// struct Texts(Vec<String>);
///
/// impl Handler for Texts {
///     type Error = Infallible;
///
///     fn data(&mut self, text: &Text) -> Result<Flow, Infallible> {
///         self.0.push(text.data.to_string());
///         Ok(Flow::Continue)
///     }
/// }
///
/// let mut parser = HandlerParser::new(Texts(Vec::new()));
/// parser.feed("<p>never c")?;
/// parser.feed("ut in two")?;
/// assert_eq!(parser.close()?.0, ["never cut in two"]);
/// # Ok::<(), nomhtml::HandlerError<Infallible>>(())
/// ```
///
/// # Errors
///
/// A call fails if the document goes past one of the [`Limits`](crate::Limits), or if the handler
/// fails. The handler hears no more of that document.
#[derive(Debug)]
#[must_use = "the last events of a document arrive only in `close`"]
pub struct HandlerParser<H> {
    parser: Parser,
    handler: H,
}

impl<H: Handler> HandlerParser<H> {
    /// A parser with the default [`Options`].
    pub fn new(handler: H) -> Self {
        Self::with_options(handler, Options::default())
    }

    /// A parser that reads as `options` say.
    pub fn with_options(handler: H, options: Options) -> Self {
        Self { parser: Parser::new(options), handler }
    }

    /// Reads the next chunk of text. [`Flow::Stop`] says that the handler wants no more of this
    /// document, so that there is no need to fetch the rest.
    #[inline]
    pub fn feed(&mut self, text: &str) -> Result<Flow, HandlerError<H::Error>> {
        self.run(Chunk::Text(text), false)
    }

    /// As [`feed`](Self::feed), for bytes, which may end inside a character. They are decoded as
    /// [`encoding`](crate::encoding) describes.
    pub fn feed_bytes(&mut self, bytes: &[u8]) -> Result<Flow, HandlerError<H::Error>> {
        self.run(Chunk::Bytes(bytes), false)
    }

    /// Ends the document, and gives the handler back.
    pub fn close(self) -> Result<H, HandlerError<H::Error>> {
        self.parse("")
    }

    /// [`feed`](Self::feed) and [`close`](Self::close) in one call.
    pub fn parse(mut self, text: &str) -> Result<H, HandlerError<H::Error>> {
        self.run(Chunk::Text(text), true)?;
        Ok(self.handler)
    }

    /// [`feed_bytes`](Self::feed_bytes) and [`close`](Self::close) in one call.
    pub fn parse_bytes(mut self, bytes: &[u8]) -> Result<H, HandlerError<H::Error>> {
        self.run(Chunk::Bytes(bytes), true)?;
        Ok(self.handler)
    }

    /// Ends the document as [`close`](Self::close) does, but keeps the parser: to ask for the
    /// encoding, to look at the handler after an error, or to go on with another document.
    pub fn finish(&mut self) -> Result<&mut H, HandlerError<H::Error>> {
        self.run(Chunk::Text(""), true)?;
        Ok(&mut self.handler)
    }

    /// Abandons the document, and starts a new one. The handler stays as it is.
    pub fn reset(&mut self) {
        self.parser.reset();
    }

    /// The handler, which has seen the events so far.
    pub fn handler(&self) -> &H {
        &self.handler
    }

    /// The handler, to change or to take results from between chunks.
    pub fn handler_mut(&mut self) -> &mut H {
        &mut self.handler
    }

    /// The encoding of the bytes fed, and why it was chosen. It is known at the latest after
    /// [`finish`](Self::finish).
    pub fn encoding(&self) -> Option<Choice> {
        self.parser.encoding()
    }

    #[inline]
    fn run(&mut self, chunk: Chunk<'_>, last: bool) -> Result<Flow, HandlerError<H::Error>> {
        let mut calls = Calls { handler: &mut self.handler, error: None };
        let flow = self.parser.run(chunk, last, &mut calls)?;
        calls.error.map(HandlerError::Handler).map_or(Ok(flow), Err)
    }
}

struct Calls<'a, H: Handler> {
    handler: &'a mut H,
    error: Option<H::Error>,
}

impl<H: Handler> Observer<AnyFeedback> for Calls<'_, H> {
    #[inline(always)]
    fn observe(&mut self, event: &Event<'_>, feedback: &AnyFeedback) -> ControlFlow<()> {
        match dispatch(self.handler, event, Context::of_any(feedback, event)) {
            Ok(Flow::Continue) => return ControlFlow::Continue(()),
            Ok(Flow::Stop) => {}
            Err(error) => self.error = Some(error),
        }
        ControlFlow::Break(())
    }
}

/// Why a [`HandlerParser`] gave up on a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerError<E> {
    /// The handler failed.
    Handler(E),
    /// The document went past a limit.
    Limit(LimitError),
}

impl<E> From<LimitError> for HandlerError<E> {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

impl<E: fmt::Display> fmt::Display for HandlerError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Handler(error) => error.fmt(f),
            Self::Limit(error) => error.fmt(f),
        }
    }
}

impl<E: error::Error> error::Error for HandlerError<E> {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        match self {
            Self::Handler(error) => error.source(),
            Self::Limit(_) => None,
        }
    }
}
