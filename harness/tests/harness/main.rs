//! Tests of the harness itself: that it finds faults, and only faults.

#[cfg(feature = "cli")]
mod command;
mod conformance;
mod power;
mod proof;
mod register;
mod triage;
