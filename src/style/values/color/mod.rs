//! Colours.

mod legacy;
mod standard;
