//! What a run judges, and its judgement of one case.

use crate::compare::{self, Difference};
use crate::ours::Nomhtml;
use crate::property::{self, Property};
use crate::reference::Html5ever;
use crate::{Case, Failure, Implementation};

/// How many known faults one case may be led round.
const MOST_SIDESTEPS: usize = 64;

/// What a run judges.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// Our tokenizer, on these properties.
    Ours(&'a [Property]),
    /// Another tokenizer, against ours.
    Other(&'a dyn Implementation),
}

/// What came of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// Every property holds.
    Passed,
    /// There is a difference, which this known fault explains.
    Known(&'static str),
    /// This case shows a difference. It is the one judged, less what the subject cannot do and
    /// what its known faults would spoil.
    Failed(Box<(Case, Difference)>),
}

impl Subject<'_> {
    /// The first difference that a case shows, known or not.
    pub fn difference(self, case: &Case) -> Result<Option<Difference>, Failure> {
        match self {
            Self::Ours(properties) => Ok(property::check(properties, case).err()),
            Self::Other(other) => confirmed_difference(other, case),
        }
    }

    /// Judges a case, setting known faults aside unless `known_too`. The only error is
    /// [`Failure::Unusable`].
    pub fn judge(self, case: &Case, known_too: bool) -> Result<Judgement, Failure> {
        match self.difference(case)? {
            Some(difference) => self.explain(case, difference, known_too),
            None => Ok(Judgement::Passed),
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
        for case in cases {
            if let Some(difference) = self.difference(case)? {
                return Ok(Some((case, difference)));
            }
        }
        Ok(None)
    }

    /// Leads a failing case round one known fault after another, until it passes or meets no more.
    pub(crate) fn explain(
        self,
        case: &Case,
        mut difference: Difference,
        known_too: bool,
    ) -> Result<Judgement, Failure> {
        let mut case = self.restricted(case);
        let reference = Html5ever::default();
        let faulty: &dyn Implementation = match self {
            Self::Other(other) => other,
            Self::Ours(_) => &reference,
        };
        for _ in 0..MOST_SIDESTEPS {
            let involves_other = matches!(difference.property, "reference" | "tree" | "crash");
            let Some((fault, other)) =
                faulty.sidestep(&case).filter(|_| involves_other && !known_too)
            else {
                break;
            };
            match self.difference(&other)? {
                Some(remaining) => (case, difference) = (other, remaining),
                None => return Ok(Judgement::Known(fault)),
            }
        }
        Ok(Judgement::Failed(Box::new((case, difference))))
    }

    pub(crate) fn restricted(self, case: &Case) -> Case {
        match self {
            Self::Ours(_) => case.clone(),
            Self::Other(other) => compare::restricted(case.clone(), other.gaps()),
        }
    }
}

/// Other tokens count only if they are given twice. Otherwise they may be another case's.
fn confirmed_difference(
    other: &dyn Implementation,
    case: &Case,
) -> Result<Option<Difference>, Failure> {
    let first = compare::between(&Nomhtml, other, case)?;
    if first.as_ref().is_none_or(|difference| difference.property != "reference")
        || compare::between(&Nomhtml, other, case)? == first
    {
        return Ok(first);
    }
    let message = format!(
        "{} answers the same case in two ways: it keeps state between cases, or gave two answers to an earlier one",
        other.name()
    );
    Ok(Some(Difference::new("unstable", message)))
}
