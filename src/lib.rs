//! An HTML tokenizer written as a declarative nom grammar, and what stands on it.
//!
//! ```
//! use nomhtml::{Event, Parser};
//!
//! let mut links = Vec::new();
//! let mut keep_link = |event: &Event<'_>| {
//!     if let Event::StartTag(tag) = event {
//!         links.extend(tag.attributes.get("href").map(String::from));
//!     }
//! };
//! let mut parser = Parser::default();
//! parser.feed_bytes(b"<A HREF='/?a&a", &mut keep_link)?;
//! parser.feed_bytes(b"mp;b'>one</a>", &mut keep_link)?;
//! parser.close(&mut keep_link)?;
//! assert_eq!(links, ["/?a&b"]);
//! # Ok::<(), nomhtml::LimitError>(())
//! ```
//!
//! | To | Use | Feature |
//! | --- | --- | --- |
//! | Iterate over a string's events | [`events`] | |
//! | Push chunks of text or bytes | [`Parser`] | |
//! | Pull from a file or a socket | [`Reader`] | |
//! | Write callbacks, as for Python's `html.parser` | [`Handler`] | |
//! | Know the open elements at each event | [`Context`] | |
//! | Edit a page, and keep every other byte | `rewrite` | `rewrite` |
//! | Choose the initial state, or the modes | [`tokenizer`], [`construct`] | |
//! | Run a rule of the grammar in your own nom parser | [`grammar`] | |
//! | See which rules matched each token | [`explain`] | |
//! | Build the browser's tree | `dom` | `dom` |
//! | Query it | `select` | `select` |
//! | Compute styles | `style` | `style` |
//! | Read gzip, WARC, mail and MHTML files | `archive` | `archive` |
//! | Find where each box is | `layout` | `layout` |
//! | Get text, links, metadata and tables | `extract` | `extract` |
//!
//! **Parsing is not sanitising.** Events and trees hold whatever the page holds, scripts included.

#![warn(missing_debug_implementations)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "archive")]
pub mod archive;
mod budget;
pub mod construct;
#[cfg(feature = "dom")]
pub mod dom;
pub mod encoding;
#[cfg(feature = "extract")]
pub mod extract;
pub mod grammar;
#[cfg(feature = "layout")]
pub mod layout;
#[cfg(feature = "rewrite")]
pub mod rewrite;
mod scan;
#[cfg(feature = "select")]
pub mod select;
pub mod stream;
#[cfg(feature = "style")]
pub mod style;
pub mod tokenizer;

pub use budget::{Budget, Cost};
pub use grammar::ErrorCode;
pub use stream::{
    Context, Events, Explanation, Explanations, Flow, Handler, HandlerError, HandlerParser, Modes,
    Options, Parser, ReadError, Reader, events, explain,
};
pub use tokenizer::{
    Attribute, Attributes, CharRef, Comment, Doctype, EndTag, Event, Instruction, Limit,
    LimitError, Limits, ParseError, Position, Span, StartTag, State, Syntax, Text,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
