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
mod blocks;
mod box_hints;
mod cascade;
pub(crate) mod computed;
mod conditions;
mod declaration;
mod hints;
mod index;
mod inputs;
mod keys;
mod layers;
mod media;
mod options;
mod properties;
pub(crate) mod render;
mod scopes;
mod sheet;
mod styles;
mod target;
mod values;
mod variables;
mod walk;
mod wide;

pub use computed::{
    Color, Display, FontSize, FontStyle, FontWeight, TextAlign, Visibility, WhiteSpace,
};
pub use options::Options;
#[cfg(feature = "layout")]
pub(crate) use properties::BoxStyle;
pub use properties::Style;
pub use render::{RenderEvent, RenderTree};
pub use styles::Styles;
