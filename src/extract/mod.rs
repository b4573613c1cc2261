//! What people take from a page: its text, links, metadata and tables, and a list of its faults.
//!
//! The right answer is what a browser shows. Each function reads a [`Document`]; parse it with
//! [`parse_options`] so that it holds what the function needs.
//!
//! ```
//! use nomhtml::{dom::Document, extract};
//!
//! let html = "<table><tr><td>A-100<td><table><tr><td rowspan=2>hinge<td>40<tr><td>15";
//! let document = Document::parse_with(html, &extract::parse_options())?;
//! let tables = extract::tables(&document, &Default::default())?;
//!
//! let inner = tables.get(&"1.1".parse()?).unwrap();
//! let grid: Vec<Vec<&str>> = inner.rows().map(Iterator::collect).collect();
//! assert_eq!(grid, [["hinge", "40"], ["hinge", "15"]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Document`]: crate::dom::Document

mod check;
mod escape;
mod fields;
mod filter;
mod formula;
mod frames;
mod json_ld;
mod lines;
mod links;
mod losses;
mod markdown;
mod metadata;
#[cfg(feature = "serde")]
mod metadata_json;
mod reading;
mod resolve;
mod resources;
mod seam;
mod table;
mod text;

pub use check::{Checked, Fault, Finding, Report, Spill, check, spills};
pub use fields::{Field, InvalidField};
pub use filter::{HostPattern, LinkFilter, Schemes};
pub use json_ld::JsonLd;
pub use links::{Link, LinkOptions, links, links_within};
pub use losses::{Loss, losses};
pub use markdown::{markdown, write_page_markdown};
pub use metadata::{Metadata, metadata, metadata_within};
pub use resolve::{Address, Resolver};
pub use table::*;
pub use text::{text, text_within, write_text};
pub use url::Url;

pub use crate::style::render::{ElementSet, View};

/// How to parse a document for its [`text()`] or its [`tables`].
///
/// Scripting is on, as in a reader's browser. With it off, what is in a `<noscript>` can end up
/// outside it, and what follows one can end up inside.
pub fn parse_options() -> crate::dom::Options {
    crate::dom::Options { scripting: true, ..Default::default() }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/extraction.md")]
struct ExtractionManual;
