//! How a job ends.

use std::process::ExitCode;

/// How a file's job ended. A run ends as the greatest of its files' outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Exit 1, unless another file matched.
    NothingMatched,
    /// Exit 0.
    Success,
    /// Exit 1, whatever the other files hold.
    Findings,
    /// Exit 2. The message has been printed.
    Failed,
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(match outcome {
            Outcome::Success => 0,
            Outcome::NothingMatched | Outcome::Findings => 1,
            Outcome::Failed => 2,
        })
    }
}
