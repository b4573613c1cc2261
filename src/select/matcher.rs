//! Matches patterns against elements.
//!
//! The `selectors` crate has a matcher too, but it recurses on the document's depth for `:has()`,
//! and is quadratic in it for descendant combinators. This one recurses only on the selector.

use std::iter;
use std::marker::PhantomData;

use foldhash::HashMap;

use super::attributes::{AttributeTests, BYTES_PER_STEP};
use super::contains::Needle;
use super::memo::{Memo, Question};
use super::pattern::{Among, Axis, Nth, Pattern, Test};
use super::pseudo::is_custom_element_name;
use super::tally::Tally;
use crate::dom::{Edge, Element, NameId, Namespace, Node, NodeId, NodeKind};
use crate::{Budget, LimitError};

/// Matches the elements of one document against patterns that outlive it.
pub(crate) struct Matcher<'a> {
    scope: Option<NodeId>,
    attributes: AttributeTests,
    pub(super) memo: Memo,
    /// The place found last, from which the next sibling's follows.
    last_placed: Option<((Question, NodeId), i64)>,
    /// The steps that searches for text have taken.
    searched: usize,
    /// Invariant, so that a pattern cannot be dropped while the memo holds its address.
    patterns: PhantomData<fn(&'a Pattern) -> &'a Pattern>,
}

impl<'a> Matcher<'a> {
    /// `:scope` is `scope` if that is an element, and otherwise `:root`.
    pub(crate) fn new(scope: Node<'_>) -> Self {
        Self {
            scope: scope.as_element().map(|element| element.id()),
            attributes: AttributeTests::new(scope.document()),
            memo: Memo::default(),
            last_placed: None,
            searched: 0,
            patterns: PhantomData,
        }
    }

    /// From now on, gives up at the end of the budget. Answers count only once they are settled.
    pub(crate) fn limit_to(&mut self, budget: &Budget) {
        self.memo.tally = Tally::within(budget);
    }

    /// Charges what matching has cost since the last call.
    #[inline]
    pub(crate) fn settle(&mut self, budget: &Budget) -> Result<(), LimitError> {
        self.memo.tally.settle(budget)
    }

    #[inline(always)]
    pub(crate) fn matches(&mut self, pattern: &'a Pattern, element: Element<'_>) -> bool {
        self.memo.tally.steps += 1;
        let Some(tests) = tests_left(pattern, element) else { return false };
        self.memo.earn();
        self.passes_all(tests, element)
    }

    pub(super) fn matches_any(&mut self, patterns: &'a [Pattern], element: Element<'_>) -> bool {
        patterns.iter().any(|pattern| self.matches(pattern, element))
    }

