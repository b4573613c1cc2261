//! Builds boxes from the render tree.
//!
//! Spec: `CSS2/#box-gen`.

mod builder;
mod elements;
mod quirks;
mod replaced;
mod text;

pub(super) use elements::build;
