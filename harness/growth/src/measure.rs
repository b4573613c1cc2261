//! What one layer costs on one page.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use cpu_time::ProcessTime;
use nomhtml::{Budget, Cost, Limits};
use peak_alloc::PeakAlloc;

use crate::layers::{Layer, Page};

/// What one layer cost on one page.
#[derive(Clone, Debug)]
pub struct Measure {
    /// The page's length.
    pub bytes: usize,
    /// What was charged to the budget.
    pub charged: Cost,
    /// The largest share of an allowance that was charged: 1 or more if the budget refused the page.
    pub share: f64,
    /// The most memory that was held at once, by the allocator's count.
    pub memory: usize,
    /// Processor time, parsing included.
    pub time: Duration,
    /// The error that refused the page, if one did.
    pub refusal: Option<String>,
    /// Whether the layer panicked.
    pub has_panicked: bool,
}

impl Measure {
    /// Runs `layer` on `html`. Nothing else may run in the process meanwhile.
    ///
    /// # Panics
    ///
    /// If [`Allocator`](crate::Allocator) is not the global allocator.
    pub fn of(layer: &Layer, html: &str, selector: &str) -> Self {
        let budget = Budget::new(&Limits::default(), html.len() as u64);
        let held = PeakAlloc.current_usage();
        assert!(held > 0, "the growth check's allocator is not installed");
        PeakAlloc.reset_peak_usage();
        let start = ProcessTime::now();
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            (layer.run)(Page { html, selector, budget: &budget })
        }));
        let (time, memory) = (start.elapsed(), PeakAlloc.peak_usage().saturating_sub(held));
        let (charged, allowed) = (budget.spent(), budget.allowed());
        let shares = [
            (charged.work, allowed.work),
            (charged.memory, allowed.memory),
            (charged.output, allowed.output),
        ];
        Self {
            bytes: html.len(),
            charged,
            share: shares.iter().map(|&(part, all)| part as f64 / all as f64).fold(0.0, f64::max),
            memory,
            time,
            has_panicked: outcome.is_err(),
            refusal: outcome.ok().and_then(Result::err).map(|error| error.to_string()),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bytes, charged, memory, time, .. } = self;
        write!(f, "{bytes} bytes took {time:.1?} and held {memory} bytes; ")?;
        write!(
            f,
            "charged {} steps, {} of memory, {} of output",
            charged.work, charged.memory, charged.output
        )?;
        self.refusal.iter().try_for_each(|error| write!(f, "; refused: {error}"))
    }
}
