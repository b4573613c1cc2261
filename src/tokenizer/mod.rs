//! Runs the grammar over chunks of text.

mod attributes;
mod chunks;
mod config;
mod decode;
mod duplicates;
mod errors;
mod event;
mod feedback;
#[cfg(feature = "serde")]
mod json;
mod limits;
mod machine;
mod output;
mod position;
#[cfg(feature = "probes")]
#[doc(hidden)]
pub mod probes;
mod state;
mod token;

use std::mem::MaybeUninit;
use std::ops::ControlFlow;

pub use attributes::{Attribute, AttributeIter, Attributes};
pub use event::{
    CharRef, Comment, Doctype, EndTag, Event, Instruction, ParseError, StartTag, Text,
};
pub use feedback::{ByName, Feedback, Syntax, name_key};
pub(crate) use limits::ByteCap;
pub use limits::{Limit, LimitError, Limits};
pub use position::{Locator, Position, Span};

pub use config::Config;
pub use state::State;

use crate::grammar::Context;
use chunks::{Chunk, Chunks};
pub use output::Sink;
pub(crate) use output::{ForEach, Keep, Lend, Observer, aside};
use output::{Output, Place};
use token::Token;

/// Turns text into events, a chunk at a time.
///
/// Whatever the chunks, it keeps four promises: the events are the same; a tag, comment, doctype or
/// instruction arrives in the call that supplies its last byte; time is linear in the input; and
/// memory follows the unfinished token, not the document.
///
/// ```
/// use nomhtml::Event;
/// use nomhtml::tokenizer::{ByName, Config, Tokenizer};
///
/// let mut texts = Vec::new();
/// let mut keep_text = |event: &Event<'_>| {
///     if let Event::Text(text) = event {
///         texts.push(text.data.to_string());
///     }
/// };
/// let mut tokenizer = Tokenizer::new(Config::default(), ByName::default());
/// tokenizer.feed("<p>fish &a", &mut keep_text)?;
/// tokenizer.feed("mp; chips", &mut keep_text)?;
/// tokenizer.close(&mut keep_text)?;
/// assert_eq!(texts, ["fish & chips"]);
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
#[derive(Debug)]
pub struct Tokenizer<F = ByName> {
    chunks: Chunks,
    feedback: F,
}

impl<F: Feedback> Tokenizer<F> {
    /// A tokenizer at the start of a document.
    #[inline(always)]
    pub fn new(config: Config, feedback: F) -> Self {
        Self::new_with(config, || feedback)
    }

    /// As [`new`](Self::new). A feedback that is made last need not be made aside and moved.
    #[inline(always)]
    pub(crate) fn new_with(config: Config, feedback: impl FnOnce() -> F) -> Self {
        Self { chunks: Chunks::new(config), feedback: feedback() }
    }

    /// Reads the next chunk, and hands `each` the events that it completes.
    #[inline]
    pub fn feed(&mut self, chunk: &str, each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        self.run(chunk, false, &mut ForEach(each)).map(drop)
    }

    /// Ends the document. Further input is ignored until [`reset`](Self::reset).
    #[inline]
    pub fn close(&mut self, each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        self.run("", true, &mut ForEach(each)).map(drop)
    }

    /// Reads the next chunk into `sink` and, if it is the `last`, ends the document. If the sink
    /// breaks, so does this; call it again with the same chunk to go on.
    ///
    /// # Panics
    ///
    /// It may, if it is given another chunk after a break without a [`reset`](Self::reset).
    #[inline]
    pub fn run(
        &mut self,
        chunk: &str,
        last: bool,
        sink: &mut impl Sink,
    ) -> Result<ControlFlow<()>, LimitError> {
        if !last && self.defer(chunk) {
            return Ok(ControlFlow::Continue(()));
        }
        self.run_with(chunk, last, sink)
    }

    /// Puts `chunk` aside if it is too small to be worth reading yet, and says whether it did.
    #[inline(always)]
    pub(crate) fn defer(&mut self, chunk: &str) -> bool {
        self.chunks.defer(chunk)
    }

