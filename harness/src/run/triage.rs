//! Accounts for every failing case: as a known fault, or as a finding with its count.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::report::Report;
use super::watchdog::Watchdog;
use super::work::{Batch, Input, Settings};
use crate::difference::Difference;
use crate::finding::{Finding, Identity};
use crate::known::{Known, KnownFault};
use crate::reduce::Reducer;
use crate::subject::{Judgement, Subject};
use crate::{Case, Failure, lock};

/// How often a case is judged again without the piece that its last fault needed.
const MOST_ROUNDS: usize = 6;
/// A batch is announced to an implementation in groups of at most this many bytes.
const GROUP_BYTES: usize = 1 << 20;
const HUNG: &str = "a case hung";

/// What the threads of a run share.
pub struct Triage<'a> {
    settings: Settings,
    reducer: Reducer<'a>,
    second_judge: Option<Reducer<'a>>,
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
    findings: BTreeMap<Identity, Finding>,
    /// The names of the faults that the run was told of.
    known: BTreeMap<Identity, String>,
}

impl<'a> Triage<'a> {
    pub fn new(
        subject: Subject<'a>,
        second_judge: Option<Subject<'a>>,
        settings: Settings,
        interrupt: Arc<AtomicBool>,
    ) -> Self {
        Self {
            settings,
            reducer: Reducer::new(subject, settings.known_too),
            second_judge: second_judge.map(|it| Reducer::new(it, settings.known_too)),
            interrupt,
            stop: OnceLock::new(),
            cases: AtomicU64::new(0),
            tally: Mutex::default(),
            watchdog: Watchdog::default(),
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

    pub fn note(&self, change: impl FnOnce(&mut Report)) {
        change(&mut lock(&self.tally).report);
    }

    pub fn note_hang(&self, finding: Finding) {
        self.stop(HUNG);
        self.count(vec![finding], None);
    }

    pub fn report(&self) -> Report {
        let tally = lock(&self.tally);
        let mut findings = Vec::from_iter(tally.findings.values().cloned());
        findings.sort_by_key(|finding| Reverse(finding.count));
        Report {
            cases: self.cases(),
            findings,
            stopped_early: self.stop.get().map(|&why| why.into()),
            seed: self.settings.seed,
            seconds: self.started.elapsed().as_secs_f64(),
            ..tally.report.clone()
        }
    }

    /// Each witness is shrunk afresh, so an entry outlives changes to the way of shrinking.
    pub fn learn(&self, known: &Known) -> Result<(), Failure> {
        for KnownFault { name, cause, witness, found, .. } in &known.faults {
            let is_unchanged = |it: &Difference| {
                it.symptoms.contains_key(cause)
                    && it.streams.get(1).is_none_or(|it| it.events == *found)
            };
            let judge = || self.reducer.subject.difference(witness);
            let Some(difference) = self.watchdog.watch(witness, name, judge)?.filter(is_unchanged)
            else {
                self.note(|report| report.stale.push(name.clone()));
                continue;
            };
            let witness = self.reducer.reduce(witness, &difference, cause).witness;
            let identity = Finding::of_witness(witness, cause.clone(), String::new()).identity();
            lock(&self.tally).known.insert(identity, name.clone());
        }
        Ok(())
    }

    pub fn judge(&self, mut batch: Batch) -> Result<(), Failure> {
        let mut judged = 0;
        let outcome = loop {
            let group = self.next_group(&mut batch);
            if group.is_empty() {
                break Ok(());
            }
            let outcome =
                group.into_iter().take_while(|_| !self.has_stopped()).try_for_each(|input| {
                    judged += input.cases.len() as u64;
                    self.judge_input(&Arc::new(input))
                });
            if outcome.is_err() || self.has_stopped() {
                break outcome;
            }
        };
        self.cases.fetch_add(judged, Relaxed);
        outcome
    }

    fn next_group(&self, batch: &mut Batch) -> Vec<Input> {
        let subject = self.reducer.subject;
        let other = match subject {
            Subject::Other(other) if other.batch_size() > 1 => other,
            _ => return Vec::from_iter(batch.inputs.next()),
        };
        let (mut group, mut cases, mut bytes) = (Vec::new(), Vec::new(), 0);
        while group.len() < other.batch_size()
            && bytes < GROUP_BYTES
            && let Some(input) = batch.inputs.next()
        {
            bytes += input.cases[0].input.len();
            cases.extend(input.cases.iter().map(|case| subject.restricted(case)));
            group.push(input);
        }
        cases.dedup();
        other.prepare(&cases);
        group
    }

    fn judge_input(&self, input: &Arc<Input>) -> Result<(), Failure> {
        let judge = || self.reducer.subject.first_difference(&input.cases);
        let Some((case, difference)) = self.watchdog.watch_input(input, judge)? else {
            return Ok(());
        };
        self.account(&self.reducer, case, difference, &input.origin.to_string())
    }

    fn judge_case(&self, reducer: &Reducer<'_>, case: &Case, origin: &str) -> Result<(), Failure> {
        match self.watchdog.watch(case, origin, || reducer.subject.difference(case))? {
            Some(difference) => self.account(reducer, case, difference, origin),
            None => Ok(()),
        }
    }

    /// Finds the faults of a case one after another. Each is shrunk to its witness, and the rest of
    /// the case is judged again, so that a frequent fault does not hide a rare one beside it.
    fn account(
        &self,
        reducer: &Reducer<'_>,
        case: &Case,
        difference: Difference,
        origin: &str,
    ) -> Result<(), Failure> {
        let subject = reducer.subject;
        let (mut findings, mut registered) = (Vec::new(), None);
        let mut rest = Some((case.clone(), difference));
        for round in 0..MOST_ROUNDS {
            let Some((case, difference)) = rest.take() else { break };
            let explain = || subject.explain(&case, difference, self.settings.known_too);
            let (case, difference) = match self.watchdog.watch(&case, origin, explain) {
                Ok(Judgement::Failed(failure)) => *failure,
                Ok(Judgement::Known(fault)) => {
                    registered = Some(fault);
                    break;
                }
                Ok(Judgement::Undecided(_))
                    if round == 0 && !std::ptr::eq(reducer, &self.reducer) =>
                {
                    // The second judge cannot tell either.
                    return Err(Failure::Declined);
                }
                Ok(Judgement::Undecided(lack)) if round == 0 => {
                    return self.refer(&case, lack, origin);
                }
                Err(failure) if round == 0 => return Err(failure),
                _ => break,
            };
            let mut needed = None;
            for cause in difference.symptoms.keys() {
                let reduce = || reducer.reduce(&case, &difference, cause);
                let reduced = self.watchdog.watch(&case, origin, reduce);
                needed = needed.or(reduced.needed);
                findings.push(Finding::of_witness(reduced.witness, cause.clone(), origin.into()));
            }
            if self.settings.stops_at_first || matches!(difference.property, "hang" | "unstable") {
                break;
            }
            if let Some(needed) = needed.filter(|it| it.len() < case.input.len()) {
                let case = case.splice(needed, "");
                let difference = self.watchdog.watch(&case, origin, || subject.difference(&case));
                rest = difference.ok().flatten().map(|it| (case, it));
            }
        }
        if let Subject::Other(other) = subject
            && findings.iter().any(|it| self.is_surprising(it))
            && let Some(culprit) = other.audit()
        {
            reducer.forget();
            self.judge_case(reducer, &culprit, "an earlier case of the run")?;
            return self.judge_case(reducer, case, origin);
        }
        self.count(findings, registered);
        Ok(())
    }

    /// Whether a finding is worth making sure that the answers belong to their cases.
    fn is_surprising(&self, finding: &Finding) -> bool {
        let (tally, identity) = (lock(&self.tally), finding.identity());
        match finding.difference.property {
            "unstable" => true,
            "hang" => false,
            _ => !tally.findings.contains_key(&identity) && !tally.known.contains_key(&identity),
        }
    }

    /// Asks the second judge for the tree of a case that the first cannot judge.
    fn refer(&self, case: &Case, lack: &'static str, origin: &str) -> Result<(), Failure> {
        let mut cases = [case.clone(), case.clone()];
        cases.iter_mut().for_each(|case| case.options.tree = true);
        // The tokens come from reading it as a document, also if its tree is a fragment.
        cases[1].options.fragment = None;
        let cases = &cases[..1 + usize::from(cases[0] != cases[1])];
        let can_judge =
            |judge: &&Reducer<'_>| cases.iter().all(|it| judge.subject.cannot_judge(it).is_none());
        let judge_all =
            |judge| cases.iter().try_for_each(|case| self.judge_case(judge, case, origin));
        match self.second_judge.as_ref().filter(can_judge).map(judge_all) {
            Some(Ok(())) => self.note(|report| report.referred += 1),
            _ => self.note(|report| *report.undecided.entry(lack).or_default() += 1),
        }
        Ok(())
    }

    /// Counts the faults of one case, each once.
    fn count(&self, findings: Vec<Finding>, registered: Option<&str>) {
        let tally = &mut *lock(&self.tally);
        let mut known = BTreeSet::from_iter(registered);
        let mut has_failed = false;
        for (identity, mut finding) in
            findings.into_iter().map(|it| (it.identity(), it)).collect::<BTreeMap<_, _>>()
        {
            if let Some(name) = tally.known.get(&identity) {
                known.insert(name);
                continue;
            }
            has_failed = true;
            if finding.difference.property == "hang" {
                self.stop(HUNG);
            } else if self.settings.stops_at_first {
                self.stop("there was a finding");
            }
            if let Some(kept) = tally.findings.remove(&identity) {
                let count = kept.count + 1;
                finding = std::cmp::min_by_key(kept, finding, |it| it.case.input.len());
                finding.count = count;
            }
            tally.findings.insert(identity, finding);
        }
        tally.report.failed += u64::from(has_failed);
        for name in known {
            *tally.report.known.entry(name.into()).or_default() += 1;
        }
    }
}
