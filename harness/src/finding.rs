//! A fault, with the smallest case that shows it.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::Case;
use crate::compare::Difference;
use crate::reduce::{Failing, Reducer};
use crate::subject::Subject;

/// Witnesses that stay longer than this, without their repeated characters, are not told apart.
const LONGEST_PATTERN: usize = 128;

/// A difference, with a shrunk case that shows it. As JSON it is also a stored [`Case`].
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The case.
    #[serde(flatten)]
    pub case: Case,
    /// What it shows.
    #[serde(flatten)]
    pub difference: Difference,
    /// What is wrong, such as `attributes`, or `structure` if the events or nodes themselves are.
    pub cause: String,
    /// Where the case came from, before it was shrunk.
    pub origin: String,
    /// How many cases of the run have this fault.
    pub count: u64,
}

/// What the findings of one fault have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Identity {
    property: &'static str,
    cause: String,
    pattern: Option<String>,
}

impl Finding {
    /// A finding of a case as it is.
    pub fn new(case: Case, difference: Difference, origin: String) -> Self {
        Self { cause: difference.cause(), case, difference, origin, count: 1 }
    }

    /// Shrinks the case while it has the same cause. Unless `known_too`, it is kept from turning
    /// into a case of a registered fault.
    pub fn shrunk(self, subject: Subject<'_>, known_too: bool) -> Self {
        let reducer = Reducer::new(subject, known_too);
        let witness = reducer.reduce(&self.case, &self.difference, &self.cause).witness;
        Self::of_witness(witness, self.cause, self.origin)
    }

    pub(crate) fn of_witness((case, difference): Failing, cause: String, origin: String) -> Self {
        let mut difference = Arc::unwrap_or_clone(difference);
        if difference.is_between_parties && difference.property != "live" && !case.cuts.is_empty() {
            // Ours is the same however it is cut, and the fault could not do without its cuts.
            difference.property = "chunked";
        }
        Self { case, difference, cause, origin, count: 1 }
    }

    pub(crate) fn identity(&self) -> Identity {
        let mut pattern = Vec::from_iter(self.case.to_json().chars());
        // A fault that needs a long run needs no exact length.
        let mut repeats = 0;
        pattern.dedup_by(|next, last| {
            repeats = if next == last { repeats + 1 } else { 0 };
            repeats > 3
        });
        let property = self.difference.property;
        let is_telling = pattern.len() <= 2 * LONGEST_PATTERN
            && (self.case.input.len() <= LONGEST_PATTERN || pattern.len() <= LONGEST_PATTERN)
            && property != "unstable";
        Identity {
            property,
            cause: self.cause.clone(),
            pattern: is_telling.then(|| String::from_iter(pattern)),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.difference)?;
        writeln!(f, "  input: {:?}", self.case.input)?;
        writeln!(f, "  cuts:  {:?}", self.case.cuts)?;
        writeln!(f, "  case:  {}", self.case.to_json())?;
        writeln!(f, "  count: {}", self.count)?;
        writeln!(f, "  from:  {}", self.origin)
    }
}
