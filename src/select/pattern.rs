//! A selector in the form that the matcher runs.
//!
//! Combinators and `:has()` both become a test on related elements: `ul > li:has(a)` is "named
//! `li`, with a descendant that is named `a`, and with a parent that is named `ul`".

use std::ops::Deref;
use std::sync::Arc;

use selectors::attr::{AttrSelectorOperator, NamespaceConstraint, ParsedCaseSensitivity};

use super::contains::Needle;
use crate::dom::{Mark, Namespace, Tag};

/// Alternatives. They are shared, because nested rules refer to their parent's.
#[derive(Clone)]
pub(crate) struct PatternList(Arc<Alternatives>);

struct Alternatives {
    patterns: Box<[Pattern]>,
    /// The highest of the patterns', found once for all the rules that refer to them.
    specificity: Specificity,
    depth: usize,
}

impl PatternList {
    pub(super) fn specificity(&self) -> Specificity {
        self.0.specificity
    }
}

impl FromIterator<Pattern> for PatternList {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        let patterns: Box<[_]> = patterns.into_iter().collect();
        let specificity = patterns.iter().map(|it| it.specificity).max().unwrap_or_default();
        let depth = patterns.iter().map(|it| it.depth).max().unwrap_or(0);
        Self(Arc::new(Alternatives { patterns, specificity, depth }))
    }
}

impl Deref for PatternList {
    type Target = [Pattern];

    fn deref(&self) -> &[Pattern] {
        &self.0.patterns
    }
}

/// Tests that one element must all pass.
pub(crate) struct Pattern {
    /// Those that look at other elements come last.
    pub(crate) tests: Box<[Test]>,
    pub(crate) specificity: Specificity,
    /// How deeply patterns nest below this one, which is how deeply matching recurses.
    pub(super) depth: usize,
}

/// Counts of ids, of classes and the like, and of element names. The order is the cascade's.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Specificity(pub(super) [u16; 3]);

impl Specificity {
    pub(super) const NONE: Self = Self([0, 0, 0]);
    pub(super) const ID: Self = Self([1, 0, 0]);
    pub(super) const CLASS: Self = Self([0, 1, 0]);
    pub(super) const NAME: Self = Self([0, 0, 1]);

    pub(super) fn plus(self, other: Self) -> Self {
        Self([0, 1, 2].map(|index| self.0[index].saturating_add(other.0[index])))
    }
}

pub(crate) enum Test {
    /// A well-known name.
    Tag(Tag),
    /// Any other name, in lower case.
    Name(Box<str>),
    Namespace(Namespace),
    Id(Called),
    Class(Called),
    Attribute(Box<AttributeTest>),
    Root,
    Scope,
    Empty,
    /// The name is one that only a script can define.
    CustomElement,
    Contains(Box<Needle>),
    Never,
    /// A box that is generated in each element that matches. No element passes this test.
    Generated(Generated, Box<Pattern>),
    Nth(Box<Nth>),
    Any(PatternList),
    Not(PatternList),
    /// Some element along the axis matches.
    Related(Axis, Box<Pattern>),
    /// Of the element and its ancestors, the nearest that matches `decider` matches `wanted`.
    Nearest {
        decider: PatternList,
        wanted: PatternList,
    },
}

/// `::before` or `::after`.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Generated {
    Before,
    After,
}

/// An id or a class.
pub(crate) struct Called {
    pub(crate) text: Box<str>,
    pub(super) mark: Mark,
}

impl Called {
    pub(super) fn new(text: &str) -> Self {
        Self { text: text.into(), mark: Mark::of(text.as_bytes()) }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Axis {
    Parent,
    Ancestor,
    PreviousSibling,
    EarlierSibling,
    Child,
    Descendant,
    NextSibling,
    LaterSibling,
}

pub(crate) struct AttributeTest {
    /// In lower case.
    pub(crate) name: Box<str>,
    /// If the name is a common one, and in no namespace.
    pub(super) common: Option<Mark>,
    /// With none, `[href]` does not find `xlink:href`.
    pub(super) namespace: Option<NamespaceConstraint<Box<str>>>,
    pub(crate) value: Option<(AttrSelectorOperator, Box<str>, ParsedCaseSensitivity)>,
}

/// The element's place among its siblings is `step * n + offset`, for some n from 0 up.
pub(crate) struct Nth {
    pub(super) step: i64,
    pub(super) offset: i64,
    pub(super) from_end: bool,
    pub(super) among: Among,
}

/// The siblings that count.
pub(super) enum Among {
    All,
    SameName,
    Matching(PatternList),
}

impl Nth {
    /// Places count from 1.
    pub(super) fn accepts(&self, place: i64) -> bool {
        let distance = place - self.offset;
        match self.step {
            0 => distance == 0,
            step => distance % step == 0 && distance / step >= 0,
        }
    }

    /// Whether no place from this one on is accepted.
    pub(super) fn is_past(&self, place: i64) -> bool {
        self.step <= 0 && place > self.offset
    }
}

impl Test {
    /// How deeply patterns nest below this test.
    pub(super) fn depth(&self) -> usize {
        let below = |patterns: &PatternList| 1 + patterns.0.depth;
        match self {
            Test::Any(patterns) | Test::Not(patterns) => below(patterns),
            Test::Nth(nth) => match &nth.among {
                Among::Matching(patterns) => below(patterns),
                Among::All | Among::SameName => 1,
            },
            Test::Related(_, pattern) | Test::Generated(_, pattern) => 1 + pattern.depth,
            Test::Nearest { decider, wanted } => below(decider).max(below(wanted)),
            _ => 0,
        }
    }
}
