//! Who agrees with whom, and on what.

mod html;
mod terminal;

use std::iter;

use rayon::prelude::*;

pub use self::html::Html;
use crate::compare::{between, restricted};
use crate::finding::Finding;
use crate::generate::{self, Focus};
use crate::ours::Nomhtml;
use crate::run::Run;
use crate::subject::{Judgement, Subject};
use crate::token::normalize;
use crate::{Case, Failure, Implementation, guard};

/// A witness is shown up to this many characters.
const LONGEST_INPUT: usize = 64;

/// How several implementations compare. It displays as text for a terminal, and as a page through
/// [`Html`].
pub struct Matrix {
    /// The implementations. The first is nomhtml.
    pub names: Vec<String>,
    /// How many generated cases each pair was given.
    pub cases: u64,
    /// The seed of those cases.
    pub seed: u64,
    /// For each pair, on how many cases they differ in what both can report.
    pub differences: Vec<Vec<u64>>,
    /// A shrunk case for each kind of difference from nomhtml.
    pub witnesses: Vec<Witness>,
}

/// A small case on which implementations part, and what each makes of it.
pub struct Witness {
    /// The case.
    pub case: Case,
    /// The name of the known fault that it shows or, failing that, the kind of difference.
    pub label: String,
    /// The different answers, each a line for an event. The first is nomhtml's.
    pub answers: Vec<Vec<String>>,
    /// For each implementation, the index of its answer; `None` if the case is beyond what it
    /// claims to do.
    pub sides: Vec<Option<usize>>,
}

impl Matrix {
    /// Compares nomhtml and `others` on generated cases. The only error is [`Failure::Unusable`].
    pub fn measure(others: &[&dyn Implementation], seed: u64, cases: u64) -> Result<Self, Failure> {
        let ours: &dyn Implementation = &Nomhtml;
        let all: Vec<_> = iter::once(ours).chain(others.iter().copied()).collect();
        let mut differences = vec![vec![0; all.len()]; all.len()];
        for (row, left) in all.iter().enumerate() {
            for (column, right) in all[..row].iter().enumerate() {
                let count = count_differences(*left, *right, seed, cases)?;
                (differences[row][column], differences[column][row]) = (count, count);
            }
        }
        let mut witnesses: Vec<Witness> = Vec::new();
        for &other in others {
            let run = Run::against(other).known_too(true).seed(seed).cases(cases);
            for finding in run.run()?.findings {
                let witness = Witness::new(finding, other, &all)?;
                if !witnesses.iter().any(|earlier| earlier.repeats(&witness)) {
                    witnesses.push(witness);
                }
            }
        }
        Ok(Self {
            names: all.iter().map(|each| each.name().to_owned()).collect(),
            cases,
            seed,
            differences,
            witnesses,
        })
    }

    /// The share of cases on which a pair agrees, as a percentage that is 100 only if all do.
    fn agreement(&self, differences: u64) -> String {
        let tenths = 1000 - (differences * 1000).div_ceil(self.cases.max(1));
        match differences {
            0 => "all".to_owned(),
            _ => format!("{}.{}%", tenths / 10, tenths % 10),
        }
    }
}

fn count_differences(
    left: &dyn Implementation,
    right: &dyn Implementation,
    seed: u64,
    cases: u64,
) -> Result<u64, Failure> {
    let differs = |index| {
        let case = generate::case(seed, index, Focus::Tokens);
        let case = restricted(case, &[left.gaps(), right.gaps()].concat());
        // Gaps can conflict, as when one has only browser modes and the other has none. The case then
        // counts only if the right answer is the same either way.
        let [for_left, for_right] = [left, right].map(|side| restricted(case.clone(), side.gaps()));
        let is_fair = for_left == for_right || our_answer(&for_left)? == our_answer(&for_right)?;
        Ok(u64::from(is_fair && between(left, right, &case)?.is_some()))
    };
    (0..cases).into_par_iter().map(differs).sum()
}

impl Witness {
    fn new(
        finding: Finding,
        finder: &dyn Implementation,
        all: &[&dyn Implementation],
    ) -> Result<Self, Failure> {
        let Finding { case, cause, .. } = finding;
        let mut answers = vec![our_answer(&case)?];
        let mut sides = Vec::new();
        for &each in all {
            let asked = restricted(case.clone(), each.gaps());
            let in_scope = asked.input == case.input
                && our_answer(&asked)? == answers[0]
                && guard::catch(|| each.tokenize(&asked)) != Ok(Err(Failure::Declined));
            if !in_scope {
                sides.push(None);
                continue;
            }
            let answer = match between(&Nomhtml, each, &case)? {
                None => answers[0].clone(),
                Some(mut difference) => match difference.streams.pop() {
                    Some(stream) => stream.events,
                    None => vec![difference.message],
                },
            };
            if !answers.contains(&answer) {
                answers.push(answer.clone());
            }
            sides.push(answers.iter().position(|known| *known == answer));
        }
        let label = match Subject::Other(finder).judge(&case, false)? {
            Judgement::Known(fault) => fault.to_owned(),
            _ => cause,
        };
        Ok(Self { case, label, answers, sides })
    }

    /// Whether another witness would tell the reader nothing more.
    fn repeats(&self, other: &Self) -> bool {
        self.sides == other.sides
            && (self.label == other.label || self.case.input == other.case.input)
    }

    /// The chunks, quoted and escaped, with a bar at each cut.
    fn input(&self) -> String {
        let chunks = self.case.byte_chunks().map(|chunk| match str::from_utf8(chunk) {
            Ok(text) => format!("{text:?}"),
            Err(_) => format!("\"{}\"", chunk.escape_ascii()),
        });
        let input = chunks.collect::<Vec<_>>().join(" | ");
        match input.char_indices().nth(LONGEST_INPUT) {
            Some((end, _)) => format!("{}… ({} bytes)", &input[..end], self.case.input.len()),
            None => input,
        }
    }
}

fn our_answer(case: &Case) -> Result<Vec<String>, Failure> {
    let tokens = normalize(Nomhtml.tokenize(case)?);
    Ok(tokens.iter().map(ToString::to_string).collect())
}

/// How an answer is marked: `=` for nomhtml's, letters for the others, `-` for none.
fn mark(side: Option<usize>) -> char {
    match side {
        None => '-',
        Some(0) => '=',
        Some(index) => ('A'..='Z').nth(index - 1).unwrap_or('?'),
    }
}
