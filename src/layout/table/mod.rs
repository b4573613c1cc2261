//! Table layout. Where CSS Tables 3 leaves a choice, it is Chromium's.
//!
//! `survey` makes a table's `plan` once, with `borders` if they collapse. `columns` shares a width
//! among the columns, and `rows` finds the heights and places every part.

mod borders;
mod columns;
pub(super) mod plan;
mod rows;
mod survey;
