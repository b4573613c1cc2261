//! What a run found.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::finding::Finding;

/// What a run found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many cases were judged.
    pub cases: u64,
    /// Each fault that is not known, the most frequent first.
    pub findings: Vec<Finding>,
    /// How many cases have one or more of those faults.
    pub failed: u64,
    /// How many cases have each fault that is registered, or that the run was told is known.
    pub known: BTreeMap<String, u64>,
    /// The names of the known faults whose witnesses no longer show them.
    pub stale: Vec<String>,
    /// How many cases the reference could not judge, and the second judge did.
    pub referred: u64,
    /// How many cases nobody could judge, by the part of the standard that the reference lacks.
    pub undecided: BTreeMap<&'static str, u64>,
    /// How many pages were so large that they were judged in parts.
    pub pages_in_parts: u64,
    /// Why each page that could not be read could not.
    pub unreadable: Vec<String>,
    /// Why the run ended before its last case, if it did.
    pub stopped_early: Option<String>,
    /// The seed that reproduces the run.
    pub seed: u64,
    /// How long it took.
    pub seconds: f64,
}
