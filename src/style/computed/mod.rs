//! The types of computed values, and how they print. `values` parses them.

mod boxes;
pub(super) mod color;
pub(super) mod display;
pub(super) mod font;
mod keywords;
mod rounded;
mod text;

pub(crate) use self::boxes::{Length, Pair, Text, VerticalAlign, Word};
pub use self::color::Color;
pub(super) use self::display::{Appearance, BoxOrient, LineClamp};
pub(crate) use self::display::{ContentVisibility, Float, Position};
pub use self::display::{Display, Visibility};
pub(super) use self::font::FontFamily;
pub use self::font::{FontSize, FontStyle, FontWeight};
pub(super) use self::keywords::Keyword;
pub(crate) use self::text::{Decoration, ListStyle};
pub use self::text::{TextAlign, WhiteSpace};
pub(super) use self::text::{TextWrapMode, WhiteSpaceCollapse};
