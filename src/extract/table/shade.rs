//! The colour behind a cell.

use crate::dom::{Element, Tag};
use crate::style::Color;
use crate::style::render::Painter;

/// That of the cell, or else of its row or row group; `None` for white, the colour of the page.
pub(super) fn shade<'d>(cell: Element<'d>, painter: &mut Painter<'d, '_>) -> Option<Color> {
    let layers = std::iter::successors(Some(cell), |element| element.parent_element());
    let mut layers = layers.take(3).take_while(|element| !element.is(Tag::Table));
    let color = layers.find_map(|element| painter.background(element))?;
    (color.to_rgba8()[..3] != [u8::MAX; 3]).then_some(color)
}
