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
//! Selecting takes time linear in the size of the document, whatever its shape and the selector.

// What only the cascade uses is idle without it.
#![cfg_attr(not(feature = "style"), allow(dead_code, unused_imports))]

mod compile;
mod error;
mod locate;
mod matcher;
mod memo;
mod pattern;
mod pseudo;
mod syntax;
#[cfg(test)]
mod tests;

use std::fmt;
use std::iter::FusedIterator;
use std::str::FromStr;

pub(crate) use compile::compile;
pub use error::{SelectorError, SelectorErrorKind};
pub(crate) use matcher::Matcher;
pub(crate) use pattern::{Axis, Pattern, PatternList, Specificity, Test};
pub(crate) use pseudo::is_listed;
pub(crate) use syntax::{Dialect, Namespaces};

use crate::dom::{Descendants, Document, Element, Node};
use crate::{Budget, LimitError};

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
        let scope = scope.into();
        Select {
            patterns: &self.patterns,
            matcher: Matcher::new(scope),
            nodes: scope.descendants(),
        }
    }

    /// [`select`](Self::select), charged to a budget. The iterator ends after an error.
    pub fn select_within<'s, 'd>(
        &'s self,
        scope: impl Into<Node<'d>>,
        budget: &'s Budget,
    ) -> SelectWithin<'s, 'd> {
        SelectWithin { select: Some(self.select(scope)), budget }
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

/// The iterator of [`Selector::select`].
pub struct Select<'s, 'd> {
    patterns: &'s [Pattern],
    matcher: Matcher<'s>,
    nodes: Descendants<'d>,
}

impl<'d> Iterator for Select<'_, 'd> {
    type Item = Element<'d>;

    fn next(&mut self) -> Option<Element<'d>> {
        let mut elements = self.nodes.by_ref().filter_map(Node::as_element);
        elements.find(|element| self.matcher.matches_any(self.patterns, *element))
    }
}

impl FusedIterator for Select<'_, '_> {}

impl fmt::Debug for Select<'_, '_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Select").finish_non_exhaustive()
    }
}

/// The iterator of [`Selector::select_within`].
#[derive(Debug)]
pub struct SelectWithin<'s, 'd> {
    select: Option<Select<'s, 'd>>,
    budget: &'s Budget,
}

impl<'d> Iterator for SelectWithin<'_, 'd> {
    type Item = Result<Element<'d>, LimitError>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.select.as_mut()?.next()?;
        Some(self.budget.work(1).map(|()| found).inspect_err(|_| self.select = None))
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
