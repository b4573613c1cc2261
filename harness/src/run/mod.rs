//! Judges many cases on all cores.

mod triage;
mod watchdog;

use std::collections::BTreeMap;
use std::iter;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::Serialize;

use crate::finding::Finding;
use crate::generate::{self, Focus};
use crate::property::Property;
use crate::subject::Subject;
use crate::{Case, Failure, Implementation, Modes, Options, corpus, exhaust};
use triage::Triage;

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
    seed: u64,
    cases: Option<u64>,
    time: Option<Duration>,
    focus: Focus,
    known_too: bool,
    stops_at_first: bool,
    interrupt: Arc<AtomicBool>,
    patience: Duration,
    on_hang: Box<dyn FnOnce(Report) + Send + 'a>,
    batches: Box<dyn Iterator<Item = anyhow::Result<Batch<'a>>> + Send + 'a>,
}

/// Work for one thread. Each item is one input under one set of options, cut in several ways.
struct Batch<'a> {
    origin: Origin,
    items: Box<dyn Iterator<Item = Vec<Case>> + Send + 'a>,
}

#[derive(Clone)]
enum Origin {
    Named(Arc<str>),
    Generated { first: u64 },
}

/// Cases that differ only in their cuts: item `number` of a batch.
struct Input {
    cases: Vec<Case>,
    origin: Origin,
    number: u64,
}

/// What a run found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// How many cases were judged.
    pub cases: u64,
    /// The smallest case of each cause. Known divergences are not among them.
    pub findings: Vec<Finding>,
    /// How many cases showed a difference that is not known.
    pub failed: u64,
    /// How many cases each known divergence explained.
    pub known: BTreeMap<&'static str, u64>,
    /// Why each page that could not be read could not.
    pub unreadable: Vec<String>,
    /// Why the run ended before its last case, if it did.
    pub stopped_early: Option<String>,
    /// The seed that reproduces the run.
    pub seed: u64,
    /// How long it took.
    pub seconds: f64,
}

impl<'a> Run<'a> {
    /// A run with no cases yet, and a random seed.
    pub fn new(subject: Subject<'a>) -> Self {
        Self {
            subject,
            seed: fastrand::u32(..).into(),
            cases: None,
            time: None,
            focus: Focus::Tokens,
            known_too: false,
            stops_at_first: false,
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

    /// Judges another tokenizer against ours.
    pub fn against(implementation: &'a dyn Implementation) -> Self {
        Self::new(Subject::Other(implementation))
    }

    /// Sets the seed of generated cases and random cuts. Call it before adding pages.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets what cases stress, and whether trees are compared. Call it before adding pages.
    pub fn focus(self, focus: Focus) -> Self {
        Self { focus, ..self }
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

    /// Reports known divergences as findings too.
    pub fn known_too(self, known_too: bool) -> Self {
        Self { known_too, ..self }
    }

    /// Ends the run at the first finding.
    pub fn stop_at_first(mut self) -> Self {
        self.stops_at_first = true;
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
        let (seed, focus) = (self.seed, self.focus);
        self.add(corpus::cases().into_iter().map(move |case| {
            let items = iter::once(vec![case.clone()]).chain(readings(case, seed, focus));
            Ok(Batch::named("the built-in corpus".into(), items))
        }))
    }

    /// Adds pages, each a name and a text. A page is read in both kinds of modes: whole, in chunks
    /// of 1, 7 and 4096 bytes, and at random cuts. An error is noted, and the run goes on.
    pub fn pages(
        self,
        pages: impl Iterator<Item = anyhow::Result<(String, String)>> + Send + 'a,
    ) -> Self {
        let (seed, focus) = (self.seed, self.focus);
        self.add(pages.map(move |page| {
            page.map(|(name, text)| Batch::named(name, readings(Case::new(text), seed, focus)))
        }))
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
        self.add([references, long, edges].into_iter().chain(states).map(Ok))
    }

    fn add(mut self, more: impl Iterator<Item = anyhow::Result<Batch<'a>>> + Send + 'a) -> Self {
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
        let (seed, focus, time) = (self.seed, self.focus, self.time);
        let count = self.cases.unwrap_or(if time.is_some() { u64::MAX } else { 0 });
        // The clock starts at the first generated case, so that a slow corpus does not use it up.
        let generating_since = Arc::new(OnceLock::new());
        let in_time = move |_: &u64| {
            time.is_none_or(|time| generating_since.get_or_init(Instant::now).elapsed() < time)
        };
        let firsts = (0..count).step_by(BATCH as usize).take_while(in_time.clone());
        let generated = firsts.map(move |first| {
            let indices = (first..count.min(first + BATCH)).take_while(in_time.clone());
            Ok(Batch {
                origin: Origin::Generated { first },
                items: Box::new(indices.map(move |index| vec![generate::case(seed, index, focus)])),
            })
        });

        let triage =
            Triage::new(self.subject, seed, self.known_too, self.stops_at_first, self.interrupt);
        let batches = self.batches.chain(generated);
        let batches = batches.take_while(|_| !triage.has_stopped());
        let judge = |batch| {
            match batch {
                Ok(batch) => triage.judge(batch)?,
                Err(error) => triage.note_unreadable(&error),
            }
            progress(triage.cases());
            Ok(())
        };
        let alarm = |input: &Input| {
            triage.note_hang(input);
            (self.on_hang)(triage.report());
        };
        let judge_all = || batches.par_bridge().try_for_each(judge);
        let outcome: Result<(), Failure> = triage.watchdog.during(self.patience, alarm, judge_all);
        let report = triage.report();
        match outcome {
            Ok(()) => Ok(report),
            Err(failure) if report.findings.is_empty() => Err(failure),
            Err(failure) => Ok(Report { stopped_early: Some(failure.to_string()), ..report }),
        }
    }
}

impl<'a> Batch<'a> {
    fn named(name: String, items: impl Iterator<Item = Vec<Case>> + Send + 'a) -> Self {
        Self { origin: Origin::Named(name.into()), items: Box::new(items) }
    }
}

/// The ways in which a page is read.
fn readings(page: Case, seed: u64, focus: Focus) -> impl Iterator<Item = Vec<Case>> + Send {
    let settings = [(Modes::Browser, false), (Modes::ByName, false), (Modes::ByName, true)];
    settings.into_iter().map(move |(modes, reports)| {
        let mut whole = page.whole();
        whole.options = Options {
            modes,
            errors: reports,
            positions: reports,
            tree: modes == Modes::Browser && (focus == Focus::Trees || page.options.tree),
            ..whole.options
        };
        let mut random = fastrand::Rng::with_seed(seed);
        let next = |&at: &usize| Some(at + (random.usize(..1 << 12) >> random.usize(..12)));
        let cuts = iter::successors(Some(0), next).take_while(|&at| at < whole.input.len());
        let cut = [1, 7, 4096].map(|size| whole.cut_every(size));
        let at_random = whole.with_cuts(cuts);
        iter::once(whole).chain(cut).chain([at_random]).collect()
    })
}
