//! Judges many cases on all cores.

mod pages;
mod report;
mod triage;
mod watchdog;
mod work;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fmt, iter};

use rayon::prelude::*;

use crate::finding::Finding;
use crate::generate::{self, Focus};
use crate::known::Known;
use crate::property::Property;
use crate::subject::Subject;
use crate::{Answers, Case, Failure, Implementation, corpus, exhaust, guard};
pub use report::Report;
use triage::Triage;
pub use watchdog::Watchdog;
use work::{Batch, Input, Origin, Settings};

/// Generated cases that a thread takes at a time.
const BATCH: u64 = 256;

/// A run of the harness: what is judged, and on which cases.
///
/// ```
/// use nomhtml_harness::{reference::Html5ever, run::Run};
///
/// let report = Run::against(&Html5ever::default()).seed(1).cases(500).run()?;
/// assert_eq!((report.cases, report.findings.len()), (500, 0));
/// # Ok::<(), nomhtml_harness::Failure>(())
/// ```
#[must_use]
pub struct Run<'a> {
    subject: Subject<'a>,
    second_judge: Option<Subject<'a>>,
    settings: Settings,
    known: Known,
    cases: Option<u64>,
    time: Option<Duration>,
    interrupt: Arc<AtomicBool>,
    patience: Duration,
    on_hang: Box<dyn FnOnce(Report) + Send + 'a>,
    batches: Box<dyn Iterator<Item = anyhow::Result<Batch>> + Send + 'a>,
}

impl<'a> Run<'a> {
    /// A run with no cases yet, and a random seed.
    pub fn new(subject: Subject<'a>) -> Self {
        let focus = match subject {
            Subject::Other(other) if other.answers() == Answers::Tree => Focus::Both,
            _ => Focus::Tokens,
        };
        Self {
            subject,
            second_judge: None,
            settings: Settings { seed: fastrand::u32(..).into(), focus, ..Settings::default() },
            known: Known::default(),
            cases: None,
            time: None,
            interrupt: Arc::default(),
            patience: Duration::MAX,
            on_hang: Box::new(drop),
            batches: Box::new(iter::empty()),
        }
    }

    /// Judges our tokenizer on every property.
    pub fn ours() -> Self {
        Self::new(Subject::Ours(Property::ALL))
    }

    /// Judges another tokenizer or parser against ours.
    pub fn against(implementation: &'a dyn Implementation) -> Self {
        Self::new(Subject::Other(implementation))
    }

    /// Sets the seed of generated cases and random cuts. Call it before adding pages.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Sets what cases stress, and whether trees are compared. Call it before adding pages.
    pub fn focus(mut self, focus: Focus) -> Self {
        self.settings.focus = focus;
        self
    }

    /// Makes every case [live](crate::Options::live), and puts live content into the generated
    /// ones. Call it before adding pages.
    pub fn live(mut self, live: bool) -> Self {
        self.settings.live = live;
        self
    }

    /// Counts these faults apart from the findings.
    pub fn known(self, known: Known) -> Self {
        Self { known, ..self }
    }

    /// Has `judge` give the tree of each case that would be [undecided](Report::undecided).
    pub fn second_judge(self, judge: &'a dyn Implementation) -> Self {
        let is_first =
            matches!(self.subject, Subject::Other(other) if other.name() == judge.name());
        Self { second_judge: (!is_first).then_some(Subject::Other(judge)), ..self }
    }

    /// Generates this many cases, unless [`time`](Self::time) runs out first.
    pub fn cases(mut self, count: u64) -> Self {
        self.cases = Some(count);
        self
    }

    /// Generates cases for this long, unless [`cases`](Self::cases) is reached first.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Reports the faults in the [register](crate::register) as findings too.
    pub fn known_too(mut self, known_too: bool) -> Self {
        self.settings.known_too = known_too;
        self
    }

    /// Ends the run at the first finding.
    pub fn stop_at_first(mut self) -> Self {
        self.settings.stops_at_first = true;
        self
    }

    /// Ends the run soon after `interrupt` is set.
    pub fn stop_when(self, interrupt: Arc<AtomicBool>) -> Self {
        Self { interrupt, ..self }
    }

    /// Calls `on_hang`, from another thread, if one input is judged for longer than `patience`, or
    /// more for a long one. It gets the report so far, with that input as a finding.
    /// No thread can be stopped, so `on_hang` will want to end the process.
    pub fn on_hang(self, patience: Duration, on_hang: impl FnOnce(Report) + Send + 'a) -> Self {
        Self { patience, on_hang: Box::new(on_hang), ..self }
    }

    /// Adds the built-in corpus: each case as it is stored, and its input as a page.
    pub fn corpus(self) -> Self {
        let Settings { seed, focus, live, .. } = self.settings;
        self.add(corpus::cases().into_iter().map(move |mut case| {
            case.options.live = live;
            let items = iter::once(vec![case.clone()]).chain(pages::readings(case, seed, focus));
            Ok(Batch::named("the built-in corpus".into(), items))
        }))
    }

