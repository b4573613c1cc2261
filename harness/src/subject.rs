//! What a run judges, and its judgement of one case.

use std::fmt;

use crate::compare::{self, Difference};
use crate::ours::{self, Nomhtml};
use crate::property::{self, Property};
use crate::reference::Html5ever;
use crate::token::normalize;
use crate::{Answers, Case, Failure, Implementation, Modes, guard};

/// How many registered faults one case may be led round.
const MOST_SIDESTEPS: usize = 64;

/// What a run judges.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// Our tokenizer, on these properties.
    Ours(&'a [Property]),
    /// Another implementation, against ours.
    Other(&'a dyn Implementation),
}

impl fmt::Debug for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ours(properties) => write!(f, "Ours({} properties)", properties.len()),
            Self::Other(other) => write!(f, "Other({:?})", other.name()),
        }
    }
}

/// What came of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// Every property holds.
    Passed,
    /// There is a difference, which this registered fault explains.
    Known(&'static str),
    /// There is a difference, in a part of the standard that the other side lacks, which is named.
    /// That says nothing about either side, so another judge is needed.
    Undecided(&'static str),
    /// This case shows a difference. It is the one judged, less what the subject cannot do and
    /// what its registered faults would spoil.
    Failed(Box<(Case, Difference)>),
}

impl Subject<'_> {
    /// The first difference that a case shows, known or not.
    pub fn difference(self, case: &Case) -> Result<Option<Difference>, Failure> {
        match (self, self.unconfirmed_difference(case)?) {
            (Self::Other(other), Some(first)) => Ok(Some(confirmed(other, case, first))),
            (_, difference) => Ok(difference),
        }
    }

    pub(crate) fn unconfirmed_difference(self, case: &Case) -> Result<Option<Difference>, Failure> {
        match self {
            Self::Ours(properties) => Ok(property::check(properties, case).err()),
            Self::Other(other) => compare::between(&Nomhtml, other, case),
        }
    }

    /// Judges a case, setting registered faults aside unless `known_too`. The only error is
    /// [`Failure::Unusable`].
    pub fn judge(self, case: &Case, known_too: bool) -> Result<Judgement, Failure> {
        match self.difference(case)? {
            Some(difference) => self.explain(case, difference, known_too),
            None => Ok(Judgement::Passed),
        }
    }

    /// What the subject cannot be asked of a case, if judging it would answer another question.
    pub fn cannot_judge(self, case: &Case) -> Option<&'static str> {
        let Self::Other(other) = self else { return None };
        let asked = self.restricted(case);
        // A case that names no modes leaves them to the implementation.
        let mut meant = case.clone();
        if asked.options.modes == Modes::Browser {
            meant.options.modes = Modes::Browser;
        }
        meant.options.scripting |= asked.options.scripting;
        let tokens = |case| Nomhtml.tokenize(case).map(normalize);
        if (case.options.tree || case.options.fragment.is_some()) && !asked.options.tree {
            Some("it gives no tree")
        } else if asked.input != case.input {
            Some("the input holds something that it does not support")
        } else if tokens(&meant) != tokens(&asked)
            || (case.options.tree && ours::tree(&meant) != ours::tree(&asked))
        {
            Some("it lacks the modes or options that the case needs")
        } else if other.answers() != Answers::Tree
            && guard::catch(|| other.tokenize(&asked)) == Ok(Err(Failure::Declined))
        {
            Some("it declines the case")
        } else {
            None
        }
    }

    /// The first difference among cases that differ only in their cuts, with its case.
    pub(crate) fn first_difference(
        self,
        cases: &[Case],
    ) -> Result<Option<(&Case, Difference)>, Failure> {
        if let Self::Ours(properties) = self {
            let failure = property::check_cuttings(properties, cases).err();
            return Ok(failure.map(|(index, difference)| (&cases[index], difference)));
        }
        let mut last = None;
        for case in cases {
            let asked = self.restricted(case);
            if last.as_ref() != Some(&asked)
                && let Some(difference) = self.difference(last.insert(asked))?
            {
                return Ok(Some((case, difference)));
            }
        }
        Ok(None)
    }

    /// Leads a failing case round one registered fault after another, until it passes or meets no
    /// more.
    pub(crate) fn explain(
        self,
        case: &Case,
        mut difference: Difference,
        known_too: bool,
    ) -> Result<Judgement, Failure> {
        let mut case = self.restricted(case);
        if matches!(difference.property, "crash" | "limits") && copies_past_limit(&case) {
            return Ok(Judgement::Undecided("selectedcontent-past-limit"));
        }
        let reference = Html5ever::default();
        let faulty: &dyn Implementation = match self {
            Self::Other(other) => other,
            Self::Ours(_) => &reference,
        };
        for _ in 0..MOST_SIDESTEPS {
            if known_too
                || !matches!(
                    difference.property,
                    "reference" | "tree" | "open-elements" | "live" | "crash"
                )
            {
                break;
            }
            if let Some(lack) = faulty.lacks(&case, difference.property) {
                return Ok(self.without_reference(case, lack));
            }
            let Some((fault, other)) = faulty.sidestep(&case) else { break };
            match self.difference(&other)? {
                Some(remaining) => (case, difference) = (other, remaining),
                None => return Ok(Judgement::Known(fault)),
            }
        }
        Ok(Judgement::Failed(Box::new((case, difference))))
    }

    /// The properties that need no reference must hold even where it cannot judge.
    fn without_reference(self, case: Case, lack: &'static str) -> Judgement {
        let Self::Ours(properties) = self else { return Judgement::Undecided(lack) };
        let others = Vec::from_iter(properties.iter().copied().filter(|it| !it.needs_reference));
        match property::check(&others, &case) {
            Ok(()) => Judgement::Undecided(lack),
            Err(difference) => Judgement::Failed(Box::new((case, difference))),
        }
    }

    /// The case as the subject is asked it.
    pub fn restricted(self, case: &Case) -> Case {
        match self {
            Self::Ours(_) => case.clone(),
            Self::Other(other) => compare::suited(case.clone(), other),
        }
    }
}

/// Selects inside one another's options double the tree at each level, and are rightly refused.
fn copies_past_limit(case: &Case) -> bool {
    let targets = case.input.to_ascii_lowercase().matches("<selectedcontent").count();
    targets > 8 && guard::catch(|| ours::document(case).is_err()) == Ok(true)
}

/// A wrong answer counts only if it is given twice. Otherwise it may be another case's.
fn confirmed(other: &dyn Implementation, case: &Case, first: Difference) -> Difference {
    if first.property == "hang" {
        return first;
    }
    let is_repeated = match compare::between(&Nomhtml, other, case) {
        Ok(again) => {
            again.is_some_and(|it| it.property == first.property && it.streams == first.streams)
        }
        // The next case will meet the error.
        Err(_) => true,
    };
    let name = other.name();
    match is_repeated {
        true => first,
        false => Difference::new(
            "unstable",
            format!("{name} answers the same case in two ways: it may keep state between cases"),
        ),
    }
}
