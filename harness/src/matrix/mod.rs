//! Who agrees with whom, and on what.

mod html;
mod terminal;

use std::iter;
use std::time::Duration;

use rayon::prelude::*;

pub use self::html::Html;
use crate::compare::{between, suited};
use crate::finding::Finding;
use crate::generate::{self, Focus};
use crate::ours::{self, Nomhtml};
use crate::run::{Run, Watchdog};
use crate::subject::{Judgement, Subject};
use crate::{Answers, Case, Failure, Implementation};

/// Witnesses are shown for this many of each implementation's faults, the most frequent ones.
const MOST_WITNESSES: usize = 8;
const BATCH: u64 = 256;

/// What a [`Matrix`] is measured on.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The seed of the generated cases.
    pub seed: u64,
    /// How many there are.
    pub cases: u64,
    /// Whether they are [live](crate::Options::live).
    pub live: bool,
    /// How long one case may take before `on_hang` is called.
    pub patience: Duration,
    /// Gets a case on which an implementation in this process does not return.
    pub on_hang: fn(Finding),
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 1, cases: 10_000, live: false, patience: Duration::MAX, on_hang: drop }
    }
}

/// How several implementations compare. It displays as text for a terminal, and as a page through
/// [`Html`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Matrix {
    /// The implementations. The first is nomhtml.
    pub names: Vec<String>,
    /// How many generated cases each pair was given.
    pub cases: u64,
    /// The seed of those cases.
    pub seed: u64,
    /// For each pair, on how many cases they differ in what both can report.
    pub differences: Vec<Vec<u64>>,
    /// For each pair, on how many cases they could be compared.
    pub compared: Vec<Vec<u64>>,
    /// Whether only differences in live content count.
    pub live: bool,
    /// A shrunk case for each of the commonest differences from nomhtml.
    pub witnesses: Vec<Witness>,
    /// What was left out, and why.
    pub notes: Vec<String>,
}

/// A small case on which implementations part, and what each makes of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Witness {
    /// The case.
    pub case: Case,
    /// The name of the known fault that it shows or, failing that, the kind of difference.
    pub label: String,
    /// The different answers, each a line for an event or a node. The first is nomhtml's.
    pub answers: Vec<Vec<String>>,
    /// For each implementation, the index of its answer; `None` if the case is beyond what it
    /// claims to do.
    pub sides: Vec<Option<usize>>,
}

impl Matrix {
    /// Compares nomhtml and `others` on generated cases. The only error is [`Failure::Unusable`].
    pub fn measure(others: &[&dyn Implementation], seed: u64, cases: u64) -> Result<Self, Failure> {
        Self::measure_with(others, &Options { seed, cases, ..Options::default() })
    }

    /// As [`measure`](Self::measure), with more options.
    pub fn measure_with(
        others: &[&dyn Implementation],
        options: &Options,
    ) -> Result<Self, Failure> {
        let &Options { seed, cases, live, patience, on_hang } = options;
        let ours: &dyn Implementation = &Nomhtml;
        let all: Vec<_> = iter::once(ours).chain(others.iter().copied()).collect();
        let zeros = vec![vec![0; all.len()]; all.len()];
        let mut matrix = Self {
            names: all.iter().map(|each| each.name().to_owned()).collect(),
            cases,
            seed,
            differences: zeros.clone(),
            compared: zeros,
            live,
            witnesses: Vec::new(),
            notes: Vec::new(),
        };
        let mut findings = Vec::new();
        for &other in others {
            let run = Run::against(other).known_too(true).seed(seed).cases(cases).live(live);
            let hang = move |report: crate::run::Report| {
                report
                    .findings
                    .into_iter()
                    .filter(|it| it.difference.property == "hang")
                    .for_each(on_hang);
            };
            let report = run.on_hang(patience, hang).run()?;
            let (name, count) = (other.name(), report.findings.len());
            matrix.notes.extend(
                report.stopped_early.map(|why| format!("The search in {name} ended early: {why}.")),
            );
            if count > MOST_WITNESSES {
                matrix.notes.push(format!(
                    "Of {count} findings in {name}, the {MOST_WITNESSES} commonest are shown."
                ));
            }
            findings.extend(report.findings.into_iter().take(MOST_WITNESSES).map(|it| (it, other)));
        }
        let watchdog = Watchdog::default();
        watchdog.during(patience, on_hang, || {
            for (finding, finder) in findings {
                let witness = watchdog
                    .watch(&finding.case, "a witness", || Witness::new(&finding, finder, &all));
                if !matrix.witnesses.iter().any(|earlier| earlier.repeats(&witness)) {
                    matrix.witnesses.push(witness);
                }
            }
            for (row, column) in
                (0..all.len()).flat_map(|row| (0..row).map(move |column| (row, column)))
            {
                let verdicts = verdicts([all[row], all[column]], options, &watchdog);
                for (a, b) in [(row, column), (column, row)] {
                    matrix.compared[a][b] = verdicts.len() as u64;
                    matrix.differences[a][b] =
                        verdicts.iter().filter(|&&differs| differs).count() as u64;
                }
            }
        });
        Ok(matrix)
    }

