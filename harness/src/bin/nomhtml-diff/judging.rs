//! What `check`, `exhaust`, `replay` and `shrink` share: who is judged, and how a run is reported.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use nomhtml_harness::property::Property;
use nomhtml_harness::run::{Report, Run};
use nomhtml_harness::subject::Subject;
use nomhtml_harness::{Case, Implementation};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::Verdict;
use crate::others::Others;

/// How long a tokenizer in this process may take over one input. Shrinking it takes a part of this.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Who is judged (nomhtml, unless one of these is given)")]
pub struct Who {
    #[command(flatten)]
    others: Others,
    /// Report known divergences as findings too
    #[arg(long)]
    pub include_known: bool,
}

impl Who {
    /// The other implementation, if one is named.
    pub fn start(&self) -> Result<Option<Box<dyn Implementation>>> {
        let mut others = self.others.start()?;
        ensure!(
            others.len() <= 1,
            "only one tokenizer is judged at a time; `matrix` takes several"
        );
        Ok(others.pop())
    }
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
    /// Append each finding's case to this file, such as corpus/regressions.jsonl
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Reporting {
    /// Runs `run` with a progress bar, and prints what it found.
    pub fn run<'a>(&'a self, run: Run<'a>, who: &Who, what: String) -> Result<Verdict> {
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
        let mut run = run.known_too(who.include_known).stop_when(interrupt);
        if !who.others.has_command() {
            let (bar, what) = (bar.clone(), what.clone());
            run = run.on_hang(PATIENCE, move |report| {
                bar.finish_and_clear();
                process::exit(crate::exit_code(self.conclude(&report, &what)).into());
            });
        }
        let report =
            pool.build()?.install(|| run.run_with_progress(|cases| bar.set_position(cases)));
        bar.finish_and_clear();
        self.conclude(&report?, &what)
    }

    fn conclude(&self, report: &Report, what: &str) -> Result<Verdict> {
        if let Some(file) = &self.save {
            report.findings.iter().try_for_each(|finding| append(file, &finding.case))?;
        }
        for why in &report.unreadable {
            eprintln!("nomhtml-diff: {why}");
        }
        if report.cases == 0 && report.findings.is_empty() {
            eprintln!("nomhtml-diff: there was nothing to check");
        }
        if let Some(why) = &report.stopped_early {
            eprintln!("nomhtml-diff: the run ended early: {why}");
        }
        match self.json {
            true => writeln!(io::stdout(), "{}", serde_json::to_string(report)?)?,
            false => print(report, what)?,
        }
        let unreadable = report.unreadable.len();
        ensure!(unreadable == 0, "{unreadable} of the inputs could not be read");
        let is_inconclusive = report.findings.is_empty() && report.stopped_early.is_some();
        ensure!(!is_inconclusive, "not every case was judged");
        Ok(Verdict::clean_if(report.findings.is_empty()))
    }
}

fn print(report: &Report, what: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for finding in &report.findings {
        writeln!(out, "{finding}")?;
    }
    for (fault, cases) in &report.known {
        writeln!(out, "known: {fault}, in {cases} cases")?;
    }
    let Report { cases, seconds, failed, .. } = report;
    let rate = *cases as f64 / seconds;
    writeln!(out, "{what}: {cases} cases in {seconds:.1} s, {rate:.0} a second")?;
    match report.findings.len() {
        0 => writeln!(out, "No findings."),
        1 => writeln!(out, "1 finding, from {failed} of the cases."),
        count => writeln!(out, "{count} findings, from {failed} of the cases."),
    }
}

/// Adds a case to a file of them, one a line.
pub fn append(file: &Path, case: &Case) -> Result<()> {
    let opened = OpenOptions::new().create(true).append(true).open(file);
    let written = opened.and_then(|mut file| writeln!(file, "{}", case.to_json()));
    written.with_context(|| file.display().to_string())
}