    /// As [`run`](Self::run), but it puts no chunk aside.
    #[inline(never)]
    pub(crate) fn run_with(
        &mut self,
        text: &str,
        last: bool,
        observer: &mut (impl Observer<F> + ?Sized),
    ) -> Result<ControlFlow<()>, LimitError> {
        let (chunk, feedback) = (Chunk { text, last }, &mut self.feedback);
        let mut is_ready = self.chunks.open(chunk)?;
        while is_ready {
            let (machine, text) = self.chunks.reading(text);
            let halt = loop {
                let mut place = MaybeUninit::uninit();
                let delivered = match machine.next_quickly(text) {
                    Some(token) => machine.deliver(text, token, None, feedback, Place(&mut place)),
                    None => match machine.next(text, feedback.allows_cdata()) {
                        Ok(token) => machine.deliver_any(text, token, feedback, Place(&mut place)),
                        Err(halt) => break halt,
                    },
                };
                // With only this one call, the compiler inlines a closure however large it is.
                if let Some((event, feedback)) = delivered
                    && observer.observe(event, feedback).is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
            };
            is_ready = self.chunks.go_on(halt, chunk)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Delivers the ordinary text that waits for its end, as far as it is decided.
    pub(crate) fn flush(
        &mut self,
        observer: &mut (impl Observer<F> + ?Sized),
    ) -> Result<ControlFlow<()>, LimitError> {
        self.chunks.machine.is_flushing = true;
        let flow = self.run_with("", false, observer);
        self.chunks.machine.is_flushing = false;
        flow
    }

    /// Reads the next token of `chunk`, if it is a common one and `chunk` has been started on.
    /// Give it to [`event`](Self::event). If there is none, call [`next_token`](Self::next_token).
    #[inline(always)]
    pub(crate) fn next_token_quickly(&mut self, chunk: &str) -> Option<Token> {
        self.chunks.next_quickly(chunk)
    }

    /// Reads the next token that `chunk` completes. Give each to [`any_event`](Self::any_event),
    /// and call this with the same chunk until there is none.
    #[inline]
    pub(crate) fn next_token(
        &mut self,
        text: &str,
        last: bool,
    ) -> Result<Option<Token>, LimitError> {
        self.chunks.next(Chunk { text, last }, self.feedback.allows_cdata())
    }

    /// Gives `output` the event of a token from [`next_token_quickly`](Self::next_token_quickly).
    #[inline(always)]
    pub(crate) fn event<'a, O: Output<'a, 'a, F>>(
        &'a mut self,
        chunk: &'a str,
        token: Token,
        output: O,
    ) -> O::Result {
        self.chunks.machine.deliver(chunk, token, None, &mut self.feedback, output)
    }

    /// Gives `output` the event of a token from [`next_token`](Self::next_token).
    #[inline(always)]
    pub(crate) fn any_event<'a, O: Output<'a, 'a, F>>(
        &'a mut self,
        chunk: &'a str,
        token: Token,
        output: O,
    ) -> O::Result {
        let (machine, text) = self.chunks.reading(chunk);
        machine.deliver_any(text, token, &mut self.feedback, output)
    }

    /// Gives `output` the next event of a document that is all in `input`, from which alone the
    /// event need borrow.
    #[inline(always)]
    pub(crate) fn next_in<'a, 's, O: Output<'a, 's, F>>(
        &'s mut self,
        input: &'a str,
        last: bool,
        output: O,
    ) -> O::Result {
        if let Some(token) = self.chunks.machine.next_quickly(input) {
            return self.chunks.machine.deliver(input, token, None, &mut self.feedback, output);
        }
        aside(|| match self.next_token(input, last) {
            Ok(Some(token)) => {
                self.chunks.machine.deliver_any(input, token, &mut self.feedback, output)
            }
            other => output.none(other.err()),
        })
    }

    /// What the grammar must know about the place of the next token.
    pub(crate) fn context(&self) -> Context<'_> {
        self.chunks.machine.context(self.feedback.allows_cdata())
    }

    /// Keeps [`Limits::events`] too.
    #[inline(always)]
    pub(crate) fn cap_events(&mut self) {
        self.chunks.machine.caps_events = true;
    }

    /// Starts a new document, keeping the configuration and the buffers.
    pub fn reset(&mut self) {
        self.chunks.reset();
        self.feedback.reset();
    }

    /// The configuration.
    pub fn config(&self) -> &Config {
        &self.chunks.machine.config
    }

    /// The feedback.
    pub fn feedback(&self) -> &F {
        &self.feedback
    }

    /// The feedback, to change.
    pub fn feedback_mut(&mut self) -> &mut F {
        &mut self.feedback
    }

    /// Gives the feedback back.
    pub fn into_feedback(self) -> F {
        self.feedback
    }
}
