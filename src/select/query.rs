//! The iterators over a selector's matches.

use std::fmt;
use std::iter::FusedIterator;

use super::matcher::Matcher;
use super::pattern::{Pattern, Test};
use crate::dom::{Descendants, Element, Listed, Mark, Node, Tag, Tagged};
use crate::{Budget, LimitError};

/// The iterator of [`Selector::select`](super::Selector::select).
pub struct Select<'s, 'd> {
    patterns: &'s [Pattern],
    pub(super) matcher: Matcher<'s>,
    candidates: Candidates<'d>,
}

/// The elements that are worth trying.
enum Candidates<'d> {
    /// Those in a part of the document.
    Below(Descendants<'d>),
    All(Listed<'d>),
    /// Those that have a name that the selector asks for.
    Tagged(Tagged<'d>),
    /// Those that may have the id or class that it asks for.
    Called(Listed<'d>, Mark),
}

impl<'d> Candidates<'d> {
    fn new(patterns: &[Pattern], scope: Node<'d>) -> Self {
        if scope != scope.document().root() {
            return Self::Below(scope.descendants());
        }
        let listed = scope.document().listed_elements();
        let tags = patterns.iter().map(|pattern| match pattern.tests.first()? {
            Test::Tag(tag) => Some(*tag),
            Test::Name(_) => Some(Tag::Other),
            _ => None,
        });
        match (tags.collect::<Option<Vec<_>>>(), patterns) {
            (Some(tags), _) => Self::Tagged(scope.document().elements_tagged(tags)),
            (None, [only]) if let [Test::Id(word) | Test::Class(word), ..] = &only.tests[..] => {
                Self::Called(listed, word.mark)
            }
            _ => Self::All(listed),
        }
    }
}

impl<'s, 'd> Select<'s, 'd> {
    pub(super) fn new(patterns: &'s [Pattern], scope: Node<'d>) -> Self {
        Self {
            patterns,
            matcher: Matcher::new(scope),
            candidates: Candidates::new(patterns, scope),
        }
    }

    pub(super) fn within(mut self, budget: &'s Budget) -> SelectWithin<'s, 'd> {
        self.matcher.limit_to(budget);
        SelectWithin { select: self, budget: Some(budget) }
    }
}

impl<'d> Iterator for Select<'_, 'd> {
    type Item = Element<'d>;

    fn next(&mut self) -> Option<Element<'d>> {
        let Self { patterns, matcher, candidates } = self;
        match candidates {
            Candidates::Below(nodes) => matcher.find(patterns, |tally| {
                nodes.inspect(|_| tally.steps += 1).find_map(Node::as_element)
            }),
            Candidates::All(listed) => matcher.find(patterns, |_| listed.next()),
            Candidates::Tagged(tagged) => matcher.find(patterns, |_| tagged.next()),
            Candidates::Called(listed, mark) => {
                matcher.find(patterns, |_| listed.next_called(*mark))
            }
        }
    }
}

impl FusedIterator for Select<'_, '_> {}

impl fmt::Debug for Select<'_, '_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Select").finish_non_exhaustive()
    }
}

/// The iterator of [`Selector::select_within`](super::Selector::select_within).
#[derive(Debug)]
pub struct SelectWithin<'s, 'd> {
    select: Select<'s, 'd>,
    /// `None` after an error.
    budget: Option<&'s Budget>,
}

impl<'d> Iterator for SelectWithin<'_, 'd> {
    type Item = Result<Element<'d>, LimitError>;

    fn next(&mut self) -> Option<Self::Item> {
        let budget = self.budget?;
        let found = self.select.next();
        let charged = self.select.matcher.settle(budget).inspect_err(|_| self.budget = None);
        charged.map(|()| found).transpose()
    }
}

impl FusedIterator for SelectWithin<'_, '_> {}
