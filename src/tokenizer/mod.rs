//! Runs the grammar over chunks of text.

mod attributes;
mod chunks;
mod decode;
mod duplicates;
mod errors;
mod event;
mod feedback;
#[cfg(feature = "serde")]
mod json;
mod limits;
mod machine;
mod position;
#[cfg(feature = "probes")]
#[doc(hidden)]
pub mod probes;
mod token;

use std::ops::ControlFlow;

pub(crate) use attributes::AttributeBuffer;
pub use attributes::{Attribute, AttributeIter, Attributes};
pub use event::{
    CharRef, Comment, Doctype, EndTag, Event, Instruction, ParseError, StartTag, Text,
};
pub use feedback::{ByName, Feedback, State, Syntax, name_key};
pub(crate) use limits::ByteCap;
pub use limits::{Limit, LimitError, Limits};
pub use position::{Locator, Position, Span};

use chunks::{Chunk, Chunks};
use errors::{Silent, Strict};
use machine::{Halt, Output};
use token::{Copying, Kind, Lender, Token};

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

/// A closure as a sink that never breaks.
pub(crate) struct ForEach<F>(pub F);

impl<F: FnMut(&Event<'_>)> Sink for ForEach<F> {
    #[inline(always)]
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()> {
        self.0(event);
        ControlFlow::Continue(())
    }
}

/// Passes events to a sink.
struct Push<'a, S>(&'a mut S);

impl<S: Sink> Output for Push<'_, S> {
    #[inline(always)]
    fn take(&mut self, _: Token, event: Option<&Event<'_>>) -> Result<(), Halt> {
        match event {
            Some(event) if self.0.event(event).is_break() => Err(Halt::Paused),
            _ => Ok(()),
        }
    }
}

/// Keeps one token, and pauses.
impl Output for Token {
    #[inline(always)]
    fn take(&mut self, token: Token, _: Option<&Event<'_>>) -> Result<(), Halt> {
        (self.start, self.end) = (token.start, token.end);
        // Copying the whole of a `Kind` would wait for the small stores that built it.
        match token.kind {
            Kind::StartTag { name, self_closing } => {
                self.kind = Kind::StartTag { name, self_closing }
            }
            Kind::EndTag { name } => self.kind = Kind::EndTag { name },
            Kind::Text { state, data } => self.kind = Kind::Text { state, data },
            rare => self.kind = rare,
        }
        Err(Halt::Paused)
    }
}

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
pub struct Tokenizer<F = ByName> {
    chunks: Chunks,
    feedback: F,
    /// Whether errors or positions are on. Both are added between the machine and the caller.
    is_detailed: bool,
    /// The token that `advance` found last, with its position.
    token: Token,
    position: Option<Position>,
    /// An error in that token, which is the current event instead of it.
    error: Option<ParseError>,
}

impl<F: Feedback> Tokenizer<F> {
    /// A tokenizer at the start of a document.
    #[inline]
    pub fn new(config: Config, feedback: F) -> Self {
        Self {
            is_detailed: config.errors || config.positions,
            chunks: Chunks::new(config),
            feedback,
            token: Token::default(),
            position: None,
            error: None,
        }
    }

    /// Reads the next chunk, and hands `each` the events that it completes.
    #[inline]
    pub fn feed(&mut self, chunk: &str, each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        self.run(chunk, false, &mut ForEach(each)).map(drop)
    }

    /// Ends the document. Further input is ignored until [`reset`](Self::reset).
    pub fn close(&mut self, mut each: impl FnMut(&Event<'_>)) -> Result<(), LimitError> {
        // Little is left to read, so this does without a copy of the loop made for `each`.
        self.pull_into("", true, &mut ForEach(&mut each)).map(drop)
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
            Ok(ControlFlow::Continue(()))
        } else if self.is_detailed {
            self.pull_into(chunk, last, sink)
        } else {
            self.push_into(Chunk { text: chunk, last }, sink)
        }
    }

