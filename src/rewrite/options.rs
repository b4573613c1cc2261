//! How a page that is rewritten is read.

use crate::encoding::Detection;
use crate::tokenizer::{Limits, Syntax};

/// How a page is read. The fields mean what those of [`crate::Options`] do, and have the same
/// defaults. Modes are always a browser's, since an edit is safe only where a browser agrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whether the document is HTML or XHTML.
    pub syntax: Syntax,
    /// Whether the inside of `<noscript>` is raw text.
    pub scripting: bool,
    /// Whether events have a line and column.
    pub positions: bool,
    /// Whether the context lists the elements that were implied, or closed without a tag.
    pub implied: bool,
    /// Bounds on what a document may cost.
    pub limits: Limits,
    /// How the page's encoding is found.
    pub encoding: Detection,
}
