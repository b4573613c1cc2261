//! What shows of a page. The render tree and all that extraction reads come from one [`Walk`], and
//! so from one decision, which a [`View`] makes for each element.

// What only extraction uses is idle without it.
#![cfg_attr(not(feature = "extract"), allow(dead_code, unused_imports))]

mod attributes;
mod controls;
mod defaults;
mod inline;
mod look;
mod markers;
mod paint;
pub(crate) mod shadow;
mod tree;
mod view;
mod walk;

pub(crate) use attributes::Memo;
pub(crate) use controls::shown_value;
pub(crate) use defaults::default_flow;
pub(crate) use look::{Flow, Look, Role, Spacing};
pub(crate) use markers::{Counters, Marker};
pub(crate) use paint::Painter;
pub use tree::{RenderEvent, RenderTree};
pub use view::{ElementSet, View};
pub(crate) use walk::{Step, Walk};
#[cfg(feature = "layout")]
pub(crate) use {controls::option_label, markers::integer};
