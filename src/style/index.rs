//! Finds the few rules that are worth trying on an element.
//!
//! A key is a name, id, class or attribute. The document's keys are counted first. A selector that
//! needs a key which the page lacks is dropped, and any other is filed under the rarest key that it
//! asks of its subject. If it asks a still rarer one of an ancestor, as `.total td` does, it is
//! filed only while the walk is inside an element with that key.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use selectors::attr::AttrSelectorOperator;

use super::sheet::Rule;
use crate::dom::{Document, Element};
use crate::select::{Axis, Pattern, Test};

/// How many patterns inside `:is()` and `&` are looked at for one selector. Nested rules can refer
/// to exponentially many.
const MAX_ALTERNATIVES: usize = 64;

/// Longer attribute values are not keys.
const MAX_VALUE: usize = 64;

/// Elements with more keys than this share their lists, where those are equal.
const MANY_KEYS: usize = 32;

/// An index into `RuleIndex::buckets`. Every element has the default one.
#[derive(Clone, Copy, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
struct Key(usize);

#[derive(Clone, Copy, Hash)]
enum Kind {
    Name,
    Id,
    Class,
    Attribute,
    AttributeValue,
}

/// One selector of a rule.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) rule: usize,
    pub(super) pattern: &'a Pattern,
}

#[derive(Default)]
struct Bucket<'a> {
    /// How many elements of the document have the key.
    count: usize,
    /// How many open elements have it.
    open: usize,
    candidates: Vec<Candidate<'a>>,
    /// Filed under another key while an element with this one is open.
    inside: Vec<(Key, Candidate<'a>)>,
}

/// An element can match only if it has one of these keys. With none, nothing can match.
type Need = Vec<Key>;

pub(super) struct RuleIndex<'a> {
    hasher: RandomState,
    /// By hash alone: a collision only makes us try more rules.
    keys: HashMap<u64, Key>,
    buckets: Vec<Bucket<'a>>,
    /// The keys of all elements in a row, and where each node's start and end.
    element_keys: Vec<Key>,
    ranges: Vec<(usize, usize)>,
    long_lists: HashMap<Vec<Key>, (usize, usize)>,
}

