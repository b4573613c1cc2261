//! A differential test bench for HTML tokenizers.

#[cfg(feature = "peers")]
pub mod bench;
pub mod case;
#[cfg(feature = "corpora")]
pub mod corpora;
pub mod implementation;
pub mod peers;
pub mod token;

pub use case::{Case, Modes, Options};
pub use implementation::{Failure, Gap, Implementation};
pub use token::Token;
