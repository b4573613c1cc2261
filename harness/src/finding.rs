//! A difference with the smallest case that shows it.

use std::fmt;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::compare::Difference;
use crate::shrink::shrink;
use crate::subject::{Judgement, Subject};
use crate::{BOM, Case};

/// How long one case is shrunk for, at most.
const SHRINKING_TIME: Duration = Duration::from_secs(10);

/// A difference, with a shrunk case that shows it. As JSON it is also a stored [`Case`].
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The case.
    #[serde(flatten)]
    pub case: Case,
    /// What it shows.
    #[serde(flatten)]
    pub difference: Difference,
    /// What the findings of its group have in common.
    pub cause: String,
    /// Where the case came from, before it was shrunk.
    pub origin: String,
}

impl Finding {
    /// A finding of a case as it is.
    pub fn new(case: Case, difference: Difference, origin: String) -> Self {
        Self { cause: cause(&case, &difference), case, difference, origin }
    }

    /// Shrinks the case while the same property fails. Unless `known_too`, it is kept from turning
    /// into a case of a known fault.
    pub fn shrunk(self, subject: Subject<'_>, known_too: bool) -> Self {
        // An answer that changes by itself says nothing about the case.
        if self.difference.property == "unstable" {
            return Self { cause: self.difference.cause(), ..self };
        }
        let deadline = Instant::now() + SHRINKING_TIME;
        let mut difference = self.difference;
        let case = shrink(self.case, |candidate| {
            if Instant::now() > deadline {
                return false;
            }
            let Ok(Judgement::Failed(failure)) = subject.judge(candidate, known_too) else {
                return false;
            };
            // Judging changes the input only to lead it round a known fault.
            let (judged, found) = *failure;
            let still_fails =
                found.property == difference.property && judged.input == candidate.input;
            if still_fails {
                difference = found;
            }
            still_fails
        });
        // Ours is the same however it is cut, so the other is not.
        if let (Subject::Other(_), "reference") = (subject, difference.property)
            && !case.cuts.is_empty()
            && subject.difference(&case.whole()) == Ok(None)
        {
            difference.property = "chunked";
        }
        Self::new(subject.restricted(&case), difference, self.origin)
    }
}

/// The kind of difference, and the features that the case could not be shrunk without.
fn cause(case: &Case, difference: &Difference) -> String {
    let features = [
        ("\r", "CR"),
        ("\0", "NUL"),
        (BOM, "a BOM"),
        ("&", "a reference"),
        ("<!--", "a comment"),
        ("<?", "an instruction"),
        ("<![", "CDATA"),
        ("<script", "a script"),
        ("<table", "a table"),
        ("<template", "a template"),
        ("<select", "a select"),
        ("<svg", "SVG"),
        ("<math", "MathML"),
    ];
    let present = features.iter().filter(|(text, _)| case.input.contains(text));
    match Vec::from_iter(present.map(|(_, name)| *name)).join(", ") {
        names if names.is_empty() => difference.cause(),
        names => format!("{}, with {names}", difference.cause()),
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.difference)?;
        writeln!(f, "  input: {:?}", self.case.input)?;
        writeln!(f, "  cuts:  {:?}", self.case.cuts)?;
        writeln!(f, "  case:  {}", self.case.to_json())?;
        writeln!(f, "  from:  {}", self.origin)
    }
}