impl<'a> RuleIndex<'a> {
    pub(super) fn new(document: &Document, rules: &'a [Rule<'_>]) -> Self {
        let mut index = Self {
            hasher: RandomState::default(),
            keys: HashMap::default(),
            buckets: vec![Bucket::default()],
            element_keys: Vec::new(),
            ranges: vec![(0, 0); document.id_bound()],
            long_lists: HashMap::default(),
        };
        document.root().elements().for_each(|element| index.count(element));
        for (rule, Rule { patterns, .. }) in rules.iter().enumerate() {
            patterns.iter().for_each(|pattern| index.file(Candidate { rule, pattern }));
        }
        index
    }

    /// The selectors that may match a child of the innermost open element. Some may come twice.
    pub(super) fn candidates(&self, element: Element<'_>) -> impl Iterator<Item = Candidate<'a>> {
        let keys = &self.element_keys[self.range(element)];
        keys.iter().flat_map(|key| &self.buckets[key.0].candidates).copied()
    }

    pub(super) fn enter(&mut self, element: Element<'_>) {
        for at in self.range(element) {
            let Key(key) = self.element_keys[at];
            self.buckets[key].open += 1;
            if self.buckets[key].open == 1 {
                for next in 0..self.buckets[key].inside.len() {
                    let (Key(subject), candidate) = self.buckets[key].inside[next];
                    self.buckets[subject].candidates.push(candidate);
                }
            }
        }
    }

    /// Elements close in the reverse of the order they opened in, so theirs were filed last.
    pub(super) fn leave(&mut self, element: Element<'_>) {
        for at in self.range(element) {
            let Key(key) = self.element_keys[at];
            self.buckets[key].open -= 1;
            if self.buckets[key].open == 0 {
                for next in 0..self.buckets[key].inside.len() {
                    let (Key(subject), _) = self.buckets[key].inside[next];
                    self.buckets[subject].candidates.pop();
                }
            }
        }
    }

    fn range(&self, element: Element<'_>) -> std::ops::Range<usize> {
        let (start, end) = self.ranges[element.id().index()];
        start..end
    }

    fn count(&mut self, element: Element<'_>) {
        let start = self.element_keys.len();
        self.element_keys.push(Key::default());
        self.buckets[0].count += 1;
        self.note(Kind::Name, &[element.name()]);
        for attribute in element.attributes() {
            let (name, value) = (attribute.local_name(), attribute.value);
            self.note(Kind::Attribute, &[name]);
            if value.len() <= MAX_VALUE {
                self.note(Kind::AttributeValue, &[name, value]);
            }
            match name {
                "id" => self.note(Kind::Id, &[value]),
                "class" => {
                    value.split_ascii_whitespace().for_each(|it| self.note(Kind::Class, &[it]))
                }
                _ => {}
            }
        }
        self.ranges[element.id().index()] = match self.element_keys.len() - start {
            ..=MANY_KEYS => (start, self.element_keys.len()),
            _ => self.share_from(start),
        };
    }

    /// A formatting element is copied into each paragraph that it spans, with all its classes.
    fn share_from(&mut self, start: usize) -> (usize, usize) {
        let mut keys = self.element_keys.split_off(start);
        keys.sort_unstable();
        keys.dedup();
        *self.long_lists.entry(keys).or_insert_with_key(|keys| {
            self.element_keys.extend(keys);
            (start, self.element_keys.len())
        })
    }

    fn note(&mut self, kind: Kind, words: &[&str]) {
        let unused = Key(self.buckets.len());
        let key = *self.keys.entry(self.hash(kind, words)).or_insert(unused);
        if key == unused {
            self.buckets.push(Bucket::default());
        }
        self.buckets[key.0].count += 1;
        self.element_keys.push(key);
    }

    /// Ignores case, which some of the tests do.
    fn hash(&self, kind: Kind, words: &[&str]) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        kind.hash(&mut hasher);
        for word in words {
            if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
                word.to_ascii_lowercase().hash(&mut hasher);
            } else {
                word.hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn file(&mut self, candidate: Candidate<'a>) {
        let (subject, ancestor) = self.needs(candidate.pattern, &mut { MAX_ALTERNATIVES });
        let gated = self.cost(&ancestor) < self.cost(&subject);
        for key in subject {
            if gated {
                ancestor.iter().for_each(|gate| self.buckets[gate.0].inside.push((key, candidate)));
            } else {
                self.buckets[key.0].candidates.push(candidate);
            }
        }
    }

    /// The rarest need that the pattern has of its subject, and the rarest that it has of an
    /// ancestor. The default key stands for no need at all.
    fn needs(&self, pattern: &Pattern, fuel: &mut usize) -> (Need, Need) {
        let anything = || vec![Key::default()];
        let key = |kind, words: &[&str]| -> (Need, Need) {
            (self.keys.get(&self.hash(kind, words)).copied().into_iter().collect(), anything())
        };
        let (mut subject, mut ancestor) = (anything(), anything());
        for test in &pattern.tests {
            let (own, above) = match test {
                Test::Never => (Need::new(), anything()),
                Test::Tag(tag) => key(Kind::Name, &[tag.as_str()]),
                Test::Name(name) => key(Kind::Name, &[name]),
                Test::Id(id) => key(Kind::Id, &[id]),
                Test::Class(class) => key(Kind::Class, &[class]),
                Test::Attribute(test) => match &test.value {
                    Some((AttrSelectorOperator::Equal, value, _)) if value.len() <= MAX_VALUE => {
                        key(Kind::AttributeValue, &[&test.name, value])
                    }
                    _ => key(Kind::Attribute, &[&test.name]),
                },
                Test::Any(patterns) if patterns.len() <= *fuel => {
                    *fuel -= patterns.len();
                    let (mut own, mut above) = (Need::new(), Need::new());
                    for pattern in patterns.iter() {
                        let needs = self.needs(pattern, fuel);
                        own.extend(needs.0);
                        above.extend(needs.1);
                    }
                    (own, above)
                }
                Test::Related(axis, pattern) => match (axis, self.needs(pattern, fuel)) {
                    (_, (related, _)) if related.is_empty() => (Need::new(), anything()),
                    (Axis::Parent | Axis::Ancestor, (related, above)) => {
                        (anything(), self.rarer(related, above))
                    }
                    (Axis::Child | Axis::Descendant, _) => continue,
                    // A sibling's ancestors are the subject's too.
                    (_, (_, above)) => (anything(), above),
                },
                _ => continue,
            };
            subject = self.rarer(subject, own);
            ancestor = self.rarer(ancestor, above);
        }
        (subject, ancestor)
    }

    fn rarer(&self, first: Need, second: Need) -> Need {
        if self.cost(&second) < self.cost(&first) { second } else { first }
    }

    fn cost(&self, need: &Need) -> usize {
        need.iter().map(|key| self.buckets[key.0].count).sum()
    }
}
