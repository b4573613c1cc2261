//! The result of the cascade.

use super::values::Page;
use super::{Options, Style, walk};
use crate::dom::{Document, Node, QuirksMode};
use crate::{Budget, LimitError};

/// The computed styles of a document's elements, as they were when computed.
#[derive(Clone, Debug)]
pub struct Styles {
    /// Elements that are styled alike share one. The first is `Style::INITIAL`.
    shared: Vec<Style>,
    /// An index into `shared` for each node.
    by_node: Vec<u32>,
}

impl Styles {
    /// Runs the cascade over the default styles, the page's own, and those in `options`.
    pub fn compute(document: &Document, options: &Options) -> Self {
        Self::compute_within(document, options, &Budget::unlimited())
            .expect("an unlimited budget refuses nothing")
    }

    /// [`compute`](Self::compute), charged to a budget. A page can have a rule for each of its
    /// elements, so use this one for pages that you do not trust.
    pub fn compute_within(
        document: &Document,
        options: &Options,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let page = Page::new(options, document.quirks_mode() == QuirksMode::Quirks);
        Self::cascade(document, options, page, budget)
    }

    /// The same, with the properties that layout needs: see [`Style::box_properties`].
    pub fn compute_with_boxes(
        document: &Document,
        options: &Options,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let page = Page::new(options, document.quirks_mode() == QuirksMode::Quirks);
        Self::cascade(document, options, Page { boxes: true, ..page }, budget)
    }

    pub(super) fn cascade(
        document: &Document,
        options: &Options,
        page: Page,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let (shared, by_node) = walk::compute(document, options, page, budget)?;
        Ok(Self { shared, by_node })
    }

    /// The style of an element, or of the element that holds a text. A node outside the tree, as
    /// in a `<template>`, has the initial values.
    #[inline]
    pub fn get<'a>(&self, node: impl Into<Node<'a>>) -> &Style {
        let index = self.by_node.get(node.into().id().index());
        &self.shared[index.map_or(0, |index| *index as usize)]
    }
}
