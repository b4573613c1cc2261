//! The state of tree construction, and the tokens' way into it.

use std::mem::take;

use super::content::Content;
use super::formatting::ActiveFormatting;
use super::implied::ImpliedLog;
use super::list::Id;
use super::mode::{Mode, PendingTableText};
use super::open::OpenElements;
use super::situation::Situation;
use super::token::{CommentLike, Token};
use super::{Context, NewElement, NoNodes, Place, QuirksMode, RepairKind, Tag, TreeSink};
use crate::tokenizer::{
    Comment, Doctype, EndTag, Feedback, Instruction, Limit, LimitError, Limits, Span, StartTag,
    State, Syntax, Text,
};

/// The [`Feedback`] of a browser: tree construction that builds no nodes. Its memory follows the
/// open elements, not the document.
///
/// ```
/// use nomhtml::construct::Browser;
/// use nomhtml::tokenizer::{Config, Tokenizer};
/// use nomhtml::{Event, Limits};
///
/// // In SVG, `<style>` does not start raw text.
/// let mut tokenizer = Tokenizer::new(Config::default(), Browser::new(false, Limits::default()));
/// let mut tags = 0;
/// tokenizer.feed("<svg><style><b>", |event| tags += u32::from(matches!(event, Event::StartTag(_))))?;
/// assert_eq!(tags, 3);
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
pub type Browser = TreeBuilder<NoNodes>;

impl Browser {
    /// The feedback for a whole document. It keeps the limits on open elements and nodes.
    #[inline(always)]
    pub fn new(scripting: bool, limits: Limits) -> Self {
        Self::for_document(NoNodes::default(), scripting, limits)
    }
}

impl Default for Browser {
    fn default() -> Self {
        Self::new(false, Limits::default())
    }
}