    /// Adds pages, each a name and a text. A page is read in both kinds of modes: whole, in chunks
    /// of 1, 7 and 4096 bytes, and at random cuts. An error is noted, and the run goes on.
    /// A page that would take too much memory is judged [in parts](Report::pages_in_parts).
    pub fn pages(
        self,
        pages: impl Iterator<Item = anyhow::Result<(String, String)>> + Send + 'a,
    ) -> Self {
        let Settings { seed, focus, live, .. } = self.settings;
        let batch = move |(name, text): (String, String)| {
            // If the page makes the library panic, judging it whole reports that.
            let whole = || Vec::from_iter(iter::once(0..text.len()));
            let parts = guard::catch(|| pages::parts(&text)).unwrap_or_else(|_| whole());
            let is_page_in_parts = parts.len() > 1;
            let items = parts.into_iter().flat_map(move |part| {
                let mut page = Case::new(&text[part]);
                page.options.live = live;
                pages::readings(page, seed, focus)
            });
            Batch { is_page_in_parts, ..Batch::named(name, items) }
        };
        self.add(pages.map(move |page| page.map(batch)))
    }

    /// Adds cases near these findings, for at most `time`. One fault often shows in several places,
    /// such as in text and in comments, and this finds the places that chance would seldom meet.
    pub fn around(self, findings: &[Finding], time: Duration) -> Self {
        let Settings { seed, focus, .. } = self.settings;
        let witnesses = findings.iter().map(|finding| finding.case.clone()).collect();
        let since = OnceLock::new();
        let in_time = move |_: &Case| since.get_or_init(Instant::now).elapsed() < time;
        let items =
            generate::relatives(witnesses, seed, focus).take_while(in_time).map(|case| vec![case]);
        self.add(iter::once(Ok(Batch::named("a case near a finding".into(), items))))
    }

    /// Adds the cases of [`exhaust`], with continuations of up to `depth` characters.
    pub fn exhaust(self, depth: u32) -> Self {
        let references = Batch::named("the character references".into(), exhaust::references());
        let states = exhaust::entries().map(move |entry| {
            let name = format!("the {} state", entry.state);
            Batch::named(name, exhaust::from_entry(entry, depth))
        });
        let long = Batch::named("the long tokens".into(), exhaust::long_tokens());
        let edges = Batch::named("the edges of the scanner".into(), exhaust::edges());
        let keywords = Batch::named("the keywords".into(), exhaust::keywords());
        self.add([keywords, references].into_iter().chain(states).chain([long, edges]).map(Ok))
    }

    /// Adds the cases of [`exhaust::trees`], with up to `depth` tags, at most two, in each mode.
    /// A depth of 0 adds none.
    pub fn exhaust_trees(self, depth: u32) -> Self {
        let batches = [
            Batch::named("the tables of names".into(), exhaust::trees::tables()),
            Batch::named("the sets of elements".into(), exhaust::trees::categories()),
            Batch::named("the insertion modes".into(), exhaust::trees::in_modes(depth)),
        ];
        self.add(batches.into_iter().filter(move |_| depth > 0).map(Ok))
    }

    fn add(mut self, more: impl Iterator<Item = anyhow::Result<Batch>> + Send + 'a) -> Self {
        self.batches = Box::new(self.batches.chain(more));
        self
    }

    /// Judges every case, on rayon's current pool. The only error is [`Failure::Unusable`]; after a
    /// finding, that only ends the run early.
    pub fn run(self) -> Result<Report, Failure> {
        self.run_with_progress(|_| {})
    }

    /// As [`run`](Self::run), calling `progress` now and then with the number of cases judged.
    pub fn run_with_progress(self, progress: impl Fn(u64) + Sync) -> Result<Report, Failure> {
        let (Settings { seed, focus, live, .. }, time) = (self.settings, self.time);
        let generate = if live { generate::live_case } else { generate::case };
        let count = self.cases.unwrap_or(if time.is_some() { u64::MAX } else { 0 });
        // The clock starts at the first generated case, so that a slow corpus does not use it up.
        let generating_since = Arc::new(OnceLock::new());
        let in_time = move |_: &u64| {
            time.is_none_or(|time| generating_since.get_or_init(Instant::now).elapsed() < time)
        };
        let firsts = (0..count).step_by(BATCH as usize).take_while(in_time.clone());
        let generated = firsts.map(move |first| {
            let indices = (first..count.min(first + BATCH)).take_while(in_time.clone());
            let inputs = indices.map(move |index| Input {
                cases: vec![generate(seed, index, focus)],
                origin: Origin::Generated { seed, index },
            });
            Ok(Batch { inputs: Box::new(inputs), is_page_in_parts: false })
        });

        let triage = Triage::new(self.subject, self.second_judge, self.settings, self.interrupt);
        let batches = self.batches.chain(generated);
        let batches = batches.take_while(|_| !triage.has_stopped());
        let judge = |batch: anyhow::Result<Batch>| {
            match batch {
                Ok(batch) => {
                    triage
                        .note(|report| report.pages_in_parts += u64::from(batch.is_page_in_parts));
                    triage.judge(batch)?;
                }
                Err(error) => triage.note(|report| report.unreadable.push(format!("{error:#}"))),
            }
            progress(triage.cases());
            Ok(())
        };
        let alarm = |finding| {
            triage.note_hang(finding);
            (self.on_hang)(triage.report());
        };
        let judge_all = || {
            triage.learn(&self.known)?;
            batches.par_bridge().try_for_each(judge)
        };
        let outcome: Result<(), Failure> = triage.watchdog.during(self.patience, alarm, judge_all);
        let report = triage.report();
        match outcome {
            Ok(()) => Ok(report),
            Err(failure) if report.findings.is_empty() => Err(failure),
            Err(failure) => Ok(Report { stopped_early: Some(failure.to_string()), ..report }),
        }
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("subject", &self.subject)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
