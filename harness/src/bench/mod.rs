//! Times nomhtml and its peers on the same pages, doing the same work.

mod chart;
mod cli;
mod entrant;
mod entrants;
mod generated;
mod pages;
mod race;
mod selection;
mod visit;
mod workloads;

pub use chart::Chart;
pub use cli::{Args, run};
pub use entrant::{Answer, Entrant, Job};
pub use generated::{Recipe, recipes};
pub use pages::{Page, PageSet};
pub use race::{Runner, Timing, race};
pub use selection::{Selection, Source};
pub use visit::{Part, Visit};
pub use workloads::{Workload, workloads};
