//! A differential test bench for HTML tokenizers and parsers.
//!
//! A [`Case`] is an input with its cuts and options. Cases come from [`generate`], [`exhaust`], the
//! [`corpus`] or real pages. A [`run::Run`] judges them: our tokenizer on each [`property`], or any
//! other [`Implementation`] against ours. What fails is [`shrink`]ed into a [`finding::Finding`].
//!
//! ```
//! let report = nomhtml_harness::run::Run::ours().seed(1).cases(1_000).run()?;
//! assert!(report.findings.is_empty());
//! # Ok::<(), nomhtml_harness::Failure>(())
//! ```

#[cfg(feature = "peers")]
pub mod bench;
pub mod case;
pub mod compare;
pub mod conformance;
#[cfg(feature = "corpora")]
pub mod corpora;
pub mod corpus;
mod difference;
mod dump;
mod elements;
pub mod exhaust;
pub mod finding;
pub mod fuzz;
pub mod generate;
mod guard;
pub mod implementation;
pub mod known;
mod live;
#[cfg(feature = "peers")]
pub mod matrix;
pub mod ours;
pub mod peers;
pub mod property;
mod reduce;
pub mod reference;
pub mod register;
pub mod run;
pub mod shrink;
pub mod subject;
mod symptom;
pub mod token;

pub use case::{Case, Modes, Options};
pub use implementation::{Answers, Failure, Gap, Implementation};
pub use token::Token;

const BOM: &str = "\u{feff}";

/// A panic that is caught and reported must not make what threads share unusable.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
