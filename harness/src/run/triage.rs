//! Sorts out what a run finds: sets known faults aside, shrinks the rest and groups them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use super::watchdog::Watchdog;
use super::{Batch, Input, Origin, Report};
use crate::Failure;
use crate::difference::Difference;
use crate::finding::Finding;
use crate::subject::{Judgement, Subject};

/// After this many cases of one kind are shrunk, only the 16th, 32nd, 64th... is.
const ALWAYS_SHRUNK: u64 = 8;
const HUNG: &str = "a case hung";

/// What the threads of a run share.
pub struct Triage<'a> {
    subject: Subject<'a>,
    seed: u64,
    known_too: bool,
    stops_at_first: bool,
    interrupt: Arc<AtomicBool>,
    /// Why the run is to end.
    stop: OnceLock<&'static str>,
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
    pub fn new(
        subject: Subject<'a>,
        seed: u64,
        known_too: bool,
        stops_at_first: bool,
        interrupt: Arc<AtomicBool>,
    ) -> Self {
        Self {
            subject,
            seed,
            known_too,
            stops_at_first,
            interrupt,
            stop: OnceLock::new(),
            cases: AtomicU64::new(0),
            tally: Mutex::default(),
            watchdog: Watchdog::new(),
            started: Instant::now(),
        }
    }

    pub fn has_stopped(&self) -> bool {
        if self.interrupt.load(Relaxed) {
            self.stop("it was interrupted");
        }
        self.stop.get().is_some()
    }

    fn stop(&self, why: &'static str) {
        self.stop.get_or_init(|| why);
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
            stopped_early: self.stop.get().map(|&why| why.into()),
            seed: self.seed,
            seconds: self.started.elapsed().as_secs_f64(),
            ..tally.report.clone()
        }
    }

    pub fn judge(&self, batch: Batch<'_>) -> Result<(), Failure> {
        let mut judged = 0;
        let items = batch.items.take_while(|_| !self.has_stopped());
        let outcome = items.zip(0..).try_for_each(|(cases, number)| {
            judged += cases.len() as u64;
            let input = Input { cases, origin: batch.origin.clone(), number };
            self.watchdog.watch(input, |input| self.judge_input(input))
        });
        self.cases.fetch_add(judged, Relaxed);
        outcome
    }

    fn judge_input(&self, input: &Input) -> Result<(), Failure> {
        let Some((case, difference)) = self.subject.first_difference(&input.cases)? else {
            return Ok(());
        };
        match self.subject.explain(case, difference, self.known_too)? {
            Judgement::Passed => {}
            Judgement::Known(fault) => *self.tally().report.known.entry(fault).or_default() += 1,
            Judgement::Failed(failure) => {
                let (case, difference) = *failure;
                if difference.property == "hang" {
                    self.stop(HUNG);
                } else if self.stops_at_first {
                    self.stop("there was a finding");
                }
                self.note(Finding::new(case, difference, self.origin(input)));
            }
        }
        Ok(())
    }

    fn origin(&self, input: &Input) -> String {
        match &input.origin {
            Origin::Named(name) => name.to_string(),
            Origin::Generated { first } => {
                format!("seed {}, case {}", self.seed, first + input.number)
            }
        }
    }

    /// Which of the cuttings hangs is not known, so the finding has the cuts of them all.
    pub fn note_hang(&self, input: &Input) {
        self.stop(HUNG);
        let mut cuts = Vec::from_iter(input.cases.iter().flat_map(|it| it.cuts.iter().copied()));
        cuts.sort_unstable();
        let message = "a tokenizer does not return on this case, or on one made in shrinking it";
        let case = input.cases[0].with_cuts(cuts);
        let finding = Finding::new(case, Difference::new("hang", message), self.origin(input));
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
