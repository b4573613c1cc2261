//! The tidy view: what a reader would copy out of a table.
//!
//! The steps, in order: `sheet` drops the blanks and tells each cell's `kind`, which `raised` and
//! `numerals` correct. `split` cuts the table at each `header`, which `marks` and `contrast` find.
//! For each stretch, `join` puts signs with their numbers, `columns` finds the columns, and `read`
//! makes a `part` with its `keys`. A table without a header may have `continued` another.

mod columns;
mod continued;
mod contrast;
mod flat;
mod header;
mod join;
mod keys;
mod kind;
mod marks;
mod numerals;
mod part;
mod raised;
mod read;
mod sheet;
mod split;
mod view;

pub use flat::Flat;
pub(super) use keys::STACK_SEPARATOR;
pub use part::{Part, Shape, Value};
pub use view::{Tidy, TidyOptions};
