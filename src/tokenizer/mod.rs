//! Runs the grammar over chunks of text.

mod attributes;
mod event;
mod feedback;
mod limits;
mod position;

use std::ops::ControlFlow;

pub use attributes::{Attribute, AttributeIter, Attributes};
pub use event::{
    CharRef, Comment, Doctype, EndTag, Event, Instruction, ParseError, StartTag, Text,
};
pub use feedback::{ByName, Feedback, State, name_key};
pub use limits::{Limit, LimitError, Limits};
pub use position::{Locator, Position, Span};

/// What a [`Tokenizer`] reports, and where it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// Whether references in text are converted (the default) or are events of their own. Those in
    /// attribute values are always converted.
    pub convert_charrefs: bool,
    /// Whether parse errors are events. Off by default.
    pub errors: bool,
    /// Whether events have a line and column. Off by default; they always have a span.
    pub positions: bool,
    /// The state in which the input starts.
    pub initial_state: State,
    /// The name of the element whose end tag leaves `initial_state`.
    pub last_start_tag: Option<String>,
    /// The tokenizer keeps `token_bytes` and `attributes`; the layers above it keep the rest.
    pub limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            convert_charrefs: true,
            errors: false,
            positions: false,
            initial_state: State::Data,
            last_start_tag: None,
            limits: Limits::default(),
        }
    }
}

/// Receives events.
pub trait Sink {
    /// Takes one event, and says whether the tokenizer should go on.
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()>;
}

/// The tokenizer.
pub struct Tokenizer<F = ByName> {
    config: Config,
    feedback: F,
}

#[allow(unused_variables, dead_code)]
impl<F: Feedback> Tokenizer<F> {
    /// A tokenizer at the start of a document.
    pub fn new(config: Config, feedback: F) -> Self {
        Self { config, feedback }
    }

    /// Reads the next chunk, and hands `each` the events that it completes.
    pub fn feed(&mut self, chunk: &str, each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        todo!()
    }

    /// Ends the document. Further input is ignored until [`reset`](Self::reset).
    pub fn close(&mut self, each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        todo!()
    }

    /// Reads the next chunk into `sink` and, if it is the `last`, ends the document. If the sink
    /// breaks, so does this; call it again with the same chunk to go on.
    pub fn run(
        &mut self,
        chunk: &str,
        last: bool,
        sink: &mut impl Sink,
    ) -> Result<ControlFlow<()>, LimitError> {
        todo!()
    }

    /// Moves to the next event that `chunk` completes. Call it with the same chunk until it returns
    /// `false`, and read each event with [`current`](Self::current).
    pub(crate) fn advance(&mut self, chunk: &str, last: bool) -> Result<bool, LimitError> {
        todo!()
    }

    /// The event that [`advance`](Self::advance) found in `chunk`.
    pub(crate) fn current<'a>(&'a self, chunk: &'a str) -> Event<'a> {
        todo!()
    }

    /// The next event of a document that is all in `input`. It borrows from `input` alone.
    pub(crate) fn next_in<'a>(&mut self, input: &'a str) -> Result<Option<Event<'a>>, LimitError> {
        todo!()
    }

    /// Starts a new document, keeping the configuration and the buffers.
    pub fn reset(&mut self) {
        todo!()
    }

    /// How many bytes the grammar has been run over. It grows linearly with the input.
    pub fn work(&self) -> u64 {
        todo!()
    }

    /// How many bytes of input are held back because their token is unfinished.
    pub fn buffered(&self) -> usize {
        todo!()
    }

    /// Scans without vector instructions from now on, so that a test can compare the two.
    pub fn use_portable_scanner(&mut self) {
        todo!()
    }

    /// The configuration.
    pub fn config(&self) -> &Config {
        &self.config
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
