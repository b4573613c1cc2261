//! Finds the few rules that are worth trying on an element.
//!
//! A selector that needs a key which the page lacks is dropped, and any other is filed under the
//! rarest key that it asks of its subject. If it asks a still rarer one of an ancestor, as
//! `.total td` does, it is filed only while the walk is inside an element with that key.

use std::mem::replace;
use std::ops::Range;

use foldhash::HashMap;
use selectors::attr::AttrSelectorOperator;

use super::keys::{Key, Keys};
use super::sheet::Rule;
use crate::dom::{Element, Namespace};
use crate::select::{Axis, Generated, Matcher, Pattern, Specificity, Test};
use crate::{Budget, LimitError};

/// How many tests are looked at for one selector. Nested rules can refer to exponentially many.
const MAX_TESTS: usize = 128;

/// The most places in which one selector is filed under an ancestor.
const MAX_GATED: usize = 64;

/// One selector of a rule.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'s> {
    pub(super) rule: &'s Rule<'s>,
    pub(super) specificity: Specificity,
    /// If so, the rule styles that box of the element, and not the element itself.
    pub(super) generated: Option<Generated>,
    pattern: &'s Pattern,
}

/// What is filed under one key. The numbers are indices into the `RuleIndex`'s lists.
#[derive(Default)]
struct Bucket {
    candidates: Vec<u32>,
    /// Candidates to file in other buckets while an element with this key is open.
    inside: Vec<(u32, u32)>,
    /// Whether an open element has the key, so that `inside` is filed.
    open: bool,
    /// The last place in `keys.of_elements` at which an element with the key starts, plus one.
    seen_at: usize,
}

pub(super) struct RuleIndex<'s> {
    pub(super) candidates: Vec<Candidate<'s>>,
    keys: Keys,
    /// How much of `keys.of_elements` the walk has passed.
    passed: usize,
    /// For each key; 0 if nothing is filed under it.
    bucket_of: Vec<u32>,
    buckets: Vec<Bucket>,
    /// The buckets of the copies that share one row of attributes.
    of_copies: HashMap<usize, Vec<u32>>,
    /// The buckets of the current element.
    current: Vec<u32>,
    /// The open elements' buckets that have anything `inside`.
    gates: Vec<u32>,
}

impl<'s> RuleIndex<'s> {
    pub(super) fn new(
        keys: Keys,
        rules: impl Iterator<Item = &'s Rule<'s>>,
        with_generated: bool,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let mut index = Self {
            candidates: Vec::new(),
            passed: 0,
            bucket_of: vec![0; keys.counts.len()],
            keys,
            buckets: vec![Bucket::default()],
            of_copies: HashMap::default(),
            current: Vec::new(),
            gates: Vec::new(),
        };
        let mut needed = Vec::new();
        for rule in rules.filter(|rule| !rule.declarations.is_empty()) {
            for whole in rule.patterns.iter() {
                let (generated, pattern) = match &whole.tests[..] {
                    [Test::Tag(tag), ..] if index.keys.count(Key::of_tag(*tag)) == 0 => continue,
                    [Test::Generated(..)] if !with_generated => continue,
                    [Test::Generated(generated, pattern)] => (Some(*generated), &**pattern),
                    _ => (None, whole),
                };
                let specificity = whole.specificity;
                index.file(
                    Candidate { rule, specificity, generated, pattern },
                    &mut needed,
                    budget,
                )?;
            }
        }
        Ok(index)
    }

