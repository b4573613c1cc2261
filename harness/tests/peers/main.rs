//! The bench, other implementations and corpora.

#![cfg(feature = "cli")]

#[cfg(unix)]
mod adapters;
mod bench;
#[cfg(unix)]
mod chromium;
#[cfg(unix)]
mod command;
mod corpora;
mod divergences;
mod matrix;
#[cfg(unix)]
mod protocol;
