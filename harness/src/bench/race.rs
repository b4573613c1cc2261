//! Checks that the entrants of a workload agree, and times them in turns.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::entrant::{Entrant, Job};
use super::pages::{Page, PageSet};
use super::visit::Visit;
use super::workloads::Workload;

/// How fast one implementation did one workload on one set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    /// The page set.
    pub set: String,
    /// The workload.
    pub workload: String,
    /// The implementation.
    pub implementation: String,
    /// Millions of bytes a second.
    pub mb_per_s: f64,
    /// The time for the best pass over the whole set.
    pub seconds: f64,
    /// A digest of all that was reported, if the implementation claims to give a standard answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checksum: Option<String>,
}

impl Timing {
    /// Whether the implementation is nomhtml, in any set-up.
    pub fn is_ours(&self) -> bool {
        self.implementation.starts_with("nomhtml")
    }
}

/// An entrant, made ready to run on a set.
pub struct Runner<'a> {
    /// Who runs.
    pub entrant: &'a Entrant,
    set: &'a PageSet,
    jobs: Vec<Job<'a>>,
    checksums: Vec<u64>,
}

impl<'a> Runner<'a> {
    /// Prepares each entrant and runs it once, untimed. It is an error if two that should give the
    /// same answer do not.
    pub fn line_up(workload: &'a Workload, set: &'a PageSet) -> Result<Vec<Self>> {
        let mut runners: Vec<Self> = Vec::new();
        for entrant in &workload.entrants {
            let runner = Self::new(entrant, set)?;
            let twin = runners
                .iter()
                .find(|other| entrant.answer.is_some() && other.entrant.answer == entrant.answer);
            if let Some(twin) = twin
                && let Some(page) = twin.first_disagreement(&runner)
            {
                bail!(
                    "{}: {} and {} report different content in `{}`, so their times cannot be compared",
                    page.name,
                    twin.entrant.name,
                    entrant.name,
                    workload.name,
                );
            }
            runners.push(runner);
        }
        Ok(runners)
    }

    fn new(entrant: &'a Entrant, set: &'a PageSet) -> Result<Self> {
        let (mut jobs, mut checksums) = (Vec::new(), Vec::new());
        for page in &set.pages {
            let place = || format!("{}: {}", page.name, entrant.name);
            let mut job = entrant.prepare(page).with_context(place)?;
            let mut visit = Visit::checked();
            job(&mut visit).with_context(place)?;
            checksums.push(visit.checksum());
            jobs.push(job);
        }
        Ok(Self { entrant, set, jobs, checksums })
    }

    fn first_disagreement(&self, other: &Self) -> Option<&'a Page> {
        let mut pairs = self.checksums.iter().zip(&other.checksums);
        let index = pairs.position(|(ours, theirs)| ours != theirs)?;
        Some(&self.set.pages[index])
    }

    fn checksum(&self) -> u64 {
        let mix = |all: u64, page: &u64| all.rotate_left(1).wrapping_add(*page);
        self.checksums.iter().fold(0, mix)
    }

    /// Runs once over every page.
    pub fn pass(&mut self) -> Result<()> {
        measured_pass(&mut self.jobs)
    }
}

/// All the work that is measured. Callgrind counts inside this function, and finds it by name.
#[inline(never)]
fn measured_pass(jobs: &mut [Job<'_>]) -> Result<()> {
    let mut visit = Visit::default();
    for job in jobs {
        job(&mut visit)?;
    }
    black_box(&visit);
    Ok(())
}

/// Times a workload's entrants on a set. In each round they take turns to go over the whole set.
pub fn race(workload: &Workload, set: &PageSet, rounds: u32) -> Result<Vec<Timing>> {
    let mut runners = Runner::line_up(workload, set)?;
    let mut best = vec![Duration::MAX; runners.len()];
    for _ in 0..rounds {
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            let start = Instant::now();
            runner.pass()?;
            *best = start.elapsed().min(*best);
        }
    }
    let timings = runners.iter().zip(best).map(|(runner, best)| {
        let seconds = best.as_secs_f64();
        Timing {
            set: set.name.clone(),
            workload: workload.name.to_owned(),
            implementation: runner.entrant.name.clone(),
            mb_per_s: (set.bytes() as f64 / seconds / 1e5).round() / 10.0,
            seconds,
            checksum: (runner.entrant.answer).map(|_| format!("{:016x}", runner.checksum())),
        }
    });
    Ok(timings.collect())
}
