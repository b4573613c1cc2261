//! Where in the page an event stands.

use std::ops::ControlFlow;

use super::modes::AnyFeedback;
use crate::construct::{Ancestor, Ancestry, Implied, TreeBuilder, TreeSink};
use crate::tokenizer::{Event, Observer, Span};

/// The elements that are open once an event has been read, as a browser's parser has them.
///
/// A start tag's own element is the innermost, unless it can have no content. With
/// [`Modes::ByName`](super::Modes::ByName) nothing is tracked, and the context is empty.
///
/// These are the ancestors that a node has in the finished tree, but for what a stream cannot know:
/// a node that may not stand in a table is put before it, and a later misnested end tag can move
/// what has already passed.
///
/// ```
/// use nomhtml::{Event, Options, Parser};
///
/// let mut parser = Parser::new(Options { implied: true, ..Options::default() });
/// let mut seen = Vec::new();
/// parser.parse_in_context("<body><ul><li>one<li>two", |event, context| {
///     if matches!(event, Event::StartTag(_)) && context.contains("li") {
///         seen.push((context.depth(), context.implied().len()));
///     }
/// })?;
/// assert_eq!(seen, [(4, 0), (4, 1)]); // the second item closes the first
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    open: Option<Ancestry<'a>>,
    implied: &'a [Implied],
}

impl<'a> Context<'a> {
    /// The context of the latest event that `builder` has seen, which lies at `span`.
    #[inline(always)]
    pub(crate) fn of<Sink: TreeSink<Node: Sync>>(
        builder: &'a TreeBuilder<Sink>,
        span: Span,
    ) -> Self {
        Self { open: Some(builder.ancestry()), implied: builder.implied_by(span) }
    }

    #[inline(always)]
    pub(super) fn of_any(feedback: &'a AnyFeedback, event: &Event<'_>) -> Self {
        feedback.browser().map_or_else(Self::default, |builder| Self::of(builder, event.span()))
    }

    /// The open elements, from `html` inwards. Reverse it to start at the innermost.
    pub fn open(self) -> impl DoubleEndedIterator<Item = Ancestor<'a>> {
        self.open.into_iter().flatten()
    }

    /// The innermost open element.
    pub fn innermost(self) -> Option<Ancestor<'a>> {
        self.open?.innermost()
    }

    /// How many elements are open.
    pub fn depth(self) -> usize {
        self.open.map_or(0, Ancestry::depth)
    }

    /// Whether an element with this lower-case name is open, in any namespace. The time that it
    /// takes does not depend on the depth.
    pub fn contains(self, name: &str) -> bool {
        self.open.is_some_and(|open| open.contains(name))
    }

    /// The elements that the event opened or closed without being their tag, in order. They are
    /// kept only with [`Options::implied`](super::Options::implied).
    pub fn implied(self) -> &'a [Implied] {
        self.implied
    }
}

/// A closure that takes each event with its context.
pub(super) struct InContext<F>(pub F);

impl<F: FnMut(&Event<'_>, Context<'_>)> Observer<AnyFeedback> for InContext<F> {
    #[inline(always)]
    fn observe(&mut self, event: &Event<'_>, feedback: &AnyFeedback) -> ControlFlow<()> {
        self.0(event, Context::of_any(feedback, event));
        ControlFlow::Continue(())
    }
}