/// Tree construction. As a tokenizer's [`Feedback`], it turns tokens into calls on a [`TreeSink`].
#[derive(Clone, Debug)]
pub struct TreeBuilder<Sink: TreeSink> {
    pub(super) sink: Sink,
    pub(super) mode: Mode,
    pub(super) original_mode: Mode,
    pub(super) template_modes: Vec<Mode>,
    pub(super) open: OpenElements<Sink::Node>,
    pub(super) formatting: ActiveFormatting<Sink::Node>,
    pub(super) head: Option<Sink::Node>,
    /// The form element pointer: where on the stack the form was put, if anywhere. It is still
    /// open if the topmost form is there, because no other is created outside a template.
    pub(super) form: Option<Id>,
    pub(super) table_text: PendingTableText,
    pub(super) scripting: bool,
    pub(super) syntax: Syntax,
    /// Whether the start tag being processed opened an element that its `/>` is to close.
    pub(super) closes_itself: bool,
    pub(super) frameset_ok: bool,
    pub(super) foster_parenting: bool,
    pub(super) quirks_mode: QuirksMode,
    /// Whether a line feed is dropped if it is the next token, as after `<pre>`.
    pub(super) ignores_line_feed: bool,
    /// Whether each run of text comes as one token, unless it is very long.
    pub(crate) has_whole_texts: bool,
    /// How the tokenizer is to go on after the start tag being processed.
    pub(super) tokenizer_state: State,
    pub(super) implied: Option<Box<ImpliedLog>>,
    /// Where the token being processed lies. A shortcut notes it only if the sink builds nodes.
    pub(super) span: Span,
    /// In raw text, where its start tag lies, if the sink builds nodes.
    pub(super) latest_start_tag: Span,
    context: Option<Context>,
    /// The tag of the context, if that is an HTML element.
    pub(super) context_tag: Tag,
    pub(super) limits: Limits,
    /// A number of nodes that is known to be within the limit.
    allowed_nodes: u64,
}

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Builds a document in `sink` or, given a `context`, a fragment. A fragment's nodes go into an
    /// `html` element, and its tokenizer has to start in [`Context::initial_state`].
    #[inline(always)]
    pub fn with_sink(
        sink: Sink,
        context: Option<Context>,
        scripting: bool,
        limits: Limits,
    ) -> Self {
        let mut builder = Self::for_document(sink, scripting, limits);
        builder.context_tag = context.as_ref().map_or(Tag::Other, Context::html_tag);
        builder.context = context;
        builder.enter_context();
        builder
    }

    #[inline(always)]
    fn for_document(sink: Sink, scripting: bool, limits: Limits) -> Self {
        Self {
            sink,
            mode: Mode::Initial,
            original_mode: Mode::Initial,
            template_modes: Vec::new(),
            open: OpenElements::new(),
            formatting: ActiveFormatting::new(),
            head: None,
            form: None,
            table_text: PendingTableText::default(),
            scripting,
            syntax: Syntax::Html,
            closes_itself: false,
            frameset_ok: true,
            foster_parenting: false,
            quirks_mode: QuirksMode::NoQuirks,
            ignores_line_feed: false,
            has_whole_texts: false,
            tokenizer_state: State::Data,
            implied: None,
            span: Span::default(),
            latest_start_tag: Span::default(),
            context_tag: Tag::Other,
            context: None,
            limits,
            allowed_nodes: 0,
        }
    }

    /// Reads the document in this syntax. The default is HTML.
    #[inline(always)]
    #[must_use]
    pub fn with_syntax(mut self, syntax: Syntax) -> Self {
        self.syntax = syntax;
        self
    }

    /// Spec: `#html-fragment-parsing-algorithm`.
    fn enter_context(&mut self) {
        let Some(context) = &self.context else {
            return;
        };
        self.quirks_mode = context.quirks_mode;
        self.sink.set_quirks_mode(context.quirks_mode);
        self.form = (context.in_form || self.context_tag == Tag::Form).then_some(Id::NONE);
        let tag = Tag::from_name(&context.name);
        let content = Content::of(context.namespace, tag, || context.encoding.as_deref());
        // The root stands in for the context as the adjusted current node.
        let root = self.insert_root(NewElement::implied(Tag::Html));
        self.open[root].content = content;
        if self.context_tag == Tag::Template {
            self.template_modes.push(Mode::InTemplate);
        }
        self.reset_insertion_mode();
    }

    pub(super) fn insert_root(&mut self, html: NewElement<'_>) -> Id {
        let node = self.sink.insert_element(Place::Inside(self.sink.document()), html, self.span);
        self.open.push(node, Tag::Html, "")
    }

    pub(super) fn is_fragment(&self) -> bool {
        self.context.is_some()
    }

    /// The sink.
    pub fn sink(&self) -> &Sink {
        &self.sink
    }

    /// The sink, to change.
    pub fn sink_mut(&mut self) -> &mut Sink {
        &mut self.sink
    }

    /// Gives the sink back.
    pub fn into_sink(self) -> Sink {
        self.sink
    }

    /// The nodes created and the steps taken in searching the open and formatting elements. Unless
    /// formatting elements multiply, it grows linearly with the input.
    #[cfg(feature = "probes")]
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.sink.node_count() + self.open.work + self.formatting.work
    }

    #[inline(always)]
    pub(super) fn repair(&mut self, kind: RepairKind, name: &str) {
        self.sink.repair(kind, name, None, self.span);
    }

    #[inline(always)]
    fn begin_token(&mut self, span: Span) {
        if Sink::BUILDS_NODES {
            self.span = span;
        }
    }

    /// Processes any token but text by the rules.
    #[inline(never)]
    fn markup(&mut self, token: Token<'_>, span: Span) -> Result<(), LimitError> {
        self.leave_shortcuts();
        self.span = span;
        self.ignores_line_feed = false;
        self.dispatch(token);
        self.resume_shortcuts();
        self.check_limits(span)
    }

    #[inline(never)]
    fn rarer_end_tag(&mut self, name: &str, key: u64, span: Span) -> Result<(), LimitError> {
        if self.rarer_end_tag_shortcut(name) {
            return Ok(());
        }
        self.markup(Token::End(Tag::from_key(key, name), name), span)
    }

    #[inline(never)]
    fn rarer_start_tag(&mut self, token: &StartTag<'_>, key: u64) -> Result<State, LimitError> {
        let tag = Tag::from_key(key, &token.name);
        if self.rarer_start_tag_shortcut(tag, token, key) {
            return self.check_sink().map(|()| State::Data);
        }
        if let Some(state) = self.outline_start_tag_shortcut(tag, token, key) {
            return self.check_limits(token.span).map(|()| state);
        }
        self.markup(Token::Start(tag, token), token.span)?;
        let state = take(&mut self.tokenizer_state);
        if take(&mut self.closes_itself) {
            self.markup(Token::End(tag, &token.name), token.span)?;
            return Ok(State::Data);
        }
        Ok(state)
    }

    /// Processes text by the rules, as the tokens that the insertion modes tell apart.
    #[inline(never)]
    fn characters(&mut self, mut text: &str, has_nul: bool, span: Span) -> Result<(), LimitError> {
        if !has_nul && self.outline_text_shortcut(text) {
            return self.check_limits(span);
        }
        self.leave_shortcuts();
        self.span = span;
        if take(&mut self.ignores_line_feed) {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        while let Some((before, after)) = has_nul.then(|| text.split_once('\0')).flatten() {
            self.dispatch_text(before);
            self.dispatch(Token::Null);
            text = after;
        }
        self.dispatch_text(text);
        self.resume_shortcuts();
        self.check_limits(span)
    }

    #[inline(always)]
    fn dispatch_text(&mut self, text: &str) {
        let rest = if self.mode.tells_space_apart() { text.trim_ascii_start() } else { text };
        if rest.len() < text.len() {
            self.dispatch(Token::Space(&text[..text.len() - rest.len()]));
        }
        if !rest.is_empty() {
            self.dispatch(Token::Characters(rest));
        }
    }

    #[inline(always)]
    fn check_limits(&mut self, span: Span) -> Result<(), LimitError> {
        let too_deep = self.open.peak_len() > self.limits.open_elements;
        if too_deep || self.sink.node_count() > self.allowed_nodes {
            self.check_limits_exactly(span)?;
        }
        self.check_sink()
    }

    #[inline(always)]
    fn check_sink(&self) -> Result<(), LimitError> {
        let Some(failure) = self.sink.failure() else { return Ok(()) };
        std::hint::cold_path();
        Err(*failure)
    }

    #[cold]
    fn check_limits_exactly(&mut self, span: Span) -> Result<(), LimitError> {
        let offset = span.start;
        if self.open.peak_len() > self.limits.open_elements {
            let max = self.limits.open_elements as u64;
            return Err(LimitError { limit: Limit::OpenElements, max, offset });
        }
        self.allowed_nodes = check_node_limit(&self.limits, self.sink.node_count(), span)?;
        Ok(())
    }
}

