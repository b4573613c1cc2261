//! What tree construction builds on.

use super::{Namespace, QuirksMode, RepairKind, Tag};
use crate::tokenizer::{Attributes, Comment, Doctype, Instruction, LimitError, Span};

/// Where a node goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place<N> {
    /// After the last child of this node.
    Inside(N),
    /// Just before this node, which is a table that may not hold the new one.
    Before(N),
}

/// An element to create.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NewElement<'a> {
    /// The namespace.
    pub namespace: Namespace,
    /// The name, if it is well known.
    pub tag: Tag,
    /// The name, in lower case. [`Namespace::adjust_element_name`] gives SVG's spelling.
    pub name: &'a str,
    /// The attributes, with names in lower case; `None` if the element is implied.
    /// [`Namespace::adjust_attribute_name`] gives the spellings of SVG and MathML.
    pub attributes: Option<&'a Attributes<'a>>,
}

/// Receives the operations of tree construction. It is never asked about the tree, so it need not
/// keep one. Each `span` is that of the token being processed.
#[allow(unused_variables)]
pub trait TreeSink {
    /// Names a node. The default value is never passed back.
    type Node: Copy + Default;

    /// If not, no text is held back for the sink, and the places and spans it gets mean nothing.
    const BUILDS_NODES: bool = true;

    /// The document node.
    fn document(&self) -> Self::Node;

    /// How many nodes have been created, for [`Limits::nodes`](crate::Limits::nodes).
    fn node_count(&self) -> u64;

    /// Creates an element at `place`, and returns the node that takes its children: the element
    /// itself or, for an HTML `template`, its contents.
    fn insert_element(
        &mut self,
        place: Place<Self::Node>,
        element: NewElement<'_>,
        span: Span,
    ) -> Self::Node;

    /// Creates a formatting element with the name and attributes of another, and no parent.
    fn clone_element(&mut self, element: Self::Node, span: Span) -> Self::Node;

    /// Adds text at `place`, joining it to a text node that is just before.
    #[inline]
    fn insert_text(&mut self, place: Place<Self::Node>, text: &str, span: Span) {}

    /// Creates a comment at `place`.
    fn insert_comment(&mut self, place: Place<Self::Node>, comment: &Comment<'_>) {}

    /// Creates a processing instruction at `place`.
    fn insert_instruction(&mut self, place: Place<Self::Node>, instruction: &Instruction<'_>) {}

    /// Appends a doctype to the document.
    fn append_doctype(&mut self, doctype: &Doctype<'_>) {}

    /// Sets the document's mode.
    fn set_quirks_mode(&mut self, mode: QuirksMode) {}

    /// Gives the `html` or `body` element those of `attributes` that it lacks.
    fn add_missing_attributes(&mut self, element: Self::Node, attributes: &Attributes<'_>) {}

    /// Takes `node` from its parent, if any, and puts it at `place`.
    fn move_node(&mut self, place: Place<Self::Node>, node: Self::Node) {}

    /// Moves all children of `from` into `to`, which has none.
    fn move_children(&mut self, from: Self::Node, to: Self::Node) {}

    /// Learns that misnested formatting is about to end an `option` and move a block out of it. A
    /// `<selectedcontent>` shows the option as it is now.
    fn split_option(&mut self, option: Self::Node, span: Span) {}

    /// Takes `node` from its parent.
    fn detach(&mut self, node: Self::Node) {}

    /// Learns that `element` is no longer open. Without a `repair` the token belongs to the
    /// element: it is its end tag, or the start tag of an element that needs none.
    #[inline]
    fn close(&mut self, element: Self::Node, repair: Option<RepairKind>, span: Span) {}

    /// Learns of any other repair. `name` is that of the tag concerned, or `""`; [`RepairKind`]
    /// says what `node` is.
    #[inline]
    fn repair(&mut self, kind: RepairKind, name: &str, node: Option<Self::Node>, span: Span) {}

    /// Learns that the input ends, after the token at `last_token`. If it ends in the raw text of
    /// an element, `raw_text` is that element and its start tag.
    fn end_input(&mut self, last_token: Span, raw_text: Option<(Self::Node, Span)>) {}

    /// What went wrong in the sink, if anything. It ends the parse after the current token.
    #[inline(always)]
    fn failure(&self) -> Option<&LimitError> {
        None
    }

    /// Forgets the document.
    fn reset(&mut self);
}

/// The sink that builds nothing, for when only the tokenizer's modes are wanted. It counts
/// elements, so that formatting elements that multiply still meet the limit on nodes.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoNodes {
    elements: u64,
}

impl TreeSink for NoNodes {
    type Node = ();

    const BUILDS_NODES: bool = false;

    #[inline]
    fn document(&self) {}

    #[inline]
    fn node_count(&self) -> u64 {
        self.elements
    }

    #[inline]
    fn insert_element(&mut self, _: Place<()>, _: NewElement<'_>, _: Span) {
        self.elements += 1;
    }

    #[inline]
    fn clone_element(&mut self, (): (), _: Span) {
        self.elements += 1;
    }

    fn reset(&mut self) {
        self.elements = 0;
    }
}
