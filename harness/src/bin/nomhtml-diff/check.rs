//! `nomhtml-diff check`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use nomhtml_harness::Answers;
use nomhtml_harness::corpora::{self, Shard};
use nomhtml_harness::generate::Focus;
use nomhtml_harness::property::Property;
use nomhtml_harness::run::Run;
use nomhtml_harness::subject::Subject;

use crate::judging::{self, Reporting, Who};
use crate::verdict::Verdict;

/// How long cases are generated for, if nothing says.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Compare tokenizers and parsers on files and on generated cases
///
/// With no PATH, the built-in corpus is checked and cases are generated for five seconds. With
/// paths, cases are generated only if --cases or --seconds asks for them.
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  nomhtml-diff check --cases 1000000 --seed 7
  nomhtml-diff check --trees pages/ crawl.warc.gz
  nomhtml-diff check --against html5gum --seconds 20
  nomhtml-diff check --against chromium --trees --cases 100000
  nomhtml-diff check --against-command './adapter' --live --known known.json")]
pub struct Arguments {
    /// Pages, folders of them, gzip files or WARC files
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Generate this many cases
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Generate cases for this long
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Reproduce the run that printed this seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Compare trees too, and generate mostly misnested markup
    #[arg(long)]
    trees: bool,
    /// Keep only cases where one side has a script, an event handler or a javascript: address that
    /// the other lacks. For nomhtml itself, also list the trees in which reparsing changes those
    #[arg(long)]
    live: bool,
    /// Find trees that change when they are serialised and parsed again
    #[arg(long, conflicts_with_all = ["against", "against_command"])]
    reparse: bool,
    /// Take only part I of N of the files and records
    #[arg(long, value_name = "I/N", requires = "paths")]
    shard: Option<Shard>,
    #[command(flatten)]
    who: Who,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: Arguments) -> Result<Verdict> {
    let Arguments { who, reporting, trees, live, reparse, .. } = &arguments;
    let other = who.start()?;
    let mut what = String::from("nomhtml against html5ever");
    if let Some(other) = &other {
        ensure!(
            !trees || other.answers() != Answers::Events,
            "--trees: {} gives no tree",
            other.name()
        );
        what = format!("{} against nomhtml", other.name());
    } else if *reparse {
        what = "nomhtml's trees against their reparsed selves".into();
    }
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = fastrand::u32(..).into();
        // A run that is killed has no report to say it in.
        eprintln!("Seed {seed}");
        seed
    });
    let what = format!("{what}, seed {seed}");
    let reparsing = Subject::Ours(&[Property::REPARSE]);
    let subject =
        if *reparse { reparsing } else { judging::subject(other.as_deref(), Property::ALL) };
    let report =
        reporting.judge(plan(&arguments, subject, seed, *trees || *reparse), who, &what)?;
    reporting.remember(&report, subject, who)?;
    // The standard itself makes these trees change, so they are listed, and are no findings.
    let is_listed = *live && !reparse && other.is_none() && report.stopped_early.is_none();
    let reparsed = is_listed.then(|| plan(&arguments, reparsing, seed, true).run()).transpose()?;
    reporting.conclude(&report, &what, reparsed.as_ref().map(|it| &*it.findings))
}

fn plan<'a>(arguments: &'a Arguments, subject: Subject<'a>, seed: u64, trees: bool) -> Run<'a> {
    let Arguments { paths, cases, seconds, .. } = arguments;
    let mut run = Run::new(subject).seed(seed).live(arguments.live);
    if trees {
        run = run.focus(Focus::Trees);
    }
    if paths.is_empty() {
        run = run.corpus();
    }
    let documents = corpora::read(paths, arguments.shard.unwrap_or_default());
    run = run.pages(documents.map(|document| {
        document.map(|document| (document.origin.clone(), document.decode().text.into_owned()))
    }));
    if let Some(cases) = cases {
        run = run.cases(*cases);
    }
    if let Some(time) = seconds.or((paths.is_empty() && cases.is_none()).then_some(DEFAULT_TIME)) {
        run = run.time(time);
    }
    run
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