    /// The first of the elements from `next` that matches any of the patterns.
    #[inline(always)]
    pub(super) fn find<'d>(
        &mut self,
        patterns: &'a [Pattern],
        mut next: impl FnMut(&mut Tally) -> Option<Element<'d>>,
    ) -> Option<Element<'d>> {
        while !self.memo.tally.is_overdrawn() {
            let element = next(&mut self.memo.tally)?;
            for pattern in patterns {
                if self.matches(pattern, element) {
                    return Some(element);
                }
            }
        }
        None
    }

    #[inline(always)]
    fn passes_all(&mut self, tests: &[Test], element: Element<'_>) -> bool {
        self.memo.spend(tests.len());
        for test in tests {
            if !self.passes(test, element) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn passes(&mut self, test: &Test, element: Element<'_>) -> bool {
        match test {
            Test::Tag(tag) => element.tag() == *tag,
            Test::Name(name) => {
                self.memo.spend(name.len() / BYTES_PER_STEP);
                element.name().eq_ignore_ascii_case(name)
            }
            Test::Namespace(namespace) => element.namespace() == *namespace,
            Test::Attribute(test)
                if let Some(present) = test.common.and_then(|it| element.is_known_to_have(it))
                    && (!present || test.value.is_none()) =>
            {
                present
            }
            Test::Id(_) | Test::Class(_) | Test::Attribute(_) => {
                self.attributes.passes(test, element, &mut self.memo)
            }
            Test::Never | Test::Generated(..) => false,
            Test::Related(Axis::Parent, pattern) => {
                element.parent().is_some_and(|parent| self.visit(pattern, parent))
            }
            _ => self.passes_structural(test, element),
        }
    }

    fn passes_structural(&mut self, test: &Test, element: Element<'_>) -> bool {
        let node = element.node();
        let is_root = || node.parent().is_some_and(|parent| parent.kind() == NodeKind::Document);
        match test {
            Test::Root => is_root(),
            Test::Scope => self.scope.map_or_else(is_root, |scope| scope == node.id()),
            Test::Empty => !self.walk(
                Question::of(test),
                node.first_child(),
                Node::next_sibling,
                |it, child| {
                    it.memo.spend(1);
                    let has_text = child.as_text().is_some_and(|text| !text.is_empty());
                    (has_text || child.as_element().is_some()).then_some(true)
                },
            ),
            Test::CustomElement => {
                self.memo.spend(16 + element.name().len() / 64);
                is_custom_element_name(element.name())
            }
            Test::Contains(needle) => self.contains(Question::of(test), needle, node),
            Test::Nth(nth) => self.has_place(Question::of(test), nth, element),
            Test::Any(patterns) => self.visit_any(patterns, node),
            Test::Not(patterns) => !self.visit_any(patterns, node),
            Test::Related(axis, pattern) => self.related(Question::of(test), *axis, pattern, node),
            Test::Nearest { decider, wanted } => {
                self.walk(Question::of(test), Some(node), Node::parent, |matcher, node| {
                    matcher.visit_any(decider, node).then(|| matcher.visit_any(wanted, node))
                })
            }
            _ => unreachable!("`passes` deals with the tests on the element alone"),
        }
    }

    /// One search answers for a whole subtree. Asked from the inside out, as `closest` does, such
    /// searches would repeat each other; so once they have cost as much, the whole tree is searched.
    fn contains(&mut self, question: Question, needle: &Needle, node: Node<'_>) -> bool {
        if let Some(answer) = self.memo.recall(question, node) {
            return answer;
        }
        let cost = |(nodes, bytes): (usize, usize)| 2 * nodes + bytes;
        let whole = cost((node.document().id_bound(), node.document().source().len()));
        let root = if self.searched > whole { node.ancestors().last() } else { None };
        let remember = |element, answer| self.memo.remember(question, element, answer);
        let steps = cost(needle.search(root.unwrap_or(node), remember));
        self.searched += steps;
        self.memo.tally.steps += steps as u64;
        self.memo.recall(question, node) == Some(true)
    }

    /// Matches a part of a selector, which may be asked about the same node many times.
    #[inline(always)]
    fn visit(&mut self, pattern: &Pattern, node: Node<'_>) -> bool {
        self.memo.spend(1);
        let Some(element) = node.as_element() else {
            return false;
        };
        match tests_left(pattern, element) {
            None => false,
            Some([]) => true,
            Some(tests) => self.visit_element(Question::of(pattern), tests, element),
        }
    }

    #[inline(never)]
    fn visit_element(&mut self, question: Question, tests: &[Test], element: Element<'_>) -> bool {
        self.memo.get(question, element.node()).unwrap_or_else(|| {
            let answer = self.passes_all(tests, element);
            self.memo.set(question, element.node(), answer);
            answer
        })
    }

    fn visit_any(&mut self, patterns: &[Pattern], node: Node<'_>) -> bool {
        !self.memo.tally.is_overdrawn() && patterns.iter().any(|pattern| self.visit(pattern, node))
    }

    fn related(
        &mut self,
        question: Question,
        axis: Axis,
        pattern: &Pattern,
        node: Node<'_>,
    ) -> bool {
        let any = |matcher: &mut Self, node: Node<'_>| matcher.visit(pattern, node).then_some(true);
        let first = |matcher: &mut Self, node: Node<'_>| {
            let answer = matcher.visit(pattern, node);
            node.as_element().map(|_| answer)
        };
        let (previous, next) = (Node::previous_sibling, Node::next_sibling);
        match axis {
            Axis::Parent => unreachable!("`passes` takes a single step itself"),
            Axis::Ancestor => match pattern.tests.last() {
                // In `a b c`, if the nearest `b` has no `a` above it, no further one has.
                Some(above @ Test::Related(Axis::Ancestor, _)) => {
                    self.walk(question, node.parent(), Node::parent, |matcher, node| {
                        matcher.memo.spend(1);
                        let element = node.as_element()?;
                        let (_, own) = tests_left(pattern, element)?.split_last()?;
                        let is_nearest = matcher.passes_all(own, element);
                        is_nearest.then(|| matcher.passes_structural(above, element))
                    })
                }
                _ => self.walk(question, node.parent(), Node::parent, any),
            },
            Axis::PreviousSibling => self.walk(question, previous(node), previous, first),
            Axis::EarlierSibling => self.walk(question, previous(node), previous, any),
            Axis::NextSibling => self.walk(question, next(node), next, first),
            Axis::LaterSibling => self.walk(question, next(node), next, any),
            Axis::Child => self.walk(question, node.first_child(), next, any),
            Axis::Descendant => self.has_descendant(question, pattern, node),
        }
    }

    /// Steps from node to node until `verdict` gives one; false if it never does. The answer is
    /// also that of a walk from any node passed, and is remembered for each.
    #[inline]
    fn walk<'d>(
        &mut self,
        question: Question,
        start: Option<Node<'d>>,
        step: impl Fn(Node<'d>) -> Option<Node<'d>> + Copy,
        verdict: impl Fn(&mut Self, Node<'d>) -> Option<bool>,
    ) -> bool {
        let (mut next, mut passed, mut answer) = (start, 0, false);
        while let Some(node) = next {
            passed += 1;
            if let Some(found) = self.memo.get(question, node).or_else(|| verdict(self, node)) {
                answer = found;
                break;
            }
            next = step(node);
        }
        if self.memo.is_active() {
            let path = iter::successors(start, |node| step(*node));
            path.take(passed).for_each(|node| self.memo.set(question, node, answer));
        }
        answer
    }

    /// What is remembered of a node is whether it has a descendant that matches.
    fn has_descendant(&mut self, question: Question, pattern: &Pattern, root: Node<'_>) -> bool {
        let mut edges = root.traverse();
        while let Some(edge) = edges.next() {
            let node = match edge {
                Edge::Open(node) => node,
                Edge::Close(node) => {
                    self.memo.set(question, node, false);
                    continue;
                }
            };
            let known = self.memo.get(question, node);
            if known == Some(true) || node != root && self.visit(pattern, node) {
                let mut holder = node;
                while holder != root && self.memo.is_active() {
                    holder = holder.parent().unwrap_or(root);
                    self.memo.set(question, holder, true);
                }
                return true;
            }
            if known == Some(false) {
                edges.skip_children();
            }
        }
        false
    }

    fn has_place<'d>(&mut self, question: Question, nth: &Nth, element: Element<'d>) -> bool {
        let step = |node: &Node<'d>| {
            if nth.from_end { node.next_sibling() } else { node.previous_sibling() }
        };
        let mut place = 1;
        for sibling in iter::successors(step(&element), step) {
            if self.memo.is_active() {
                let known = self.memo.get(question, element.node());
                return known.unwrap_or_else(|| self.place_all(question, nth, element));
            }
            self.memo.spend(1);
            let counts = sibling.as_element().is_some_and(|sibling| match &nth.among {
                Among::All => true,
                Among::SameName => kind_of(sibling) == kind_of(element),
                Among::Matching(patterns) => self.visit_any(patterns, sibling.node()),
            });
            match self.last_placed {
                _ if !counts => continue,
                Some((placed, its_place)) if placed == (question, sibling.id()) => {
                    place += its_place;
                    break;
                }
                _ => place += 1,
            }
            if nth.is_past(place) {
                return false;
            }
        }
        self.last_placed = Some(((question, element.id()), place));
        nth.accepts(place)
    }

    /// Answers for all of the element's siblings in one pass.
    fn place_all(&mut self, question: Question, nth: &Nth, element: Element<'_>) -> bool {
        let mut siblings: Vec<_> =
            element.parent().iter().flat_map(|it| it.child_elements()).collect();
        if nth.from_end {
            siblings.reverse();
        }
        let mut places = HashMap::<_, i64>::default();
        for sibling in siblings {
            self.memo.spend(8);
            let group = match &nth.among {
                Among::Matching(patterns) if !self.visit_any(patterns, sibling.node()) => {
                    self.memo.set(question, sibling.node(), false);
                    continue;
                }
                Among::SameName => Some(kind_of(sibling)),
                _ => None,
            };
            let place = places.entry(group).or_default();
            *place += 1;
            self.memo.set(question, sibling.node(), nth.accepts(*place));
        }
        self.memo.get(question, element.node()) == Some(true)
    }
}

/// Most elements fail a pattern's first test, which is worth finding out without a call. For any
/// other, this gives the tests that are still to make.
#[inline(always)]
fn tests_left<'p>(pattern: &'p Pattern, element: Element<'_>) -> Option<&'p [Test]> {
    match &pattern.tests[..] {
        [Test::Tag(tag), rest @ ..] => (element.tag() == *tag).then_some(rest),
        [Test::Id(word) | Test::Class(word), ..] if !element.may_be_called(word.mark) => None,
        tests => Some(tests),
    }
}

#[inline]
fn kind_of(element: Element<'_>) -> (NameId, Namespace) {
    (element.name_id(), element.namespace())
}
