//! Where each box of the render tree is.
//!
//! ```
//! use nomhtml::dom::Document;
//! use nomhtml::layout::{Fonts, Layout};
//! use nomhtml::select::Selector;
//! use nomhtml::style::Options;
//!
//! # let font = dejavu::sans::regular();
//! let fonts = Fonts::from_bytes([font])?; // or `Fonts::system()`
//! let document = Document::parse("<table width=300 cellspacing=0><td width=33%>a<td id=b>b")?;
//! let layout = Layout::compute(&document, &Options::default(), &fonts)?;
//! let cell = Selector::parse("#b")?.first(document.root()).unwrap();
//! let rect = layout.get(cell).unwrap();
//! assert_eq!((rect.x.round(), rect.width.round()), (107.0, 201.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `build` turns the render tree into the boxes of `tree`, and `flow` lays them out: blocks, floats,
//! flex and grid with taffy, and the rest with `lines` and `table`. Nothing is fetched.

mod boxes;
mod build;
mod compute;
mod flow;
mod fonts;
mod lines;
mod look;
mod place;
mod svg;
mod table;
mod tree;
mod typesetter;
mod widths;

pub use boxes::{BoxKind, Layout, LayoutBox, Rect};
pub use fonts::{FontError, Fonts};
