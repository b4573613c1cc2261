//! A document as a browser builds it, in flat arenas.
//!
//! ```
//! use nomhtml::dom::{Document, Tag};
//!
//! let document = Document::parse("<table><td>one<td><a href=/two>two")?;
//! let link = document.root().elements().find(|element| element.is(Tag::A)).unwrap();
//! assert_eq!(link.attribute("href"), Some("/two"));
//! assert_eq!(link.parent().unwrap().html(), r#"<td><a href="/two">two</a></td>"#);
//! # Ok::<(), nomhtml::LimitError>(())
//! ```
//!
//! A [`Document`] owns everything, and is `Send + Sync`. A [`Node`] or an [`Element`] is a cheap
//! view that borrows it; a [`NodeId`] borrows nothing, and names a node to change. Nothing here
//! recurses, so a document of any depth can be walked, written and dropped.

mod arena;
mod buffer;
mod bytes;
mod chunk;
mod document;
mod dump;
mod edit;
mod element;
mod errors;
mod escape;
mod faithful;
#[cfg(feature = "select")]
mod fingerprint;
#[cfg(any(feature = "extract", feature = "layout"))]
#[cfg_attr(not(feature = "extract"), allow(dead_code))]
pub(crate) mod grid;
mod growth;
mod names;
mod node;
mod options;
#[cfg(feature = "select")]
mod order;
mod parser;
mod patch;
mod pseudo_attributes;
mod repair;
mod selectedcontent;
mod serialize;
mod sink;
mod source;
mod strings;
mod traverse;
mod unclosed;

pub use crate::construct::{AttributeNamespace, Context, Namespace, QuirksMode, RepairKind, Tag};
pub use crate::tokenizer::Syntax;
pub use arena::NodeId;
pub use bytes::ByteParser;
pub use document::Document;
pub use edit::EditError;
pub use element::{Attribute, Attributes, Element};
#[cfg(feature = "select")]
pub(crate) use fingerprint::Mark;
pub use names::NameId;
pub use node::{Node, NodeKind};
pub use options::Options;
#[cfg(feature = "select")]
pub(crate) use order::{Listed, Tagged};
pub use parser::Parser;
pub use repair::Repair;
pub use strings::MAX_SOURCE;
pub use traverse::{Children, Descendants, Edge, Traverse};
pub use unclosed::{Unclosed, UnclosedKind};

#[cfg(doctest)]
#[doc = include_str!("../../docs/tree.md")]
struct Manual;
