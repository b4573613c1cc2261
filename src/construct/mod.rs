//! The standard's tree construction, written once over a [`TreeSink`].
//!
//! A [`TreeBuilder`] is a tokenizer's [`Feedback`](crate::tokenizer::Feedback): it sees each token,
//! and tells the tokenizer how to read on. Over [`NoNodes`] it is [`Browser`], which does only that;
//! over the sink in `dom` it builds a document.
//!
//! The insertion modes are in `modes`, under the standard's names. Where the standard walks the
//! stack of open elements, they ask an index of it, so that depth costs no time.
//!
//! Spec: <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction>.

mod adoption;
mod ancestry;
mod builder;
mod category;
mod close;
mod content;
mod context;
mod formatting;
mod implied;
mod insert;
mod list;
mod mode;
mod modes;
mod name_table;
mod namespace;
mod nest;
mod open;
mod quirks;
mod repair;
mod saved;
mod shortcut;
mod sink;
mod situation;
mod tag;
mod token;
mod unknown;

#[cfg(feature = "dom")]
pub(crate) use builder::{check_node_limit, most_nodes};
#[cfg(feature = "dom")]
pub(crate) use name_table::NameTable;

pub use ancestry::{Ancestor, Ancestors, Ancestry};
pub use builder::{Browser, TreeBuilder};
pub use context::Context;
pub use implied::{Implied, ImpliedKind};
pub use namespace::{AttributeNamespace, Namespace};
pub use quirks::QuirksMode;
pub use repair::RepairKind;
pub use sink::{NewElement, NoNodes, Place, TreeSink};
pub use tag::Tag;
