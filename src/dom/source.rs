//! Where in the source each node came from.

use std::sync::OnceLock;

use super::arena::Link;
use super::{Document, Element, Node};
use crate::ErrorCode;
use crate::tokenizer::{Locator, ParseError, Position, Span};

/// The distance, in bytes, between the places whose line and column are remembered.
const CHECKPOINT_DISTANCE: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct SourceMap {
    /// By node. Empty unless spans were asked for; a node made after parsing is past its end.
    pub origins: Vec<Origin>,
    checkpoints: OnceLock<Vec<Locator>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    whole: [u32; 2],
    start_tag: [u32; 2],
}

impl SourceMap {
    /// Notes where the newest node lies, and the start tag that it was made from, if any.
    pub fn record(&mut self, node: Link, whole: Span, start_tag: Option<Span>) {
        let narrow = |span: Span| [span.start as u32, span.end as u32];
        let start_tag = narrow(start_tag.unwrap_or_default());
        // The nodes skipped are the root and the contents of templates.
        self.origins.resize(node.index(), Origin::default());
        self.origins.push(Origin { whole: narrow(whole), start_tag });
    }

    /// Notes that the newest node, `copy`, comes from where `original` does.
    pub fn record_copy(&mut self, copy: Link, original: Link) {
        if let Some(whole) = self.whole(original) {
            self.record(copy, whole, self.start_tag(original));
        }
    }

    /// Notes that `node` reaches at least to `end`.
    pub fn extend(&mut self, node: Link, end: u64) {
        if let Some(Origin { whole: [_, old_end], .. }) = self.origins.get_mut(node.index()) {
            *old_end = (end as u32).max(*old_end);
        }
    }

    fn whole(&self, node: Link) -> Option<Span> {
        let [start, end] = self.origins.get(node.index())?.whole;
        Some(Span::new(start.into(), end.into()))
    }

    pub fn start_tag(&self, node: Link) -> Option<Span> {
        let [start, end] = self.origins.get(node.index())?.start_tag;
        (start < end).then(|| Span::new(start.into(), end.into()))
    }
}

impl Document {
    /// The tokenizer's parse errors, if [`Options::errors`](super::Options::errors) was on.
    pub fn errors(&self) -> &[ParseError] {
        let locate = |(code, offset)| ParseError {
            code,
            offset,
            position: self.position(offset),
            positions_are_on: false,
        };
        self.errors.located.get_or_init(|| self.errors.iter().map(locate).collect())
    }

    /// The codes and offsets of the [`errors`](Self::errors), without the memory for a list of them.
    pub fn error_offsets(&self) -> impl Iterator<Item = (ErrorCode, u64)> {
        self.errors.iter()
    }

    /// The text that was parsed, to which all spans and offsets refer.
    #[inline]
    pub fn source(&self) -> &str {
        self.strings.source.as_str()
    }

    /// The line and column at a byte offset of the [`source`](Self::source). The first call reads
    /// the whole source; each later one takes constant time.
    pub fn position(&self, offset: u64) -> Position {
        let text = self.source();
        let offset = text.floor_char_boundary(usize::try_from(offset).unwrap_or(usize::MAX));
        // A missing doctype is often the only repair, and no reason to read the whole source.
        if offset < CHECKPOINT_DISTANCE {
            return Locator::default().advance(&text[..offset]);
        }
        let start_of = |checkpoint| text.floor_char_boundary(checkpoint * CHECKPOINT_DISTANCE);

        let checkpoints = self.source_map.checkpoints.get_or_init(|| {
            let mut locator = Locator::default();
            let locate = |checkpoint| {
                let here = locator.clone();
                locator.advance(&text[start_of(checkpoint)..start_of(checkpoint + 1)]);
                here
            };
            (0..=text.len() / CHECKPOINT_DISTANCE).map(locate).collect()
        });
        let checkpoint = offset / CHECKPOINT_DISTANCE;
        checkpoints[checkpoint].clone().advance(&text[start_of(checkpoint)..offset])
    }
}

impl Node<'_> {
    /// Where the node lies in the source, if [`Options::spans`](super::Options::spans) was on.
    ///
    /// An element reaches from its start tag to its end tag, or to the token that closed it; `html`
    /// and `body` stay open to the end of the input. A text node covers the runs of text that it
    /// was taken from. The root, the contents of a template and nodes made after parsing have no
    /// span.
    pub fn span(self) -> Option<Span> {
        use super::NodeKind::{Document, Fragment};
        let whole = self.document.source_map.whole(self.link());
        whole.filter(|_| !matches!(self.kind(), Document | Fragment))
    }

    /// The line and column at which the [`span`](Self::span) starts.
    pub fn position(self) -> Option<Position> {
        Some(self.document.position(self.span()?.start))
    }
}

impl Element<'_> {
    /// Where the start tag lies, if [`Options::spans`](super::Options::spans) was on. An implied
    /// element has none, and a formatting element that was reopened has that of the original.
    pub fn start_tag_span(self) -> Option<Span> {
        self.node.document.source_map.start_tag(self.node.link())
    }
}
