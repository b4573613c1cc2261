//! The trees of one page.

use std::sync::{Arc, OnceLock};

use nomhtml::dom::{self, Tag};
use nomhtml::{LimitError, Limits, extract};

use crate::tree::{Tree, once};

/// As the command does, this reads text and tables with scripting on, which keeps the inside of
/// `<noscript>` out of them, and queries the markup with it off, which lets selectors see in there.
pub struct Page {
    /// The tree with scripting on.
    pub as_read: Arc<Tree>,
    /// The tree with scripting off. It is the same one, unless the page has a `<noscript>`.
    as_written: OnceLock<Result<Arc<Tree>, LimitError>>,
}

impl Page {
    pub fn new(as_read: Tree) -> Self {
        Self { as_read: Arc::new(as_read), as_written: OnceLock::new() }
    }

    pub fn as_written(&self) -> Result<&Arc<Tree>, LimitError> {
        once(&self.as_written, || {
            let tree = &self.as_read;
            if !tree.document().root().elements().any(|element| element.is(Tag::Noscript)) {
                return Ok(tree.clone());
            }
            let other = tree.parse_again(|options| options.scripting = false)?;
            Ok(Arc::new(Tree::new(other, tree.base.clone())))
        })
    }
}

pub fn parse_options(limits: Limits) -> dom::Options {
    dom::Options { limits, ..extract::parse_options() }
}
