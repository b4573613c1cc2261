//! The result of the cascade.

use super::options::Options;
use super::properties::Style;
use super::values::Page;
use super::walk::{self, Computed};
use crate::dom::{Document, Element, Node, QuirksMode};
use crate::{Budget, LimitError};

/// The computed styles of a document's elements, as they were when computed.
#[derive(Clone, Debug)]
pub struct Styles(Computed);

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
        walk::compute(document, options, page, budget).map(Self)
    }

    /// The same, with the properties that layout needs: see [`Style::box_properties`].
    pub fn compute_with_boxes(
        document: &Document,
        options: &Options,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let page = Page::new(options, document.quirks_mode() == QuirksMode::Quirks);
        walk::compute(document, options, Page { boxes: true, ..page }, budget).map(Self)
    }

    /// The style of an element, or of the element that holds a text. A node outside the tree, as
    /// in a `<template>`, has the initial values.
    #[inline]
    pub fn get<'a>(&self, node: impl Into<Node<'a>>) -> &Style {
        let node = node.into();
        let element = node.as_element().or_else(|| node.parent_element());
        &self.0.styles[element.map_or(0, |element| self.index_of(element))]
    }

    /// The styles of the element's `::before` and `::after`, where those have any `content`. Only
    /// [`compute_with_boxes`](Self::compute_with_boxes) finds them.
    pub fn generated(&self, element: Element<'_>) -> [Option<&Style>; 2] {
        let indices = self.0.generated[self.index_of(element)];
        indices.map(|index| (index != 0).then(|| &self.0.styles[index as usize]))
    }

    #[inline]
    fn index_of(&self, element: Element<'_>) -> usize {
        self.0.by_node.get(element.id().index()).map_or(0, |index| *index as usize)
    }
}
