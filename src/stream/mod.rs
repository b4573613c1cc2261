//! The ways to read a document as events. All run the same tokenizer, and give the same events.
//!
//! | You have | Use |
//! | --- | --- |
//! | A whole string | [`events`], an iterator |
//! | Chunks of text or bytes, from async code for example | [`Parser`] |
//! | A file, a socket or any other [`std::io::Read`] | [`Reader`] |
//! | Code written for Python's `html.parser` | [`Handler`] and [`HandlerParser`] |
//!
//! Parsing is not sanitising. Events hold whatever the page holds, scripts and `javascript:` links
//! included, and their text is decoded: escape it again before you write it into a page.

mod cap;
mod context;
mod explain;
mod handler;
mod handler_parser;
mod iter;
mod modes;
mod options;
mod parser;
mod reader;

#[cfg(any(feature = "dom", feature = "rewrite"))]
pub(crate) use cap::decode_within;
pub use context::Context;
pub use explain::{Explanation, Explanations, explain};
pub use handler::{Flow, Handler};
pub use handler_parser::{HandlerError, HandlerParser};
pub use iter::{Events, events};
pub use modes::Modes;
pub use options::Options;
pub use parser::Parser;
pub use reader::{ReadError, Reader};

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
