//! What the caller knows about a file, and allows it.

use url::Url;

use crate::encoding::Encoding;
use crate::tokenizer::{Limits, Syntax};

/// How pages are read. Name the fields that you change, and end with `..Options::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The encoding of every page, whatever its container or its markup says. Only a byte order
    /// mark overrides it.
    pub encoding: Option<&'static Encoding>,
    /// The address of every page, in place of the one that its container gives.
    pub base: Option<Url>,
    /// The syntax of every page. By default a page is XHTML if its file's name ends in `.xhtml` or
    /// `.xht`, if its container says so, or by the next rule.
    pub syntax: Option<Syntax>,
    /// Whether an XML declaration and a first tag in the XHTML namespace make a page XHTML when it
    /// is parsed. On by default. A browser does not look at them.
    pub detects_xhtml: bool,
    /// How many bytes each compressed byte may become: 256. The first MiB of compressed data counts
    /// as 128 KiB, so that a small file gives at most 32 MiB.
    pub max_expansion: u64,
    /// Of these, [`Limits::total_bytes`] bounds each page, uncompressed.
    pub limits: Limits,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            encoding: None,
            base: None,
            syntax: None,
            detects_xhtml: true,
            max_expansion: 256,
            limits: Limits::default(),
        }
    }
}

impl Options {
    /// The limits of a page that is held in memory, which is at most what a document can hold.
    pub(super) fn limits_in_memory(&self) -> Limits {
        let max = self.limits.total_bytes.unwrap_or(u64::MAX).min(crate::dom::MAX_SOURCE as u64);
        Limits { total_bytes: Some(max), ..self.limits }
    }
}