    /// The share of cases on which a pair agrees, as a percentage that is 100 only if all do.
    fn agreement(&self, row: usize, column: usize) -> String {
        match (self.differences[row][column], self.compared[row][column]) {
            (_, 0) => "-".to_owned(),
            (0, _) => "all".to_owned(),
            (differences, compared) => {
                let tenths = 1000 - (differences * 1000).div_ceil(compared);
                format!("{}.{}%", tenths / 10, tenths % 10)
            }
        }
    }

    fn scope(&self) -> &'static str {
        if self.live {
            "in scripts, event handlers and javascript: addresses"
        } else {
            "in what both can report"
        }
    }
}

/// For each case on which the two can be compared, whether they differ.
fn verdicts(
    sides @ [left, right]: [&dyn Implementation; 2],
    options: &Options,
    watchdog: &Watchdog,
) -> Vec<bool> {
    let any = |answers| sides.iter().any(|side| side.answers() == answers);
    if any(Answers::Tree) && any(Answers::Events) {
        return Vec::new();
    }
    let focus = if any(Answers::Tree) { Focus::Both } else { Focus::Tokens };
    let generate = if options.live { generate::live_case } else { generate::case };
    let differs = |case: &Case| {
        // Gaps can conflict, as when one has only browser modes and the other has none. The case then
        // counts only if the right answer is the same either way.
        let for_left = suited(case.clone(), left);
        let is_fair = for_left == *case || ours::answer(&for_left) == ours::answer(case);
        // An implementation that has been given up answers no more cases.
        let difference = is_fair.then(|| between(left, right, case).ok()).flatten()?;
        Some(difference.is_some())
    };
    let batches = (0..options.cases.div_ceil(BATCH)).into_par_iter().flat_map_iter(|batch| {
        let indices = batch * BATCH..options.cases.min((batch + 1) * BATCH);
        let cases =
            indices.map(|index| suited(suited(generate(options.seed, index, focus), left), right));
        let cases = Vec::from_iter(cases);
        sides.iter().for_each(|side| side.prepare(&cases));
        cases
            .into_iter()
            .filter_map(|case| watchdog.watch(&case, "a generated case", || differs(&case)))
    });
    batches.collect()
}

impl Witness {
    fn new(finding: &Finding, finder: &dyn Implementation, all: &[&dyn Implementation]) -> Self {
        let case = finding.case.clone();
        let mut answers = vec![ours::answer(&case)];
        let mut side = |each: &dyn Implementation| {
            let mut asked = suited(case.clone(), each);
            asked.options.tree = case.options.tree;
            let mut meant = case.clone();
            meant.options.tree = false;
            let is_beyond = Subject::Other(each).cannot_judge(&meant).is_some()
                || ours::answer(&asked) != answers[0];
            if is_beyond || (case.options.tree && each.answers() == Answers::Events) {
                return None;
            }
            let answer = match between(&Nomhtml, each, &case).ok()? {
                None => return Some(0),
                Some(mut difference) => match difference.streams.pop() {
                    Some(stream) => stream.events,
                    None => vec![difference.message],
                },
            };
            if !answers.contains(&answer) {
                answers.push(answer.clone());
            }
            answers.iter().position(|known| *known == answer)
        };
        let sides = all.iter().map(|&each| side(each)).collect();
        let label = match Subject::Other(finder).judge(&case, false) {
            Ok(Judgement::Known(fault) | Judgement::Undecided(fault)) => fault.to_owned(),
            _ => format!("{}: {}", finder.name(), finding.cause),
        };
        Self { case, label, answers, sides }
    }

    /// Whether another witness would tell the reader nothing more.
    fn repeats(&self, other: &Self) -> bool {
        self.sides == other.sides
            && (self.label == other.label || self.case.input == other.case.input)
    }
}

/// How an answer is marked: `=` for nomhtml's, letters for the others, `-` for none.
fn mark(side: Option<usize>) -> char {
    match side {
        None => '-',
        Some(0) => '=',
        Some(index) => ('A'..='Z').nth(index - 1).unwrap_or('?'),
    }
}
