//! The result of layout.

use std::sync::Arc;

use crate::dom::{Element, NodeId};

/// The boxes of a document, as it was when they were computed.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) boxes: Vec<LayoutBox>,
    /// An index into `boxes` for each node, or one past their end.
    pub(super) by_node: Vec<u32>,
    pub(super) screen: Rect,
}

/// A rectangle in CSS pixels, from the page's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// From the left edge to the right.
    pub width: f32,
    /// From the top edge to the bottom.
    pub height: f32,
}

/// A box, or the part of a text that is on one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LayoutBox {
    /// What it is.
    pub kind: BoxKind,
    /// The element that it is for. Text, generated content and anonymous boxes have none.
    pub element: Option<NodeId>,
    /// How many boxes it is inside.
    pub depth: usize,
    /// Its border box. For an inline box, this encloses its parts on all lines.
    pub rect: Rect,
    /// Its colour if it is text, and otherwise its background. `None` if it is invisible.
    pub(super) color: Option<[u8; 4]>,
    pub(super) lettering: Option<Box<Lettering>>,
}

/// How a box is laid out.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum BoxKind {
    /// It holds blocks and lines. It may itself float, or sit in a line.
    Block,
    /// It runs along lines.
    Inline,
    /// A flex container.
    Flex,
    /// A grid container.
    Grid,
    /// A table with its captions.
    Table,
    /// A table's head, foot, or one of its bodies.
    RowGroup,
    /// A table's row.
    Row,
    /// A table's cell.
    Cell,
    /// A table's column, or a group of them.
    Column,
    /// An image, a frame or a control, whose inside is not laid out.
    Replaced,
    /// Text on one line: see [`LayoutBox::text`].
    Text,
}

/// What it takes to draw text.
#[derive(Clone, Debug)]
pub(super) struct Lettering {
    pub text: Box<str>,
    pub family: Arc<str>,
    pub size: f32,
    pub weight: f32,
    pub is_italic: bool,
    pub ascent: f32,
}

impl Layout {
    /// The border box of an element, or `None` if it has no box.
    pub fn get(&self, element: Element<'_>) -> Option<Rect> {
        let index = *self.by_node.get(element.id().index())?;
        self.boxes.get(index as usize).map(|found| found.rect)
    }

    /// All boxes in the order of the document, each before those inside it.
    pub fn boxes(&self) -> &[LayoutBox] {
        &self.boxes
    }
}

impl BoxKind {
    /// Whether it holds blocks and lines.
    pub(super) fn is_flow(self) -> bool {
        matches!(self, Self::Block | Self::Cell)
    }
}

impl LayoutBox {
    /// The characters of a [`BoxKind::Text`], with white space as it is shown.
    pub fn text(&self) -> Option<&str> {
        self.lettering.as_ref().map(|it| &*it.text)
    }
}

impl Rect {
    /// Sizes that multiply from box to box can overflow. Callers still get numbers.
    pub(super) fn finite(self) -> Self {
        let bounded = |it: f32| if it.is_nan() { 0.0 } else { it.clamp(-1e12, 1e12) };
        let [x, y, width, height] = [self.x, self.y, self.width, self.height].map(bounded);
        Self { x, y, width, height }
    }

    /// The least rectangle that encloses both. One without an area adds nothing.
    pub(super) fn union(self, other: Self) -> Self {
        if other.width * other.height == 0.0 {
            return self;
        } else if self.width * self.height == 0.0 {
            return other;
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.width).max(other.x + other.width);
        let bottom = (self.y + self.height).max(other.y + other.height);
        Self { x, y, width: right - x, height: bottom - y }
    }
}
