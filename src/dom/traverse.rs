//! Walks over a tree. They follow its links, so they need neither recursion nor a stack.

use super::Node;

/// The iterator of [`Node::children`].
#[derive(Clone, Debug)]
pub struct Children<'a> {
    /// The first and the last child still to come.
    ends: Option<(Node<'a>, Node<'a>)>,
}

impl<'a> Children<'a> {
    #[inline]
    pub(super) fn of(parent: Node<'a>) -> Self {
        Self { ends: parent.first_child().zip(parent.last_child()) }
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let (first, last) = self.ends.take()?;
        if first.id != last.id {
            self.ends = first.next_sibling().zip(Some(last));
        }
        Some(first)
    }
}

impl DoubleEndedIterator for Children<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let (first, last) = self.ends.take()?;
        if first.id != last.id {
            self.ends = Some(first).zip(last.previous_sibling());
        }
        Some(last)
    }
}

/// The iterator of [`Node::descendants`].
#[derive(Clone, Debug)]
pub struct Descendants<'a> {
    root: Node<'a>,
    /// The node returned last; at first, the root.
    current: Option<Node<'a>>,
    skip_children: bool,
}

impl<'a> Descendants<'a> {
    #[inline]
    pub(super) fn of(root: Node<'a>) -> Self {
        Self { root, current: Some(root), skip_children: false }
    }

    /// Leaves out what is below the node returned last.
    #[inline]
    pub fn skip_children(&mut self) {
        self.skip_children = true;
    }

    /// The first node after `node` and all that is below it.
    #[inline]
    fn after(&self, mut node: Node<'a>) -> Option<Node<'a>> {
        while node.id != self.root.id {
            match node.next_sibling() {
                Some(sibling) => return Some(sibling),
                None => node = node.parent()?,
            }
        }
        None
    }
}

impl<'a> Iterator for Descendants<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let current = self.current?;
        let skip = std::mem::take(&mut self.skip_children);
        self.current = current.first_child().filter(|_| !skip).or_else(|| self.after(current));
        self.current
    }
}

/// A step of [`Node::traverse`]. Every node has both, even one that cannot have children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge<'a> {
    /// Comes before the node's children.
    Open(Node<'a>),
    /// Comes after the node's children.
    Close(Node<'a>),
}

/// The iterator of [`Node::traverse`].
///
/// ```
/// use nomhtml::dom::{Document, Edge, Tag};
///
/// let document = Document::parse("<p>shown<script>hidden()</script>")?;
/// let mut text = String::new();
/// let mut walk = document.root().traverse();
/// while let Some(edge) = walk.next() {
///     let Edge::Open(node) = edge else { continue };
///     text.extend(node.as_text());
///     if node.as_element().is_some_and(|element| element.is(Tag::Script)) {
///         walk.skip_children();
///     }
/// }
/// assert_eq!(text, "shown");
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Traverse<'a> {
    root: Node<'a>,
    next: Option<Edge<'a>>,
    /// The node that the last edge opened.
    opened: Option<Node<'a>>,
    enters_templates: bool,
}

impl<'a> Traverse<'a> {
    #[inline]
    pub(super) fn of(root: Node<'a>) -> Self {
        Self { root, next: Some(Edge::Open(root)), opened: None, enters_templates: false }
    }

    /// Also visits the contents of each template, as if that fragment were its only child.
    #[inline]
    pub fn with_template_contents(self) -> Self {
        Self { enters_templates: true, ..self }
    }

    /// After an [`Edge::Open`], goes straight on to that node's [`Edge::Close`].
    #[inline]
    pub fn skip_children(&mut self) {
        if let Some(node) = self.opened {
            self.next = Some(Edge::Close(node));
        }
    }

    #[inline]
    fn first_inside(&self, node: Node<'a>) -> Option<Node<'a>> {
        node.first_child().or_else(|| {
            let contents = node.as_element()?.template_contents();
            contents.filter(|_| self.enters_templates)
        })
    }
}

impl<'a> Iterator for Traverse<'a> {
    type Item = Edge<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Edge<'a>> {
        let edge = self.next?;
        self.opened = None;
        self.next = match edge {
            Edge::Open(node) => {
                self.opened = Some(node);
                Some(self.first_inside(node).map_or(Edge::Close(node), Edge::Open))
            }
            Edge::Close(node) if node.id == self.root.id => None,
            Edge::Close(node) => match node.next_sibling() {
                Some(sibling) => Some(Edge::Open(sibling)),
                None => node.container().map(Edge::Close),
            },
        };
        Some(edge)
    }
}

impl Node<'_> {
    /// The parent or, for the contents of a template, the template.
    #[inline]
    pub(super) fn container(self) -> Option<Self> {
        self.parent().or_else(|| Some(self.host()?.node()))
    }
}
