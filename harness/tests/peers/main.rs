//! The bench, other implementations and corpora.

#![cfg(feature = "cli")]

mod bench;
#[cfg(unix)]
mod command;
mod corpora;
