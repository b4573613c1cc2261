//! Times nomhtml and its peers on the same pages, doing the same work.

mod command;
mod entrants;
mod pages;
mod race;
mod visit;
mod workloads;

pub use command::{Args, run};
pub use pages::{Page, PageSet};
pub use race::{Runner, Timing, race};
pub use visit::{Part, Visit};
pub use workloads::{Answer, Entrant, Job, Workload, workloads};
