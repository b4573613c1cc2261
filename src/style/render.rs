//! The render tree: the elements and text that are displayed.

use super::computed::ContentVisibility;
use super::{Display, Style, Styles, Visibility};
use crate::dom::{Edge, Element, Namespace, Node, NodeKind, Tag, Traverse};
use crate::select::is_listed;

/// A step through the render tree.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    edges: Traverse<'a>,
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
        RenderTree { styles: self, edges: root.into().traverse() }
    }

    /// Whether an element or a text is in the render tree, given that its parent is.
    pub fn is_displayed(&self, node: Node<'_>) -> bool {
        let style = self.get(node);
        let displayed = match node.kind() {
            NodeKind::Element(element) => !style.display.is_none() && can_be_displayed(element),
            NodeKind::Text(_) => style.visibility == Visibility::Visible,
            _ => false,
        };
        displayed && node.parent_element().is_none_or(|parent| self.displays_child(parent, node))
    }

    fn displays_child(&self, parent: Element<'_>, child: Node<'_>) -> bool {
        if self.get(parent).hides_contents() {
            return false;
        }
        let is_summary = |node: Node<'_>| node.as_element().is_some_and(|it| it.is(Tag::Summary));
        match parent.html_tag() {
            Tag::Audio | Tag::Iframe | Tag::Meter | Tag::Progress | Tag::Video => false,
            Tag::Canvas => !parent.document().scripting(),
            Tag::Details if !parent.has_attribute("open") => {
                is_summary(child) && !child.previous_siblings().any(is_summary)
            }
            _ if parent.namespace() == Namespace::Svg && child.as_text().is_some() => {
                matches!(parent.name(), "a" | "foreignObject" | "text" | "textPath" | "tspan")
            }
            _ => true,
        }
    }
}

impl Style {
    /// Whether `content-visibility` hides all that is inside the element.
    pub(crate) fn hides_contents(&self) -> bool {
        self.content_visibility == ContentVisibility::Hidden && self.display != Display::Inline
    }
}

/// Some elements are never drawn, whatever their `display`.
fn can_be_displayed(element: Element<'_>) -> bool {
    const SVG_UNDRAWN: &str = "clipPath defs desc filter linearGradient marker mask metadata \
        pattern radialGradient script style symbol title";
    match element.namespace() {
        Namespace::Html => !(element.is(Tag::Noscript) && element.document().scripting()),
        Namespace::Svg => !is_listed(SVG_UNDRAWN, element.name()),
        Namespace::MathMl => true,
    }
}

impl<'a> Iterator for RenderTree<'a> {
    type Item = RenderEvent<'a>;

    fn next(&mut self) -> Option<RenderEvent<'a>> {
        loop {
            let node = match self.edges.next()? {
                Edge::Open(node) => node,
                Edge::Close(node) => match node.as_element() {
                    Some(element) => return Some(RenderEvent::Close(element)),
                    None => continue,
                },
            };
            let style = self.styles.get(node);
            match node.kind() {
                NodeKind::Document | NodeKind::Fragment => {}
                _ if !self.styles.is_displayed(node) => {
                    self.edges.skip_children();
                    self.edges.next();
                }
                NodeKind::Element(element) => return Some(RenderEvent::Open(element, style)),
                NodeKind::Text(text) => return Some(RenderEvent::Text(text, style)),
                _ => {}
            }
        }
    }
}
