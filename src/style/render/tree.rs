//! The render tree: the elements and text that are displayed.

use super::attributes::AttributeReader;
use super::look::{Content, Look};
use super::view::View;
use super::walk::{Step, Walk};
use crate::dom::{Element, Node, NodeKind};
use crate::style::properties::Style;
use crate::style::styles::Styles;

/// A step through the render tree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RenderEvent<'a> {
    /// An element starts. It may be invisible, and yet hold something that is visible.
    Open(Element<'a>, &'a Style),
    /// Visible text, with its white space as in the document.
    Text(&'a str, &'a Style),
    /// The innermost open element ends.
    Close(Element<'a>),
}

/// The iterator of [`Styles::render_tree`].
#[derive(Clone, Debug)]
pub struct RenderTree<'a> {
    styles: &'a Styles,
    root: Node<'a>,
    walk: Walk<'a, 'a>,
    has_invisible_text: bool,
}

impl Styles {
    /// What is displayed at and below `root`, whose own ancestors are taken to be displayed.
    ///
    /// ```
    /// use nomhtml::dom::Document;
    /// use nomhtml::style::{Options, RenderEvent, Styles};
    ///
    /// let document = Document::parse("<style>i { display: none }</style>a<i>b</i><b>c</b>")?;
    /// let styles = Styles::compute(&document, &Options::default());
    /// let texts = styles.render_tree(document.root()).filter_map(|event| match event {
    ///     RenderEvent::Text(text, style) => Some((text, style.font_weight.0)),
    ///     _ => None,
    /// });
    /// assert_eq!(texts.collect::<Vec<_>>(), [("a", 400.0), ("c", 700.0)]);
    /// # Ok::<(), nomhtml::LimitError>(())
    /// ```
    pub fn render_tree<'a>(&'a self, root: impl Into<Node<'a>>) -> RenderTree<'a> {
        let root = root.into();
        let mut walk = Walk::at(root, View::of_boxes(self));
        let is_whole = matches!(root.kind(), NodeKind::Document | NodeKind::Fragment);
        if !is_whole && !self.is_displayed(root) {
            walk.skip_children();
        }
        RenderTree { styles: self, root, walk, has_invisible_text: false }
    }

    /// Whether an element or a text is in the render tree, given that its parent is.
    pub fn is_displayed(&self, node: Node<'_>) -> bool {
        let (view, mut attributes) = (View::of_boxes(self), AttributeReader::default());
        let (mut parent, mut look) = (Look::INITIAL, Look::INITIAL);
        if let Some(element) = node.parent_element() {
            _ = view.look(element, Look::INITIAL, &mut attributes, &mut parent);
        }
        match node.kind() {
            NodeKind::Element(element) if parent.content != Content::Nothing => {
                view.look(element, parent, &mut attributes, &mut look).is_ok()
            }
            NodeKind::Text(_) => parent.holds_text() && parent.is_visible,
            _ => false,
        }
    }
}

impl RenderTree<'_> {
    /// After a [`RenderEvent::Open`], goes straight on to that element's [`RenderEvent::Close`].
    pub fn skip_children(&mut self) {
        self.walk.skip_children();
    }

    /// Also gives the text under `visibility: hidden`, which takes room though it is not seen.
    #[must_use]
    pub fn with_invisible_text(self) -> Self {
        Self { has_invisible_text: true, ..self }
    }
}

impl<'a> Iterator for RenderTree<'a> {
    type Item = RenderEvent<'a>;

    fn next(&mut self) -> Option<RenderEvent<'a>> {
        loop {
            let text = match self.walk.next()? {
                Step::Open(element, _) => {
                    return Some(RenderEvent::Open(element, self.styles.get(element)));
                }
                Step::Close(element, _) => return Some(RenderEvent::Close(element)),
                Step::Text { text, .. } => text,
                Step::Invisible(text)
                    if self.has_invisible_text && self.walk.look().holds_text() =>
                {
                    text
                }
                Step::Invisible(_) | Step::Hidden(_) => continue,
            };
            let holder = self.walk.element().map_or(self.root, Element::node);
            return Some(RenderEvent::Text(text, self.styles.get(holder)));
        }
    }
}