    fn file(
        &mut self,
        candidate: Candidate<'s>,
        needed: &mut Vec<Key>,
        budget: &Budget,
    ) -> Result<(), LimitError> {
        needed.clear();
        let mut needs = Needs { keys: &self.keys, needed, fuel: MAX_TESTS };
        let anything = needs.key(Key::ANY);
        let (subject, ancestor) = needs.of(candidate.pattern, &anything);
        budget.work(64 * (MAX_TESTS - needs.fuel) as u64)?;
        if subject.count == 0 || ancestor.count == 0 {
            return Ok(());
        }
        let places = subject.keys.len() * ancestor.keys.len();
        let is_gated = ancestor.count < subject.count && places <= MAX_GATED;
        let places = if is_gated { places } else { subject.keys.len() };
        budget.memory(2 * (size_of::<Candidate<'_>>() + 8 * places) as u64)?;
        let number = self.candidates.len() as u32;
        self.candidates.push(candidate);
        for &key in &needed[subject.keys] {
            let bucket = self.bucket_for(key);
            if is_gated {
                for &gate in &needed[ancestor.keys.clone()] {
                    let gate = self.bucket_for(gate);
                    self.buckets[gate as usize].inside.push((bucket, number));
                }
            } else {
                self.buckets[bucket as usize].candidates.push(number);
            }
        }
        Ok(())
    }

    fn bucket_for(&mut self, key: Key) -> u32 {
        let bucket = &mut self.bucket_of[key.index()];
        if *bucket == 0 {
            *bucket = self.buckets.len() as u32;
            self.buckets.push(Bucket::default());
        }
        *bucket
    }

    /// Opens the next element of the document, and lists the candidates that match it. Some may
    /// come twice. Returns what to give [`leave`](Self::leave) when the element closes.
    #[inline]
    pub(super) fn enter(
        &mut self,
        element: Element<'_>,
        matcher: &mut Matcher<'s>,
        matched: &mut Vec<u32>,
        budget: &Budget,
    ) -> Result<usize, LimitError> {
        self.find_buckets(element);
        matched.clear();
        for &bucket in &self.current {
            for &number in &self.buckets[bucket as usize].candidates {
                if matcher.matches(self.candidates[number as usize].pattern, element) {
                    matched.push(number);
                }
            }
        }
        matcher.settle(budget)?;
        let (mark, mut steps) = (self.gates.len(), self.current.len() + matched.len());
        for &gate in &self.current {
            let bucket = &mut self.buckets[gate as usize];
            if bucket.inside.is_empty() || bucket.open {
                continue;
            }
            bucket.open = true;
            self.gates.push(gate);
            steps += bucket.inside.len();
            for next in 0..bucket.inside.len() {
                let (subject, number) = self.buckets[gate as usize].inside[next];
                self.buckets[subject as usize].candidates.push(number);
            }
        }
        budget.work(8 * steps as u64)?;
        Ok(mark)
    }

    /// Elements close in the reverse of the order they opened in, so theirs were filed last.
    #[inline]
    pub(super) fn leave(&mut self, mark: usize) {
        while self.gates.len() > mark
            && let Some(gate) = self.gates.pop()
        {
            self.buckets[gate as usize].open = false;
            for next in 0..self.buckets[gate as usize].inside.len() {
                let (subject, _) = self.buckets[gate as usize].inside[next];
                self.buckets[subject as usize].candidates.pop();
            }
        }
    }

    #[inline(always)]
    fn find_buckets(&mut self, element: Element<'_>) {
        let row = element.shared_attributes();
        if let Some(known) = row.and_then(|row| self.of_copies.get(&row)) {
            return self.current.clone_from(known);
        }
        self.current.clear();
        let place = self.passed + 1;
        loop {
            let key = self.keys.of_elements[self.passed];
            self.passed += 1;
            let bucket = self.bucket_of[key.index()];
            if bucket != 0 && replace(&mut self.buckets[bucket as usize].seen_at, place) != place {
                self.current.push(bucket);
            }
            if key == Key::ANY {
                break;
            }
        }
        if let Some(row) = row {
            self.of_copies.insert(row, self.current.clone());
        }
    }
}

/// An element can match only if it has one of some keys.
#[derive(Clone)]
struct Need {
    /// Where they are in `Needs::needed`.
    keys: Range<usize>,
    /// How often they occur in the document.
    count: u64,
}

impl Need {
    const IMPOSSIBLE: Self = Self { keys: 0..0, count: 0 };

    fn rarer(self, other: Self) -> Self {
        if other.count < self.count { other } else { self }
    }
}

/// Works out what one selector needs.
struct Needs<'k> {
    keys: &'k Keys,
    needed: &'k mut Vec<Key>,
    fuel: usize,
}

impl Needs<'_> {
    fn key(&mut self, key: Key) -> Need {
        self.needed.push(key);
        Need { keys: self.needed.len() - 1..self.needed.len(), count: self.keys.count(key).into() }
    }

    /// The rarest need that the pattern has of its subject, and the rarest that it has of an
    /// ancestor. `anything` stands for no need at all.
    fn of(&mut self, pattern: &Pattern, anything: &Need) -> (Need, Need) {
        let (mut subject, mut ancestor) = (anything.clone(), anything.clone());
        for test in &pattern.tests {
            if self.fuel == 0 || subject.count == 0 {
                break;
            }
            self.fuel -= 1;
            match test {
                Test::Never | Test::Generated(..) => subject = Need::IMPOSSIBLE,
                Test::Any(patterns) if patterns.len() <= self.fuel => {
                    self.fuel -= patterns.len();
                    let all = patterns.iter().map(|pattern| self.of(pattern, anything));
                    let (own, above): (Vec<_>, Vec<_>) = all.filter(|it| it.0.count > 0).unzip();
                    subject = subject.rarer(self.any_of(&own));
                    ancestor = ancestor.rarer(self.any_of(&above));
                }
                Test::Related(axis, pattern) => match (axis, self.of(pattern, anything)) {
                    (_, (related, _)) if related.count == 0 => subject = Need::IMPOSSIBLE,
                    (Axis::Parent | Axis::Ancestor, (related, above)) => {
                        ancestor = ancestor.rarer(related.rarer(above));
                    }
                    (Axis::Child | Axis::Descendant, _) => {}
                    // A sibling's ancestors are the subject's too.
                    (_, (_, above)) => ancestor = ancestor.rarer(above),
                },
                _ if let Some(key) = self.key_of(test) => subject = subject.rarer(self.key(key)),
                _ => {}
            }
        }
        (subject, ancestor)
    }

    fn any_of(&mut self, needs: &[Need]) -> Need {
        let start = self.needed.len();
        needs.iter().for_each(|need| self.needed.extend_from_within(need.keys.clone()));
        Need { keys: start..self.needed.len(), count: needs.iter().map(|need| need.count).sum() }
    }

    fn key_of(&self, test: &Test) -> Option<Key> {
        Some(match test {
            Test::Tag(tag) => Key::of_tag(*tag),
            Test::Name(name) => self.keys.name(name),
            Test::Namespace(it) if *it != Namespace::Html => self.keys.namespace(*it),
            Test::Id(word) | Test::Class(word) => self.keys.id_or_class(word.text.as_bytes()),
            Test::Attribute(test) => match &test.value {
                Some((AttrSelectorOperator::Equal, value, _))
                    if let Some(key) = self.keys.attribute(&test.name, Some(value)) =>
                {
                    key
                }
                _ => self.keys.attribute(&test.name, None)?,
            },
            _ => return None,
        })
    }
}
