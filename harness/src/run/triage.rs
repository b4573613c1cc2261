//! Sorts out what a run finds: sets known faults aside, shrinks the rest and groups them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::watchdog::Watchdog;
use super::{Batch, Origin, Report};
use crate::difference::Difference;
use crate::finding::Finding;
use crate::subject::{Judgement, Subject};
use crate::{Case, Failure};

/// After this many cases of one kind are shrunk, only the 16th, 32nd, 64th... is.
const ALWAYS_SHRUNK: u64 = 8;
/// A crash that takes this long is a hang, and the first ends the run: more would take hours.
const HANG: Duration = Duration::from_secs(1);

/// What the threads of a run share.
pub struct Triage<'a> {
    subject: Subject<'a>,
    seed: u64,
    known_too: bool,
    stops_at_first: bool,
    has_stopped: AtomicBool,
    cases: AtomicU64,
    tally: Mutex<Tally>,
    pub watchdog: Watchdog,
    started: Instant,
}

#[derive(Default)]
struct Tally {
    report: Report,
    /// How often each kind of difference was seen, before shrinking.
    sightings: BTreeMap<String, u64>,
    by_cause: BTreeMap<String, Finding>,
}

impl<'a> Triage<'a> {
    pub fn new(subject: Subject<'a>, seed: u64, known_too: bool, stops_at_first: bool) -> Self {
        Self {
            subject,
            seed,
            known_too,
            stops_at_first,
            has_stopped: AtomicBool::new(false),
            cases: AtomicU64::new(0),
            tally: Mutex::default(),
            watchdog: Watchdog::new(),
            started: Instant::now(),
        }
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped.load(Relaxed)
    }

    pub fn cases(&self) -> u64 {
        self.cases.load(Relaxed)
    }

    pub fn note_unreadable(&self, error: &anyhow::Error) {
        self.tally().report.unreadable.push(format!("{error:#}"));
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn report(&self) -> Report {
        let tally = self.tally();
        Report {
            cases: self.cases(),
            findings: tally.by_cause.values().cloned().collect(),
            stopped_early: self.has_stopped(),
            seed: self.seed,
            seconds: self.started.elapsed().as_secs_f64(),
            ..tally.report.clone()
        }
    }

    pub fn judge(&self, batch: Batch<'_>) -> Result<(), Failure> {
        let mut judged = 0;
        let items = batch.items.take_while(|_| !self.has_stopped());
        for (cases, number) in items.zip(0..) {
            judged += cases.len() as u64;
            let origin = || match &batch.origin {
                Origin::Named(name) => name.clone(),
                Origin::Generated { first } => {
                    format!("seed {}, case {}", self.seed, first + number)
                }
            };
            self.watchdog.watch(cases, |cases| self.judge_input(cases, origin))?;
        }
        self.cases.fetch_add(judged, Relaxed);
        Ok(())
    }

    /// Judges cases that differ only in their cuts.
    fn judge_input(&self, cases: &[Case], origin: impl Fn() -> String) -> Result<(), Failure> {
        let started = Instant::now();
        let Some((case, difference)) = self.subject.first_difference(cases)? else {
            return Ok(());
        };
        let has_hung = difference.property == "crash" && started.elapsed() > HANG;
        match self.subject.explain(case, difference, self.known_too)? {
            Judgement::Passed => {}
            Judgement::Known(fault) => *self.tally().report.known.entry(fault).or_default() += 1,
            Judgement::Failed(failure) => {
                self.has_stopped.fetch_or(has_hung || self.stops_at_first, Relaxed);
                self.note(Finding::new(failure.0, failure.1, origin()));
            }
        }
        Ok(())
    }

    /// Which of the cuttings hangs is not known, so the finding has the cuts of them all.
    pub fn note_hang(&self, cases: &[Case]) {
        self.has_stopped.store(true, Relaxed);
        let mut cuts = Vec::from_iter(cases.iter().flat_map(|case| case.cuts.iter().copied()));
        cuts.sort_unstable();
        let difference =
            Difference::new("hang", "the case, or one made in shrinking it, does not end");
        let finding =
            Finding::new(cases[0].with_cuts(cuts), difference, format!("seed {}", self.seed));
        let mut tally = self.tally();
        tally.report.failed += 1;
        tally.by_cause.insert(finding.cause.clone(), finding);
    }

    fn note(&self, finding: Finding) {
        let mut tally = self.tally();
        tally.report.failed += 1;
        let sightings = tally.sightings.entry(finding.difference.cause()).or_default();
        *sightings += 1;
        if *sightings > ALWAYS_SHRUNK && !sightings.is_power_of_two() {
            return;
        }
        drop(tally);

        let finding = finding.shrunk(self.subject, self.known_too);
        let size = |it: &Finding| (it.case.input.len(), it.case.cuts.len(), it.case.to_json());
        let by_cause = &mut self.tally().by_cause;
        if by_cause.get(&finding.cause).is_none_or(|kept| size(&finding) < size(kept)) {
            by_cause.insert(finding.cause.clone(), finding);
        }
    }
}
