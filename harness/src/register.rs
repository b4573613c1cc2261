//! The register: known faults of other implementations, and the test cases that are excused.
//!
//! It is `register.json`. What tells whether a difference is a known one is code: see
//! [`Implementation::sidestep`](crate::Implementation::sidestep) and [`crate::reference::Repair`].

use std::sync::LazyLock;

use serde::Deserialize;

use crate::Case;

/// The contents of `register.json`.
#[derive(Clone, Debug, Deserialize)]
pub struct Register {
    /// The version of the file's format.
    pub version: u32,
    /// Where other implementations differ from us.
    pub divergences: Vec<Divergence>,
    /// The html5lib cases that we are not expected to pass.
    pub excuses: Vec<Excuse>,
}

/// One fault of another implementation. The tests fail when its witness no longer shows it.
#[derive(Clone, Debug, Deserialize)]
pub struct Divergence {
    /// The fault's name.
    pub id: String,
    /// The [`name`](crate::Implementation::name) of the implementation.
    pub implementation: String,
    /// The version in which it was seen.
    pub version: String,
    /// A small case that shows it.
    pub witness: Case,
    /// Who is right.
    pub right: String,
    /// Why they are.
    pub why: String,
}

/// Cases of one html5lib suite that are excused for one reason.
#[derive(Clone, Debug, Deserialize)]
pub struct Excuse {
    /// `tokenizer`, `tree-construction` or `encoding`.
    pub suite: String,
    /// The reason.
    pub why: String,
    /// The cases, by their inputs, which stay the same when a file is renumbered.
    pub inputs: Vec<String>,
}

/// The built-in register.
pub fn register() -> &'static Register {
    static REGISTER: LazyLock<Register> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../register.json")).expect("the tests read it")
    });
    &REGISTER
}

impl Register {
    /// Why the case with this input is excused, if it is.
    pub fn excuse(&self, suite: &str, input: &str) -> Option<&str> {
        let mut excuses = self.excuses.iter().filter(|excuse| excuse.suite == suite);
        let excuse = excuses.find(|excuse| excuse.inputs.iter().any(|it| it == input))?;
        Some(&excuse.why)
    }
}
