//! Inline layout: `fill` decides what goes on each line, and `align` where on the line it is.

mod align;
mod fill;
