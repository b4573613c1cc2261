//! What `check`, `exhaust`, `replay` and `shrink` share: who is judged, and how a run is reported.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use nomhtml_harness::finding::Finding;
use nomhtml_harness::known::{Known, KnownFault};
use nomhtml_harness::peers::Chromium;
use nomhtml_harness::property::Property;
use nomhtml_harness::run::{Report, Run, Watchdog};
use nomhtml_harness::subject::Subject;
use nomhtml_harness::{Case, Implementation};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::others::Others;
use crate::verdict::Verdict;

/// How many findings, and known faults, are printed as text.
const MOST_PRINTED: usize = 100;
/// The search near the findings of a run takes as long as the run did, or this long.
const LEAST_SEARCH: Duration = Duration::from_secs(10);

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Who is judged (nomhtml, unless one of these is given)")]
pub struct Who {
    #[command(flatten)]
    others: Others,
    /// Report the faults in the built-in register as findings too
    #[arg(long)]
    pub include_known: bool,
}

impl Who {
    /// The other implementation, if one is named.
    pub fn start(&self) -> Result<Option<Box<dyn Implementation>>> {
        let mut others = self.others.start()?;
        ensure!(
            others.len() <= 1,
            "only one implementation is judged at a time; `matrix` takes several"
        );
        Ok(others.pop())
    }

    /// Does `work` on stored cases, one at a time, and ends the process if one of them hangs.
    pub fn judge_stored<T>(
        &self,
        work: impl FnOnce(Subject<'_>, &Watchdog) -> Result<T>,
    ) -> Result<T> {
        let other = self.start()?;
        // With so few cases, checking each answer's place costs nothing.
        other.as_deref().and_then(Implementation::audit);
        let (subject, watchdog) = (subject(other.as_deref(), Property::ALL), Watchdog::default());
        watchdog.during(self.others.patience(), exit_on_hang, || work(subject, &watchdog))
    }
}

pub fn exit_on_hang(finding: Finding) {
    eprint!("{finding}");
    process::exit(1);
}

/// The `other` implementation, or else ours on `properties`.
pub fn subject<'a>(
    other: Option<&'a dyn Implementation>,
    properties: &'a [Property],
) -> Subject<'a> {
    other.map_or(Subject::Ours(properties), Subject::Other)
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Running and reporting")]
pub struct Reporting {
    /// Threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Count the faults in this file apart, on any seed, so that only others are findings
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Store the findings as known faults, with those of --known that still reproduce
    #[arg(long, value_name = "FILE")]
    write_known: Option<PathBuf>,
    /// Add each finding's case to this file, such as corpus/regressions.jsonl
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Reporting {
    /// Runs `run` with a progress bar.
    pub fn judge(&self, run: Run<'_>, who: &Who, what: &str) -> Result<Report> {
        self.judge_knowing(self.known()?, run, who, what)
    }

    fn judge_knowing(&self, known: Known, run: Run<'_>, who: &Who, what: &str) -> Result<Report> {
        // An outside command answers one case at a time, so more threads would only wait.
        let default_jobs = usize::from(who.others.has_command());
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(default_jobs, NonZero::get));
        let style = ProgressStyle::with_template("{spinner} {human_pos} cases in {elapsed}")?;
        let bar = ProgressBar::no_length().with_style(style);
        // The first Ctrl-C ends the run with its report, and the second at once.
        let interrupt = Arc::default();
        flag::register_conditional_default(SIGINT, Arc::clone(&interrupt))?;
        flag::register(SIGINT, Arc::clone(&interrupt))?;
        let chromium = Chromium::find_judge();
        let mut run = run.known(known).known_too(who.include_known).stop_when(interrupt);
        if let Ok(chromium) = &chromium {
            run = run.second_judge(chromium);
        }
        let run = run.on_hang(who.others.patience(), |report| {
            bar.finish_and_clear();
            process::exit(crate::verdict::exit_code(self.conclude(&report, what, None)).into());
        });
        let report =
            pool.build()?.install(|| run.run_with_progress(|cases| bar.set_position(cases)));
        bar.finish_and_clear();
        Ok(report?)
    }

    fn known(&self) -> Result<Known> {
        self.known.as_deref().map_or(Ok(Known::default()), Known::load)
    }

