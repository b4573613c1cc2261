//! What is declared for an element, as two numbers: one for its rules and one for its attributes.
//!
//! Most elements repeat what others declare, so each set of declarations is read and sorted once.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::cascade::{Cascade, Source};
use super::declaration::{Declaration, Effect};
use super::hints::{self, Hint};
use super::index::Candidate;
use super::target::Target;
use super::values::Page;
use super::{block, box_hints};
use crate::dom::Element;
use crate::select::Generated;
use crate::{Budget, LimitError};

/// The work of putting one declaration in its place among others.
pub(super) const WORK_TO_SORT: u64 = 100;

/// The sets of selectors that elements have matched. The first is empty.
pub(super) struct RuleSets<'s> {
    layer_ranks: Vec<usize>,
    numbers: HashMap<Vec<u32>, u32>,
    sets: Vec<RuleSet<'s>>,
}

#[derive(Default)]
pub(super) struct RuleSet<'s> {
    pub(super) own: Cascade<'s, 's>,
    /// For `::before` and `::after`, if either has rules.
    pub(super) generated: Option<Box<[Cascade<'s, 's>; 2]>>,
}

impl<'s> RuleSets<'s> {
    pub(super) fn new(layer_ranks: Vec<usize>) -> Self {
        Self { layer_ranks, numbers: HashMap::default(), sets: vec![RuleSet::default()] }
    }

    pub(super) fn get(&self, number: u32) -> &RuleSet<'s> {
        &self.sets[number as usize]
    }

    /// `matched` are indices into `candidates`.
    #[inline]
    pub(super) fn number(
        &mut self,
        matched: &[u32],
        candidates: &[Candidate<'s>],
        budget: &Budget,
    ) -> Result<u32, LimitError> {
        if matched.is_empty() {
            return Ok(0);
        }
        match self.numbers.get(matched) {
            Some(&number) => Ok(number),
            None => self.add(matched, candidates, budget),
        }
    }

    fn add(
        &mut self,
        matched: &[u32],
        candidates: &[Candidate<'s>],
        budget: &Budget,
    ) -> Result<u32, LimitError> {
        budget.work(WORK_TO_SORT * (4 + matched.len()) as u64)?;
        let mut all: Vec<_> = matched.iter().map(|&it| &candidates[it as usize]).collect();
        // A rule counts once, with the most specific of its selectors that match.
        let identity = |it: &Candidate<'s>| (it.generated, std::ptr::from_ref(it.rule));
        all.sort_unstable_by_key(|it| (identity(it), Reverse(it.specificity)));
        all.dedup_by_key(|it| identity(it));
        let count: usize = all.iter().map(|it| it.rule.declarations.len()).sum();
        budget.work(WORK_TO_SORT * count as u64)?;

        let cascade = |generated| {
            let mut placed = Vec::new();
            for candidate in all.iter().filter(|it| it.generated == generated) {
                placed.extend(
                    candidate.rule.declarations.iter().map(|it| (candidate.specificity, it)),
                );
            }
            placed.sort_by_key(|(specificity, placed)| (*specificity, placed.order));
            let sourced = placed.into_iter().map(|(_, placed)| {
                let rank = placed.layer.map(|layer| self.layer_ranks[layer.0] as u32);
                (rank.map_or(Source::BuiltIn, Source::Layer), &placed.declaration)
            });
            Cascade::new(sourced.collect())
        };
        let has_generated = all.iter().any(|it| it.generated.is_some());
        let generated = || Box::new([Generated::Before, Generated::After].map(Some).map(cascade));
        let set = RuleSet { own: cascade(None), generated: has_generated.then(generated) };

        let generated = set.generated.iter().flat_map(|both| both.iter());
        let kept = set.own.len() + generated.map(Cascade::len).sum::<usize>();
        budget.memory((512 + size_of_val(matched) + 32 * kept) as u64)?;
        self.numbers.insert(matched.to_vec(), self.sets.len() as u32);
        self.sets.push(set);
        Ok(self.sets.len() as u32 - 1)
    }
}

/// What elements' attributes have declared. The first set is empty.
pub(super) struct AttributeSets<'a> {
    /// The current element's hints and its `style` attribute.
    current: (Vec<Hint<'a>>, &'a str),
    numbers: HashMap<(Vec<Hint<'a>>, &'a str), u32>,
    /// By the row of attributes that copies share.
    of_copies: HashMap<usize, u32>,
    sets: Vec<Vec<(Source, Declaration<'a>)>>,
}

impl<'a> AttributeSets<'a> {
    pub(super) fn new() -> Self {
        Self {
            current: Default::default(),
            numbers: HashMap::default(),
            of_copies: HashMap::default(),
            sets: vec![Vec::new()],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.sets.len()
    }

    pub(super) fn get(&self, number: u32) -> &[(Source, Declaration<'a>)] {
        &self.sets[number as usize]
    }

    #[inline]
    pub(super) fn number(
        &mut self,
        element: Element<'a>,
        page: &Page,
        budget: &Budget,
    ) -> Result<u32, LimitError> {
        if element.attributes().len() == 0 {
            return Ok(0);
        }
        let row = element.shared_attributes();
        if let Some(&number) = row.and_then(|row| self.of_copies.get(&row)) {
            return Ok(number);
        }
        let (hints, inline) = &mut self.current;
        *inline = element.attribute("style").unwrap_or_default();
        hints.clear();
        hints::of(element).for_each(|hint| hints.push(hint));
        if page.boxes {
            hints.extend(box_hints::of(element));
        }
        let number = match hints.is_empty() && inline.is_empty() {
            true => 0,
            false if let Some(&number) = self.numbers.get(&self.current) => number,
            false => self.add(page, budget)?,
        };
        self.of_copies.extend(row.map(|row| (row, number)));
        Ok(number)
    }

    fn add(&mut self, page: &Page, budget: &Budget) -> Result<u32, LimitError> {
        let (hints, inline) = &self.current;
        let length = inline.len() + hints.iter().map(|(_, value)| value.len()).sum::<usize>();
        budget.work(Declaration::work(length))?;
        let hints = hints.iter().filter_map(|hint| Some((Source::Hint, declare(hint, page)?)));
        let inline = block::inline(inline, page).into_iter().map(|it| (Source::Inline, it));
        let set: Vec<_> = hints.chain(inline).collect();
        // A `style` that sets only what is not computed is as good as none.
        let number = if set.is_empty() { 0 } else { self.sets.len() as u32 };
        self.sets.push(set);
        self.numbers.insert(self.current.clone(), number);
        Ok(number)
    }
}

fn declare<'a>((name, value): &Hint<'a>, page: &Page) -> Option<Declaration<'a>> {
    let effect = Effect::set(Target::named(name, page)?, value.clone(), &page.context())?;
    Some(Declaration { effect, important: false, length: value.len() })
}
