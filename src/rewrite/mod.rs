//! Edits a page as it streams past, and leaves every other byte as it came.
//!
//! ```
//! use nomhtml::Event;
//! use nomhtml::rewrite::rewrite_str;
//!
//! let page = "<P CLASS=note>Caf&eacute; <a href=menu>menu</a><script>track()</script>";
//! let edited = rewrite_str(page, |event, edit| match event {
//!     Event::StartTag(tag) if tag.name == "a" => edit.set_attribute("href", "/menu?a&b"),
//!     Event::StartTag(tag) if tag.name == "script" => edit.remove(),
//!     _ => {}
//! })?;
//! assert_eq!(edited, r#"<P CLASS=note>Caf&eacute; <a href="/menu?a&amp;b">menu</a>"#);
//! # Ok::<(), nomhtml::rewrite::RewriteError>(())
//! ```
//!
//! The output parses to the edited events and no others. An edit that cannot keep that promise is a
//! [`Refusal`].

mod changes;
mod edit;
mod editor;
mod encoder;
mod error;
mod options;
mod raw;
mod renames;
mod rewriter;
mod shadow;
mod source;
mod splice;
mod tag;
mod tree;

pub use edit::Edit;
pub use error::{Refusal, RewriteError};
pub use options::Options;
pub use rewriter::{Rewriter, rewrite_str};

#[cfg(doctest)]
#[doc = include_str!("../../docs/rewriting.md")]
struct Manual;