    /// Puts `chunk` aside if it is too small to be worth reading yet, and says whether it did.
    #[inline(always)]
    pub(crate) fn defer(&mut self, chunk: &str) -> bool {
        self.chunks.defer(chunk)
    }

    #[inline(never)]
    fn push_into(
        &mut self,
        chunk: Chunk<'_>,
        sink: &mut impl Sink,
    ) -> Result<ControlFlow<()>, LimitError> {
        self.chunks.run::<Silent>(chunk, &mut self.feedback, &mut Push(sink))
    }

    #[inline(never)]
    fn pull_into(
        &mut self,
        chunk: &str,
        last: bool,
        sink: &mut impl Sink,
    ) -> Result<ControlFlow<()>, LimitError> {
        while self.advance_in_detail(chunk, last)? {
            if sink.event(&self.current(chunk)).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Moves to the next event that `chunk` completes. Call it with the same chunk until it returns
    /// `false`, and read each event with [`current`](Self::current).
    #[inline(always)]
    pub(crate) fn advance(&mut self, chunk: &str, last: bool) -> Result<bool, LimitError> {
        if self.is_detailed {
            return self.advance_in_detail(chunk, last);
        }
        while self.next_token::<Silent>(chunk, last)? {
            if !matches!(self.token.kind, Kind::Dropped) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// As `advance`, with each token's errors before it.
    #[inline(never)]
    fn advance_in_detail(&mut self, chunk: &str, last: bool) -> Result<bool, LimitError> {
        let mut is_token_due = self.error.take().is_some();
        loop {
            if is_token_due {
                if let Some((offset, code)) = self.chunks.machine.errors.next_due() {
                    let position = self.chunks.locate(chunk, offset);
                    let positions_are_on = self.config().positions;
                    self.error = Some(ParseError { code, offset, position, positions_are_on });
                    return Ok(true);
                }
                if !matches!(self.token.kind, Kind::Dropped) {
                    return Ok(true);
                }
            }
            is_token_due = if self.config().errors {
                self.next_token::<Strict>(chunk, last)?
            } else {
                self.next_token::<Silent>(chunk, last)?
            };
            if !is_token_due {
                return Ok(false);
            }
            if self.config().positions {
                let offset = self.chunks.machine.base + self.token.start as u64;
                self.position = Some(self.chunks.locate(chunk, offset));
            }
        }
    }

    #[inline(never)]
    fn next_token<D: errors::Diagnosis>(
        &mut self,
        text: &str,
        last: bool,
    ) -> Result<bool, LimitError> {
        let chunk = Chunk { text, last };
        Ok(self.chunks.run::<D>(chunk, &mut self.feedback, &mut self.token)?.is_break())
    }

    /// The event that [`advance`](Self::advance) found in `chunk`.
    #[inline(always)]
    pub(crate) fn current<'a>(&'a self, chunk: &'a str) -> Event<'a> {
        self.event(self.chunks.text(chunk), &self.chunks.machine.store)
    }

    /// As [`current`](Self::current), for a document that is all in `input`. The event borrows from
    /// `input` alone.
    #[inline(always)]
    pub(crate) fn current_in<'a>(&self, input: &'a str) -> Event<'a> {
        self.event(input, Copying(&self.chunks.machine.store))
    }

    #[inline(always)]
    fn event<'a>(&self, text: &'a str, store: impl Lender<'a>) -> Event<'a> {
        if let Some(error) = self.error {
            return Event::Error(error);
        }
        let view = self.chunks.machine.view(text, self.token, self.position, store);
        view.event(
            &self.token.kind,
            |event| event,
            || unreachable!("`advance` passes over dropped tokens"),
        )
    }

    /// Starts a new document, keeping the configuration and the buffers.
    pub fn reset(&mut self) {
        self.chunks.reset();
        self.feedback.reset();
        self.error = None;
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
