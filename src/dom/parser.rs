//! From text to a [`Document`].

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::errors::ErrorLog;
use super::growth::out_of_memory;
use super::options::Options;
use super::sink::DomSink;
use super::strings::MAX_SOURCE;
use super::{Context, Document};
use crate::ErrorCode;
use crate::construct::TreeBuilder;
use crate::tokenizer::{ByteCap, Config, Event, LimitError, Limits, State, Syntax, Tokenizer};

impl Document {
    /// Parses a whole document. Any text is a document, so only a limit can make this fail.
    pub fn parse(html: &str) -> Result<Self, LimitError> {
        Self::parse_with(html, &Options::default())
    }

    /// Parses a fragment, as the `innerHTML` of the `context` element.
    ///
    /// ```
    /// let row = nomhtml::dom::Document::parse_fragment("<td>1<td>2", "tr")?;
    /// assert_eq!(row.to_string(), "<td>1</td><td>2</td>");
    /// # Ok::<(), nomhtml::LimitError>(())
    /// ```
    pub fn parse_fragment(html: &str, context: impl Into<Context>) -> Result<Self, LimitError> {
        Self::parse_with(html, &Options { context: Some(context.into()), ..Options::default() })
    }

    /// Parses a document or a fragment, as `options` say.
    pub fn parse_with(html: &str, options: &Options) -> Result<Self, LimitError> {
        Parser::with_room_for(html.len(), options).finish_with(html)
    }

    /// As [`parse_with`](Self::parse_with), but the document keeps `html` itself, and not a copy.
    pub fn parse_owned(html: String, options: &Options) -> Result<Self, LimitError> {
        let (mut parser, source) = (Parser::with_room_for(html.len(), options), Arc::new(html));
        let (allowed, excess) = parser.cap.admit_text(&source);
        parser.sink().begin_source(Arc::clone(&source));
        parser.tokenize(allowed, true, excess)?;
        parser.into_document()
    }
}

/// Builds a [`Document`] from text that arrives in chunks. Where they are cut makes no difference.
///
/// ```
/// let mut parser = nomhtml::dom::Parser::default();
/// parser.feed("<p>one &am")?;
/// parser.feed("p; two")?;
/// assert_eq!(parser.finish()?.root().text(), "one & two");
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
pub struct Parser {
    tokenizer: Tokenizer<TreeBuilder<DomSink>>,
    errors: Errors,
    cap: ByteCap,
    failure: Option<LimitError>,
}

impl Parser {
    /// A parser at the start of a document or fragment.
    pub fn new(options: &Options) -> Self {
        Self::with_room_for(0, options)
    }

    fn with_room_for(source_len: usize, options: &Options) -> Self {
        let Options { ref context, syntax, scripting, errors, limits, .. } = *options;
        let initial_state = context.as_ref().map_or(State::Data, |it| it.initial_state(scripting));
        let config = Config { errors, initial_state, limits, ..Config::default() };
        let max_bytes = limits.total_bytes.unwrap_or(u64::MAX).min(MAX_SOURCE as u64);
        let mut document = Document::with_room_for(source_len.min(max_bytes as usize));
        document.syntax = syntax;
        let sink = DomSink::new(document, options);
        let mut builder =
            TreeBuilder::with_sink(sink, context.clone(), scripting, limits).with_syntax(syntax);
        builder.has_whole_texts = syntax == Syntax::Html;
        Self {
            tokenizer: Tokenizer::new(config, builder),
            errors: Errors::default(),
            cap: ByteCap::new(&Limits { total_bytes: Some(max_bytes), ..limits }),
            failure: None,
        }
    }

    /// Reads the next chunk. After an error, every call returns that error.
    pub fn feed(&mut self, chunk: &str) -> Result<(), LimitError> {
        self.read(chunk, false)
    }

    /// Ends the input, and returns the document.
    pub fn finish(self) -> Result<Document, LimitError> {
        self.finish_with("")
    }

    fn finish_with(mut self, chunk: &str) -> Result<Document, LimitError> {
        self.read(chunk, true)?;
        self.into_document()
    }

    fn into_document(self) -> Result<Document, LimitError> {
        let mut document = self.tokenizer.into_feedback().into_sink().finish()?;
        document.errors = self.errors.log;
        Ok(document)
    }

    fn sink(&mut self) -> &mut DomSink {
        self.tokenizer.feedback_mut().sink_mut()
    }

    fn read(&mut self, chunk: &str, last: bool) -> Result<(), LimitError> {
        if self.failure.is_none() {
            let (allowed, excess) = self.cap.admit_text(chunk);
            let begun = self.sink().begin_chunk(allowed);
            self.failure = begun.and_then(|()| self.tokenize(allowed, last, excess)).err();
        }
        self.failure.map_or(Ok(()), Err)
    }

    /// Reads what the cap on bytes allows before it reports the `excess`, so that another limit met
    /// before it is the one reported, wherever the input is cut.
    fn tokenize(
        &mut self,
        text: &str,
        last: bool,
        excess: Option<LimitError>,
    ) -> Result<(), LimitError> {
        self.errors.source_len += text.len() as u64;
        let _never_breaks = self.tokenizer.run(text, last && excess.is_none(), &mut self.errors)?;
        self.errors.failure.or(excess).map_or(Ok(()), Err)
    }
}

impl fmt::Debug for Parser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").finish_non_exhaustive()
    }
}

impl Default for Parser {
    fn default() -> Self {
        Self::new(&Options::default())
    }
}

/// Keeps the parse errors. Tree construction has already seen every other event.
#[derive(Default)]
struct Errors {
    log: ErrorLog,
    source_len: u64,
    failure: Option<LimitError>,
}

impl Errors {
    #[inline(never)]
    fn keep(&mut self, code: ErrorCode, offset: u64) {
        if self.failure.is_none() && !self.log.add(code, offset, self.source_len) {
            self.failure = Some(out_of_memory(offset));
        }
    }
}

impl crate::tokenizer::Sink for Errors {
    #[inline(always)]
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()> {
        if let Event::Error(error) = event {
            self.keep(error.code, error.offset);
        }
        ControlFlow::Continue(())
    }
}
