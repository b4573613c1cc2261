//! A view of one node.

use std::hash::{Hash, Hasher};
use std::{fmt, iter, ptr};

use super::arena::{Data, Link, Record};
use super::{Children, Descendants, Document, Element, NodeId, Traverse};

/// One node of a [`Document`]. Two views are equal if they show the same node.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) document: &'a Document,
    pub(super) id: NodeId,
}

/// What a [`Node`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeKind<'a> {
    /// The root of a document.
    Document,
    /// The root of a parsed fragment, or the contents of a template.
    Fragment,
    /// `<!DOCTYPE html>`. What is missing is `""`.
    Doctype {
        /// The name.
        name: &'a str,
        /// The public identifier.
        public_id: &'a str,
        /// The system identifier.
        system_id: &'a str,
    },
    /// An element.
    Element(Element<'a>),
    /// Text.
    Text(&'a str),
    /// A comment.
    Comment(&'a str),
    /// `<?target data?>`.
    Instruction {
        /// The target.
        target: &'a str,
        /// The data.
        data: &'a str,
    },
}

impl<'a> Node<'a> {
    #[inline]
    pub(super) fn link(self) -> Link {
        self.id.into()
    }

    #[inline]
    pub(super) fn record(self) -> &'a Record {
        &self.document.arena[self.link()]
    }

    /// The node's ID.
    #[inline]
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The document that owns the node.
    #[inline]
    pub fn document(self) -> &'a Document {
        self.document
    }

    /// What the node is, and what it holds.
    #[inline(always)]
    pub fn kind(self) -> NodeKind<'a> {
        let Document { strings, parts, grown_texts, .. } = self.document;
        let part = |index: u32| strings.get(parts[index as usize]);
        match &self.record().data {
            Data::Document => NodeKind::Document,
            Data::Fragment | Data::TemplateContents => NodeKind::Fragment,
            Data::Element(data) => NodeKind::Element(Element { node: self, data }),
            &Data::Text(text) => NodeKind::Text(strings.get(text)),
            &Data::GrownText(index) => NodeKind::Text(&grown_texts[index as usize]),
            &Data::Comment(text) => NodeKind::Comment(strings.get(text)),
            &Data::Doctype(first) => NodeKind::Doctype {
                name: part(first),
                public_id: part(first + 1),
                system_id: part(first + 2),
            },
            &Data::Instruction(first) => {
                NodeKind::Instruction { target: part(first), data: part(first + 1) }
            }
        }
    }

    /// The node as an element, if it is one.
    #[inline]
    pub fn as_element(self) -> Option<Element<'a>> {
        match &self.record().data {
            Data::Element(data) => Some(Element { node: self, data }),
            _ => None,
        }
    }

    /// The node's text, if it is a text node.
    #[inline]
    pub fn as_text(self) -> Option<&'a str> {
        match self.record().data {
            Data::Text(text) => Some(self.document.strings.get(text)),
            Data::GrownText(index) => Some(&self.document.grown_texts[index as usize]),
            _ => None,
        }
    }

    /// The parent. The contents of a template have none, but a [`host`](Self::host).
    #[inline]
    pub fn parent(self) -> Option<Self> {
        self.document.view(self.record().parent)
    }

    /// The template, if this node is the contents of one.
    #[inline]
    pub fn host(self) -> Option<Element<'a>> {
        match self.record().data {
            Data::TemplateContents => self.document.view(self.link().host())?.as_element(),
            _ => None,
        }
    }

    /// The first child.
    #[inline]
    pub fn first_child(self) -> Option<Self> {
        self.document.view(self.record().first_child)
    }

    /// The last child.
    #[inline]
    pub fn last_child(self) -> Option<Self> {
        self.document.view(self.document.arena.last_child(self.link()))
    }

    /// The sibling just before.
    #[inline]
    pub fn previous_sibling(self) -> Option<Self> {
        self.document.view(self.document.arena.previous_sibling(self.link()))
    }

    /// The sibling just after.
    #[inline]
    pub fn next_sibling(self) -> Option<Self> {
        self.document.view(self.record().next_sibling)
    }

    /// The parent, if it is an element.
    #[inline]
    pub fn parent_element(self) -> Option<Element<'a>> {
        self.parent()?.as_element()
    }

    /// The nearest earlier sibling that is an element.
    #[inline]
    pub fn previous_element(self) -> Option<Element<'a>> {
        self.previous_siblings().find_map(Node::as_element)
    }

    /// The nearest later sibling that is an element.
    #[inline]
    pub fn next_element(self) -> Option<Element<'a>> {
        self.next_siblings().find_map(Node::as_element)
    }

    /// The parent, its parent, and so on.
    #[inline]
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> + Clone {
        iter::successors(self.parent(), |node| node.parent())
    }

    /// The earlier siblings, nearest first.
    #[inline]
    pub fn previous_siblings(self) -> impl Iterator<Item = Node<'a>> + Clone {
        iter::successors(self.previous_sibling(), |node| node.previous_sibling())
    }

    /// The later siblings, nearest first.
    #[inline]
    pub fn next_siblings(self) -> impl Iterator<Item = Node<'a>> + Clone {
        iter::successors(self.next_sibling(), |node| node.next_sibling())
    }

    /// The children. A template has none: see [`Element::template_contents`].
    #[inline]
    pub fn children(self) -> Children<'a> {
        Children::of(self)
    }

    /// The children that are elements.
    #[inline]
    pub fn child_elements(self) -> impl DoubleEndedIterator<Item = Element<'a>> + Clone {
        self.children().filter_map(Node::as_element)
    }

    /// The nodes below this one, in document order, without the contents of templates.
    #[inline]
    pub fn descendants(self) -> Descendants<'a> {
        Descendants::of(self)
    }

    /// The [`descendants`](Self::descendants) that are elements.
    #[inline]
    pub fn elements(self) -> impl Iterator<Item = Element<'a>> + Clone {
        self.descendants().filter_map(Node::as_element)
    }

    /// Opens and closes this node and each one below it, in the order of their tags.
    #[inline]
    pub fn traverse(self) -> Traverse<'a> {
        Traverse::of(self)
    }

    /// The text of each text node at or below this one.
    #[inline]
    pub fn texts(self) -> impl Iterator<Item = &'a str> + Clone {
        iter::once(self).chain(self.descendants()).filter_map(Node::as_text)
    }

    /// All of [`texts`](Self::texts) joined, like the DOM's `textContent`: scripts and hidden
    /// elements count.
    pub fn text(self) -> String {
        self.texts().collect()
    }
}

impl PartialEq for Node<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && ptr::eq(self.document, other.document)
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

/// Writes [`Node::html`].
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_html(f)
    }
}
