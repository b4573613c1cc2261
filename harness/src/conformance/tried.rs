//! What the runners of the three suites share.

use crate::difference::Difference;
use crate::{Case, guard};

/// What came of one case.
pub struct Tried {
    pub input: String,
    /// The same case for the harness, if it can be put as one.
    pub case: Option<Case>,
    pub outcome: Result<(), Difference>,
}

/// Tries a case whole and one character at a time.
pub fn both_ways(
    case: &Case,
    check: impl Fn(&Case) -> Result<(), Difference>,
) -> Result<(), Difference> {
    let outcome = guard::catch(|| check(case).and_then(|()| check(&case.cut_every(1))));
    outcome.unwrap_or_else(|panic| Err(Difference::new("panic", panic)))
}