/// How many nodes are allowed for so many bytes of input.
pub(crate) fn most_nodes(limits: &Limits, bytes: u64) -> u64 {
    limits.nodes.saturating_add(limits.nodes_per_byte.saturating_mul(bytes))
}

/// How many nodes are allowed once the token at `span` has been read, if `count` is not more.
pub(crate) fn check_node_limit(limits: &Limits, count: u64, span: Span) -> Result<u64, LimitError> {
    let max = most_nodes(limits, span.end);
    if count > max {
        return Err(LimitError { limit: Limit::Nodes, max, offset: span.start });
    }
    Ok(max)
}

impl<Sink: TreeSink> Feedback for TreeBuilder<Sink> {
    #[inline(always)]
    fn start_tag(&mut self, token: &StartTag<'_>, key: u64) -> Result<State, LimitError> {
        self.begin_token(token.span);
        match self.start_tag_shortcut(token, key) {
            Some(state) => self.check_sink().map(|()| state),
            None => self.rarer_start_tag(&token.lent(), key),
        }
    }

    #[inline(always)]
    fn end_tag(&mut self, token: &EndTag<'_>, key: u64) -> Result<(), LimitError> {
        self.begin_token(token.span);
        if self.end_tag_shortcut(key) {
            return Ok(());
        }
        self.rarer_end_tag(&token.name, key, token.span)
    }

    #[inline(always)]
    fn text(&mut self, text: &Text<'_>, has_nul: bool) -> Result<(), LimitError> {
        self.begin_token(text.span);
        if !has_nul && self.text_shortcut(&text.data) {
            return self.check_sink();
        }
        self.characters(&text.data, has_nul, text.span)
    }

    fn comment(&mut self, comment: &Comment<'_>) -> Result<(), LimitError> {
        self.begin_token(comment.span);
        if self.comment_shortcut(comment) {
            return self.check_sink();
        }
        self.markup(Token::Comment(CommentLike::Comment(comment)), comment.span)
    }

    fn doctype(&mut self, doctype: &Doctype<'_>) -> Result<(), LimitError> {
        self.begin_token(doctype.span);
        if self.doctype_shortcut(doctype) {
            return self.check_limits(doctype.span);
        }
        self.markup(Token::Doctype(doctype), doctype.span)
    }

    fn instruction(&mut self, instruction: &Instruction<'_>) -> Result<(), LimitError> {
        self.markup(Token::Comment(CommentLike::Instruction(instruction)), instruction.span)
    }

    fn end_of_file(&mut self, length: u64) -> Result<(), LimitError> {
        if self.end_of_file_shortcut(Span::new(length, length)) {
            return self.check_sink();
        }
        self.leave_shortcuts();
        let raw_text = (self.open.current().node, self.latest_start_tag);
        self.sink.end_input(self.span, (self.mode == Mode::Text).then_some(raw_text));
        self.span = Span::new(length, length);
        self.dispatch(Token::Eof);
        self.check_limits(self.span)
    }

    #[inline]
    fn allows_cdata(&self) -> bool {
        let is_foreign = match self.open.nest.elements().last() {
            Some(level) => level.situation.has_any(Situation::IN_SVG),
            None => self.open.current().content != Content::Html,
        };
        is_foreign || self.syntax == Syntax::Xhtml
    }

    fn reset(&mut self) {
        self.sink.reset();
        self.mode = Mode::Initial;
        self.template_modes.clear();
        self.open.clear();
        self.formatting.clear();
        (self.head, self.form) = (None, None);
        self.table_text = PendingTableText::default();
        (self.frameset_ok, self.ignores_line_feed) = (true, false);
        self.quirks_mode = QuirksMode::NoQuirks;
        (self.tokenizer_state, self.closes_itself) = (State::Data, false);
        self.span = Span::default();
        self.allowed_nodes = 0;
        self.keep_implied(self.implied.is_some());
        self.enter_context();
    }
}
