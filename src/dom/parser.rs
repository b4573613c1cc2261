//! From text to a [`Document`].

use super::sink::DomSink;
use super::strings::MAX_SOURCE;
use super::{Context, Document};
use crate::construct::TreeBuilder;
use crate::tokenizer::{
    Config, Event, Limit, LimitError, Limits, ParseError, State, Syntax, Tokenizer,
};

/// How to parse a [`Document`]. Everything is off by default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Parse a fragment, as the `innerHTML` of this element.
    pub context: Option<Context>,
    /// Whether the text is HTML or XHTML.
    pub syntax: Syntax,
    /// Parse as a browser that runs scripts, for which the inside of `<noscript>` is text. No
    /// script is ever run.
    pub scripting: bool,
    /// Keep where each node lies: [`Node::span`](super::Node::span).
    pub spans: bool,
    /// Keep the repairs that faulty markup needed: [`Document::repairs`].
    pub repairs: bool,
    /// With `repairs`, also keep the optional tags that were left out.
    pub omitted_tags: bool,
    /// Keep the tokenizer's parse errors: [`Document::errors`].
    pub errors: bool,
    /// Bounds on the cost. A document holds at most 1 GiB of text, whatever `total_bytes` says.
    pub limits: Limits,
}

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
        Parser::with_room_for(html.len().min(MAX_SOURCE), options).finish_with(html)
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
    errors: Vec<ParseError>,
    max_bytes: usize,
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
        let sink = DomSink::new(Document::with_room_for(source_len), options);
        let mut builder =
            TreeBuilder::with_sink(sink, context.clone(), scripting, limits).with_syntax(syntax);
        builder.has_whole_texts = syntax == Syntax::Html;
        Self {
            tokenizer: Tokenizer::new(config, builder),
            errors: Vec::new(),
            max_bytes: limits.total_bytes.unwrap_or(u64::MAX).min(MAX_SOURCE as u64) as usize,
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
        let mut document = self.tokenizer.into_feedback().into_sink().finish()?;
        document.errors = self.errors;
        Ok(document)
    }

    fn read(&mut self, chunk: &str, last: bool) -> Result<(), LimitError> {
        if self.failure.is_none() {
            self.failure = self.read_within_limit(chunk, last).err();
        }
        self.failure.map_or(Ok(()), Err)
    }

    /// Reads as much as the limit on bytes allows, so that another limit met before it is the one
    /// reported, wherever the input is cut.
    fn read_within_limit(&mut self, chunk: &str, last: bool) -> Result<(), LimitError> {
        let sink = self.tokenizer.feedback_mut().sink_mut();
        let room = self.max_bytes - sink.source_len();
        let allowed = &chunk[..chunk.floor_char_boundary(room)];
        let fits = allowed.len() == chunk.len();

        sink.begin_chunk(allowed);
        let _never_breaks =
            self.tokenizer.run(allowed, last && fits, &mut Errors(&mut self.errors))?;
        if !fits {
            let max = self.max_bytes as u64;
            return Err(LimitError { limit: Limit::TotalBytes, max, offset: max });
        }
        Ok(())
    }
}

impl Default for Parser {
    fn default() -> Self {
        Self::new(&Options::default())
    }
}

/// Keeps the parse errors. Tree construction has already seen every other event.
struct Errors<'a>(&'a mut Vec<ParseError>);

impl crate::tokenizer::Sink for Errors<'_> {
    #[inline(always)]
    fn event(&mut self, event: &Event<'_>) -> std::ops::ControlFlow<()> {
        if let Event::Error(error) = event {
            self.0.push(*error);
        }
        std::ops::ControlFlow::Continue(())
    }
}
