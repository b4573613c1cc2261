//! CSS selectors.
//!
//! ```
//! use nomhtml::dom::Document;
//! use nomhtml::select::Selector;
//!
//! let document = Document::parse("<ul><li><a href=/a>A</a><li class=ad><a href=/b>B</a></ul>")?;
//! let links = Selector::parse("li:not(.ad) > a[href]")?;
//! let texts: Vec<_> = links.select(document.root()).map(|link| link.text()).collect();
//! assert_eq!(texts, ["A"]);
//!
//! let error = Selector::parse("li:contains(A)").unwrap_err();
//! assert_eq!(error.span(), 2..12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A query takes time linear in the size of the document, whatever its shape. A long selector
//! multiplies that time, and [`Selector::select_within`] bounds it.

// What only the cascade uses is idle without it.
#![cfg_attr(not(feature = "style"), allow(dead_code, unused_imports))]

mod attributes;
mod compile;
mod contains;
mod error;
mod locate;
mod matcher;
mod memo;
mod parts;
mod path;
mod pattern;
mod pseudo;
mod query;
mod syntax;
mod tally;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub(crate) use compile::compile;
pub use error::{SelectorError, SelectorErrorKind};
pub(crate) use matcher::Matcher;
pub use parts::{AttributeValues, Texts};
pub use path::Paths;
pub(crate) use pattern::{Axis, Generated, Pattern, PatternList, Specificity, Test};
pub(crate) use pseudo::is_listed;
pub use query::{Select, SelectWithin};
pub(crate) use syntax::{Dialect, Namespaces};

use crate::Budget;
use crate::dom::{Document, Element, Node};

/// A parsed selector, or a list of them with commas between. It is `Send + Sync`, and serves for
/// any number of documents.
#[derive(Clone)]
pub struct Selector {
    source: Box<str>,
    patterns: PatternList,
}

impl Selector {
    /// Parses a selector. One that is invalid or unsupported is an error, even inside `:is()`.
    pub fn parse(selector: &str) -> Result<Self, SelectorError> {
        match compile(&mut cssparser::Parser::new(selector), Dialect::Query, None) {
            Ok(patterns) => Ok(Self { source: selector.into(), patterns }),
            Err(kind) => Err(locate::locate(selector, kind)),
        }
    }

    /// The matching elements below `scope`, in document order, like `querySelectorAll`.
    ///
    /// The selector may refer to elements outside `scope`; `:scope` is that node itself.
    pub fn select<'s, 'd>(&'s self, scope: impl Into<Node<'d>>) -> Select<'s, 'd> {
        Select::new(&self.patterns, scope.into())
    }

    /// [`select`](Self::select), charged to a budget. The iterator ends after an error.
    pub fn select_within<'s, 'd>(
        &'s self,
        scope: impl Into<Node<'d>>,
        budget: &'s Budget,
    ) -> SelectWithin<'s, 'd> {
        self.select(scope).within(budget)
    }

    /// The first matching element below `scope`, like `querySelector`.
    pub fn first<'d>(&self, scope: impl Into<Node<'d>>) -> Option<Element<'d>> {
        self.select(scope).next()
    }

    /// Whether the element matches. To test many, [`select`](Self::select) is faster.
    pub fn matches(&self, element: Element<'_>) -> bool {
        Matcher::new(element.node()).matches_any(&self.patterns, element)
    }

    /// The element itself if it matches, or else its nearest ancestor that does.
    pub fn closest<'d>(&self, element: Element<'d>) -> Option<Element<'d>> {
        let mut matcher = Matcher::new(element.node());
        std::iter::successors(Some(element), |element| element.parent_element())
            .find(|element| matcher.matches_any(&self.patterns, *element))
    }
}

impl FromStr for Selector {
    type Err = SelectorError;

    fn from_str(selector: &str) -> Result<Self, SelectorError> {
        Self::parse(selector)
    }
}

/// Writes the selector as it was given.
impl fmt::Display for Selector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.source)
    }
}

impl fmt::Debug for Selector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Selector").field(&self.source).finish()
    }
}

impl Document {
    /// The elements that match, in document order.
    pub fn select<'s, 'd>(&'d self, selector: &'s Selector) -> Select<'s, 'd> {
        selector.select(self.root())
    }
}

impl<'d> Node<'d> {
    /// The elements below this node that match, in document order.
    pub fn select<'s>(self, selector: &'s Selector) -> Select<'s, 'd> {
        selector.select(self)
    }
}