    /// Writes the file of known faults, if one is asked for.
    pub fn remember(&self, report: &Report, subject: Subject<'_>, who: &Who) -> Result<()> {
        let Some(file) = &self.write_known else { return Ok(()) };
        let mut known = self.known()?;
        known.faults.retain(|fault| !report.stale.contains(&fault.name));
        known.faults.extend(report.findings.iter().map(KnownFault::from));
        let mut rarest = report.findings.iter().filter(|finding| finding.count == 1).count();
        if !report.findings.is_empty() && report.stopped_early.is_none() {
            let time = Duration::from_secs_f64(report.seconds).max(LEAST_SEARCH);
            let search = Run::new(subject).seed(report.seed).around(&report.findings, time);
            let near =
                self.judge_knowing(known.clone(), search, who, "the search near the findings")?;
            known.faults.extend(near.findings.iter().map(KnownFault::from));
            rarest = rarest.min(near.findings.iter().filter(|finding| finding.count == 1).count());
        }
        known.save(file)?;
        eprintln!("nomhtml-diff: {} holds {} known faults", file.display(), known.faults.len());
        if rarest > 0 {
            eprintln!("nomhtml-diff: some were seen only once, so a longer run may find more");
        }
        Ok(())
    }

    /// Stores and prints a report. `reparsed` are trees that change when they are parsed again.
    pub fn conclude(
        &self,
        report: &Report,
        what: &str,
        reparsed: Option<&[Finding]>,
    ) -> Result<Verdict> {
        if let Some(file) = &self.save {
            Case::save(report.findings.iter().map(|finding| &finding.case), file)?;
        }
        for why in &report.unreadable {
            eprintln!("nomhtml-diff: {why}");
        }
        for name in &report.stale {
            eprintln!("nomhtml-diff: a known fault no longer reproduces: {name}");
        }
        if report.cases == 0 && report.findings.is_empty() {
            eprintln!("nomhtml-diff: there was nothing to check");
        }
        if let Some(why) = &report.stopped_early {
            eprintln!("nomhtml-diff: the run ended early: {why}");
        }
        let mut json = serde_json::to_value(report)?;
        if let Some(reparsed) = reparsed {
            json["reparsed"] = serde_json::to_value(reparsed)?;
        }
        crate::verdict::unless_closed(match self.json {
            true => writeln!(io::stdout(), "{json}"),
            false => print(report, what, reparsed.unwrap_or_default()),
        })?;
        let unreadable = report.unreadable.len();
        ensure!(unreadable == 0, "{unreadable} of the inputs could not be read");
        let is_inconclusive = report.findings.is_empty() && report.stopped_early.is_some();
        ensure!(!is_inconclusive, "not every case was judged");
        Ok(Verdict::clean_if(report.findings.is_empty()))
    }
}

fn print(report: &Report, what: &str, reparsed: &[Finding]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let findings = report.findings.iter().map(ToString::to_string);
    print_some(&mut out, "findings", findings)?;
    let line = |it: &Finding| {
        format!(
            "changes when parsed again: {}, in {} cases ({})",
            it.case.sketch(),
            it.count,
            it.cause
        )
    };
    print_some(&mut out, "trees that change", reparsed.iter().map(line))?;
    let known =
        report.known.iter().map(|(fault, cases)| format!("known: {fault}, in {cases} cases"));
    print_some(&mut out, "known faults", known)?;
    for (lack, cases) in &report.undecided {
        writeln!(out, "undecided: {cases} cases that no judge at hand could read ({lack})")?;
    }
    let Report { cases, seconds, failed, referred, pages_in_parts, .. } = report;
    if *referred > 0 {
        writeln!(out, "Chromium judged {referred} cases that html5ever cannot.")?;
    }
    if *pages_in_parts > 0 {
        writeln!(
            out,
            "{pages_in_parts} of the pages were too large to judge whole, and were judged in parts."
        )?;
    }
    let rate = *cases as f64 / seconds;
    writeln!(out, "{what}: {cases} cases in {seconds:.1} s, {rate:.0} a second")?;
    match report.findings.len() {
        0 => writeln!(out, "No findings."),
        1 => writeln!(out, "1 finding, from {failed} of the cases."),
        count => writeln!(out, "{count} findings, from {failed} of the cases."),
    }
}

fn print_some(
    out: &mut impl Write,
    what: &str,
    items: impl ExactSizeIterator<Item = String>,
) -> io::Result<()> {
    let left_out = items.len().saturating_sub(MOST_PRINTED);
    items.take(MOST_PRINTED).try_for_each(|item| writeln!(out, "{item}"))?;
    match left_out {
        0 => Ok(()),
        _ => writeln!(out, "{left_out} more {what} are not shown; --json has them all."),
    }
}
