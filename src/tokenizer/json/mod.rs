//! Events as JSON, in the shape that `nomhtml tokens` prints.
//!
//! `fields` states that shape. It is handed to serde, or written straight to bytes, which is
//! several times faster because the keys are constants that need no escaping.

mod bytes;
mod escape;
mod fields;
mod serde;
