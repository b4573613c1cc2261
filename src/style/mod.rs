//! The cascade: each element's computed style, and the render tree.
//!
//! ```
//! use nomhtml::dom::Document;
//! use nomhtml::select::Selector;
//! use nomhtml::style::{Options, Styles};
//!
//! let document = Document::parse("<style>.loss { color: red }</style><p class=loss><b>-4%</b>")?;
//! let styles = Styles::compute(&document, &Options::default());
//! let figure = Selector::parse("b")?.first(document.root()).unwrap();
//! assert_eq!(styles.get(figure).color.to_string(), "rgb(255, 0, 0)");
//! assert_eq!(styles.get(figure).font_weight.0, 700.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing is fetched and nothing is laid out. What a browser would skip is skipped, so no style
//! sheet is an error.

mod adjust;
mod block;
mod cascade;
mod conditions;
mod declaration;
mod hints;
mod index;
mod layers;
mod media;
mod properties;
mod render;
mod sheet;
mod values;
mod variables;
mod walk;

pub use properties::Style;
pub use render::{RenderEvent, RenderTree};
pub use values::{
    Color, Display, FontSize, FontStyle, FontWeight, TextAlign, Visibility, WhiteSpace,
};

use crate::dom::{Document, Node};

/// What styles depend on besides the document.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Options {
    /// The text of more style sheets. They count as if linked at the end of the page, in order.
    pub sheets: Vec<String>,
    /// The screen's width in CSS pixels: 1280 by default.
    pub width: u32,
    /// The screen's height in CSS pixels: 720 by default.
    pub height: u32,
    /// Whether `@media print` applies, in place of `@media screen`.
    pub print: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { sheets: Vec::new(), width: 1280, height: 720, print: false }
    }
}

/// The computed styles of a document's elements, as they were when computed.
#[derive(Clone, Debug)]
pub struct Styles {
    /// Elements that are styled alike share one. The first is `Style::INITIAL`.
    shared: Vec<Style>,
    /// An index into `shared` for each node.
    by_node: Vec<u32>,
}

impl Styles {
    /// Runs the cascade over the default styles, the page's own, and those in `options`.
    pub fn compute(document: &Document, options: &Options) -> Self {
        walk::compute(document, options)
    }

    /// The style of an element, or of the element that holds a text. A node outside the tree, as
    /// in a `<template>`, has the initial values.
    #[inline]
    pub fn get<'a>(&self, node: impl Into<Node<'a>>) -> &Style {
        let index = self.by_node.get(node.into().id().index());
        &self.shared[index.map_or(0, |index| *index as usize)]
    }
}
