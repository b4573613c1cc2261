//! The record of what tree construction repaired.

use std::fmt;

use super::arena::{Data, Link};
use super::{Document, Node, NodeId, RepairKind};
use crate::tokenizer::{Position, Span};

/// One place where the tree is not what the markup spells out. It displays as a short sentence.
///
/// ```
/// use nomhtml::dom::{Document, Options};
///
/// let options = Options { repairs: true, ..Options::default() };
/// let document = Document::parse_with("<!doctype html>\n<div><span></div>", &options)?;
/// let repair = &document.repairs()[0];
/// assert_eq!(repair.to_string(), "<span> is not closed");
/// assert_eq!((repair.position.line, repair.position.column), (2, 12));
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// What was done.
    pub kind: RepairKind,
    /// The name of the tag or element concerned; `""` for text and doctypes.
    pub name: String,
    /// The token that made the repair necessary. It is empty at the end of the input.
    pub span: Span,
    /// Where `span` starts.
    pub position: Position,
    /// The element that was left unclosed or split, or the table that content was moved out of.
    pub node: Option<NodeId>,
    /// The element that was made outside a table, though it was written inside.
    pub moved: Option<NodeId>,
}

/// How many different repairs the pieces of one text can take turns to need.
const REPAIRS_OF_ONE_TEXT: usize = 2;

impl Document {
    /// Keeps a repair, whose position is filled in by [`locate_repairs`](Self::locate_repairs).
    #[cold]
    pub(super) fn record_repair(
        &mut self,
        kind: RepairKind,
        name: &str,
        node: Option<NodeId>,
        span: Span,
    ) {
        // Comparing two empty strings can be slow, and there may be a call for each byte.
        let is_same = |earlier: &Repair| {
            (earlier.kind, earlier.span, earlier.node, earlier.moved) == (kind, span, node, None)
                && earlier.name.bytes().eq(name.bytes())
        };
        if !self.repairs.iter().rev().take(REPAIRS_OF_ONE_TEXT).any(is_same) {
            let (name, position) = (name.to_owned(), Position::default());
            self.repairs.push(Repair { kind, name, span, position, node, moved: None });
        }
    }

    /// Names the element that the latest repair put before a table.
    #[cold]
    pub(super) fn record_moved(&mut self, node: Link) {
        if let Data::Element(_) = self.arena[node].data
            && let Some(repair) = self.repairs.last_mut()
            && repair.kind == RepairKind::MovedOutOfTable
        {
            repair.moved = node.id();
        }
    }

    /// Keeps the repair of closing an element without its end tag.
    pub(super) fn record_implied_end(&mut self, kind: RepairKind, element: Link, span: Span) {
        let Some(element) = self.view(element).and_then(Node::as_element) else {
            return;
        };
        // A reopened formatting element is not a new fault: the original has been reported.
        if !element.data.is_copy {
            let (name, id) = (element.name().to_owned(), element.id());
            self.record_repair(kind, &name, Some(id), span);
        }
    }

    /// Gives each repair its position: for text, that of the first visible character.
    pub(super) fn locate_repairs(&mut self) {
        let mut repairs = std::mem::take(&mut self.repairs);
        for of_one_token in repairs.chunk_by_mut(|a, b| a.span == b.span) {
            let token = of_one_token[0].span;
            let visible = self.source()[token.range()].trim_ascii_start();
            let span = Span::new(token.end - visible.len() as u64, token.end);
            let position = self.position(span.start);
            for repair in of_one_token {
                (repair.span, repair.position) = (span, position);
            }
        }
        self.repairs = repairs;
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use RepairKind::*;
        let name = &self.name;
        match self.kind {
            MissingDoctype => write!(f, "there is no doctype, so the page is in quirks mode"),
            LegacyDoctype => write!(f, "the doctype is not <!DOCTYPE html>"),
            IgnoredDoctype => write!(f, "a doctype is ignored here"),
            IgnoredStartTag => write!(f, "<{name}> is ignored here"),
            IgnoredEndTag => write!(f, "stray </{name}> is ignored"),
            IgnoredText => write!(f, "characters are ignored here"),
            IgnoredSelfClosing => write!(f, "the slash does not close <{name}/>"),
            MisplacedStartTag => write!(f, "<{name}> does not belong here"),
            MissingStartTag => write!(f, "a start tag <{name}> is missing"),
            UnclosedElement => write!(f, "<{name}> is not closed"),
            MisnestedTag => write!(f, "<{name}> overlaps another element"),
            MovedOutOfTable if name.is_empty() => write!(f, "text is moved out of the table"),
            MovedOutOfTable => write!(f, "<{name}> is moved out of the table"),
            ContentAfterBody => write!(f, "content follows the end of the body"),
            OmittedStartTag => write!(f, "<{name}> is implied"),
            OmittedEndTag => write!(f, "</{name}> is implied"),
        }
    }
}
