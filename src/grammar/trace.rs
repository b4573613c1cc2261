//! An input that writes down which rules matched it.

use std::cell::RefCell;
use std::iter::successors;

use super::input::{Input, Logged};
use super::rule::Run;
use super::state::SpecState;

/// A production that matched a part of a token.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The name of the production's function.
    pub rule: &'static str,
    /// What it matched.
    pub run: Run,
    /// How many productions it is inside.
    pub depth: usize,
    /// The states of the standard that it stood for, apart from those of the productions inside it.
    pub states: Vec<SpecState>,
}

/// A match. It is logged when it ends, and so after those inside it.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Empty for a part of a production.
    name: &'static str,
    states: &'static [SpecState],
    run: Run,
    /// The index of the first entry inside it, or its own.
    first: usize,
}

/// The matches made on its [`input`](Self::input).
#[derive(Debug, Default)]
pub struct Trace(RefCell<Vec<Entry>>);

impl Trace {
    /// The place `at` in a text that ends the document.
    pub fn input<'a>(&'a self, text: &'a [u8], at: usize) -> impl Input + 'a {
        Tracing { text, at, entries: Logged::new(&self.0) }
    }

    /// Takes the productions that have matched, each before those inside it.
    pub fn take(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        unfold(self.0.get_mut(), 0, 0, &mut steps, &mut Vec::new());
        self.0.get_mut().clear();
        steps
    }
}

/// Adds the entries from `first` on to `steps`, and the states of those without a name to `states`.
/// It recurses only as deep as the grammar's rules nest.
fn unfold(
    entries: &[Entry],
    first: usize,
    depth: usize,
    steps: &mut Vec<Step>,
    states: &mut Vec<SpecState>,
) {
    let before = |index: usize| (index > first).then(|| index - 1);
    let outermost = successors(before(entries.len()), |&index| before(entries[index].first));
    for index in Vec::from_iter(outermost).into_iter().rev() {
        let (Entry { name, run, first, .. }, inside) = (entries[index], &entries[..index]);
        if name.is_empty() {
            states.extend(entries[index].states);
            unfold(inside, first, depth, steps, states);
        } else {
            let (step, mut own) = (steps.len(), entries[index].states.to_vec());
            steps.push(Step { rule: name, run, depth, states: Vec::new() });
            unfold(inside, first, depth + 1, steps, &mut own);
            own.sort();
            own.dedup();
            steps[step].states = own;
        }
    }
}

#[derive(Clone, Copy)]
struct Tracing<'a> {
    text: &'a [u8],
    at: usize,
    entries: Logged<'a, Entry>,
}

impl Input for Tracing<'_> {
    // Some states matter only for their errors, and so only the checks pass through them.
    const REPORTS: bool = true;

    fn text(&self) -> &[u8] {
        self.text
    }

    fn at(self) -> usize {
        self.at
    }

    fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    fn with_step(self, start: Self, name: &'static str, states: &'static [SpecState]) -> Self {
        let run = Run { start: start.at, end: self.at };
        let entry = Entry { name, states, run, first: start.entries.count };
        Self { entries: self.entries.with(entry), ..self }
    }

    fn commit(self) {
        self.entries.commit();
    }
}
