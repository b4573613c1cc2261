//! The tests of an element's id, classes and other attributes.

use std::cmp::Ordering;
use std::ops::Range;

use foldhash::HashMap;
use selectors::attr::{
    AttrSelectorOperator, CaseSensitivity, NamespaceConstraint, ParsedCaseSensitivity,
};

use super::memo::{Memo, Question};
use super::pattern::{AttributeTest, Test};
use super::tally::LOOKUP_STEPS;
use crate::dom::{Attribute, Document, Element, QuirksMode};

/// Looking at this many bytes one by one costs about a step.
pub(super) const BYTES_PER_STEP: usize = 4;

/// A `class` attribute longer than this is sorted once, and not scanned for each test.
const LONG_LIST: usize = 1024;

pub(super) struct AttributeTests {
    /// How ids and classes compare.
    case: CaseSensitivity,
    /// A formatting element is copied into each paragraph that it spans, with all its attributes.
    of_copies: HashMap<(Question, usize), bool>,
    /// Where the words of each long list lie, sorted. Lists are known by their address and length.
    sorted_lists: HashMap<(usize, usize), Vec<Range<usize>>>,
}

impl AttributeTests {
    pub(super) fn new(document: &Document) -> Self {
        let case = match document.quirks_mode() {
            QuirksMode::Quirks => CaseSensitivity::AsciiCaseInsensitive,
            _ => CaseSensitivity::CaseSensitive,
        };
        Self { case, of_copies: HashMap::default(), sorted_lists: HashMap::default() }
    }

    #[inline]
    pub(super) fn passes(&mut self, test: &Test, element: Element<'_>, memo: &mut Memo) -> bool {
        match element.shared_attributes() {
            None => self.run(test, element, memo),
            Some(row) => self.run_on_copy(test, element, row, memo),
        }
    }

    #[cold]
    fn run_on_copy(&mut self, test: &Test, copy: Element<'_>, row: usize, memo: &mut Memo) -> bool {
        memo.tally.steps += LOOKUP_STEPS;
        let key = (Question::of(test), row);
        self.of_copies.get(&key).copied().unwrap_or_else(|| {
            let answer = self.run(test, copy, memo);
            memo.tally.add_entry::<((Question, usize), bool)>();
            self.of_copies.insert(key, answer);
            answer
        })
    }

    fn run(&mut self, test: &Test, element: Element<'_>, memo: &mut Memo) -> bool {
        // One element can have 100,000 attributes, and a sheet as many tests of them.
        if memo.tally.is_overdrawn() {
            return false;
        }
        match test {
            Test::Id(id) => value_of(element, "id", memo).is_some_and(|it| {
                memo.spend(id.text.len() / BYTES_PER_STEP);
                self.case.eq(it.as_bytes(), id.text.as_bytes())
            }),
            Test::Class(class) => value_of(element, "class", memo)
                .is_some_and(|it| self.has_word(it.as_bytes(), class.text.as_bytes(), memo)),
            Test::Attribute(test) if element.is_html() && test.namespace.is_none() => {
                value_of(element, &test.name, memo).is_some_and(|it| accepts(test, it, true, memo))
            }
            Test::Attribute(test) => element.attributes().any(|attribute| {
                memo.spend(2 + attribute.name.len() / BYTES_PER_STEP);
                is_named(attribute, test) && accepts(test, attribute.value, element.is_html(), memo)
            }),
            _ => unreachable!("the matcher makes the other tests"),
        }
    }

    #[inline]
    fn has_word(&mut self, list: &[u8], word: &[u8], memo: &mut Memo) -> bool {
        if list.len() > LONG_LIST {
            return self.long_list_has(list, word, memo);
        }
        memo.spend(list.len() / BYTES_PER_STEP);
        list.len() >= word.len()
            && list.split(u8::is_ascii_whitespace).any(|it| self.case.eq(it, word))
    }

    #[cold]
    fn long_list_has(&mut self, list: &[u8], word: &[u8], memo: &mut Memo) -> bool {
        let compare = |a: &[u8], b: &[u8]| -> Ordering {
            match self.case {
                CaseSensitivity::CaseSensitive => a.cmp(b),
                _ => a.iter().map(u8::to_ascii_lowercase).cmp(b.iter().map(u8::to_ascii_lowercase)),
            }
        };
        let start = list.as_ptr().addr();
        let words = self.sorted_lists.entry((start, list.len())).or_insert_with(|| {
            let words = list.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty());
            let place =
                |it: &[u8]| it.as_ptr().addr() - start..it.as_ptr_range().end.addr() - start;
            let mut words: Vec<_> = words.map(place).collect();
            words.sort_unstable_by(|a, b| compare(&list[a.clone()], &list[b.clone()]));
            memo.tally.steps += 4 * list.len() as u64;
            memo.tally.bytes += size_of_val(&words[..]) as u64;
            words
        });
        let probes = list.len().ilog2() as usize;
        memo.spend(probes * (1 + word.len() / BYTES_PER_STEP));
        words.binary_search_by(|it| compare(&list[it.clone()], word)).is_ok()
    }
}

#[inline]
fn value_of<'d>(element: Element<'d>, name: &str, memo: &mut Memo) -> Option<&'d str> {
    memo.spend(element.attributes().len() * (1 + name.len() / 8));
    element.attribute(name)
}

/// Whether an attribute of the right name passes the test.
#[inline]
fn accepts(test: &AttributeTest, actual: &str, on_html: bool, memo: &mut Memo) -> bool {
    use {AttrSelectorOperator::*, CaseSensitivity::*};
    let Some((operator, wanted, case)) = &test.value else { return true };
    if wanted.len() > actual.len() {
        return false;
    }
    let case = match case {
        ParsedCaseSensitivity::AsciiCaseInsensitive => AsciiCaseInsensitive,
        ParsedCaseSensitivity::AsciiCaseInsensitiveIfInHtmlElementInHtmlDocument if on_html => {
            AsciiCaseInsensitive
        }
        _ => CaseSensitive,
    };
    memo.spend(match operator {
        Includes => 4 + actual.len(),
        Substring => 8 + 2 * actual.len() / BYTES_PER_STEP,
        _ => wanted.len() / BYTES_PER_STEP,
    });
    if (*operator, case) == (Substring, AsciiCaseInsensitive) {
        // The crate's search in any case is quadratic.
        let (actual, wanted) = (actual.to_ascii_lowercase(), wanted.to_ascii_lowercase());
        return Substring.eval_str(&actual, &wanted, CaseSensitive);
    }
    operator.eval_str(actual, wanted, case)
}

fn is_named(attribute: Attribute<'_>, test: &AttributeTest) -> bool {
    let in_namespace = match (&test.namespace, attribute.namespace()) {
        (Some(NamespaceConstraint::Any), _) | (None, None) => true,
        (Some(NamespaceConstraint::Specific(url)), Some(namespace)) => namespace.url() == &**url,
        _ => false,
    };
    in_namespace && attribute.local_name().eq_ignore_ascii_case(&test.name)
}
