//! How a document is parsed, and what is kept beside its tree.

use crate::construct::Context;
use crate::tokenizer::{Limits, Syntax};

/// How to parse a [`Document`](super::Document). Everything is off by default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Parse a fragment, as the `innerHTML` of this element.
    pub context: Option<Context>,
    /// Whether the text is HTML or XHTML.
    pub syntax: Syntax,
    /// Parse as a browser that runs scripts, for which the inside of `<noscript>` is text. No
    /// script is ever run.
    pub scripting: bool,
    /// Keep where each node lies: [`Node::span`](super::Node::span).
    pub spans: bool,
    /// Keep the repairs that faulty markup needed: [`Document::repairs`](super::Document::repairs).
    pub repairs: bool,
    /// With `repairs`, also keep the optional tags that were left out.
    pub omitted_tags: bool,
    /// Keep the tokenizer's parse errors: [`Document::errors`](super::Document::errors).
    pub errors: bool,
    /// Bounds on the cost. A document holds at most 1 GiB of text, whatever `total_bytes` says.
    pub limits: Limits,
}
