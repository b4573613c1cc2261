//! Reads the values of properties. Each is parsed and computed in one step, in the element's context.

mod background;
pub(super) mod boxes;
mod color;
mod context;
mod display;
mod font;
mod numeric;
mod parsed;
pub(super) mod shorthands;
mod text;

pub(super) use self::background::background;
pub(super) use self::context::{Context, Page, Value};
pub(super) use self::font::{font, font_family};
pub(super) use self::numeric::{Quantity, Units};
pub(super) use self::parsed::{Parsed, invalid, required, word};
pub(super) use self::text::{text_wrap, white_space};
