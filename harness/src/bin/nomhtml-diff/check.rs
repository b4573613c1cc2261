//! `nomhtml-diff check`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use nomhtml_harness::corpora::{self, Shard};
use nomhtml_harness::generate::Focus;
use nomhtml_harness::property::Property;
use nomhtml_harness::run::Run;

use crate::Verdict;
use crate::judging::{self, Reporting, Who};

/// How long cases are generated for, if nothing says.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Compare tokenizers on files and on generated cases
///
/// With no PATH, the built-in corpus is checked and cases are generated for five seconds. With
/// paths, cases are generated only if --cases or --seconds asks for them.
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  nomhtml-diff check --cases 1000000 --seed 7
  nomhtml-diff check --trees pages/ crawl.warc.gz
  nomhtml-diff check --against html5gum --seconds 20")]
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
    #[arg(long, conflicts_with_all = ["against", "against_command"])]
    trees: bool,
    /// Take only part I of N of the files and records
    #[arg(long, value_name = "I/N", requires = "paths")]
    shard: Option<Shard>,
    #[command(flatten)]
    who: Who,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: Arguments) -> Result<Verdict> {
    let Arguments { paths, cases, seconds, who, .. } = &arguments;
    let other = who.start()?;
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = fastrand::u32(..).into();
        // A run that is killed has no report to say it in.
        eprintln!("Seed {seed}");
        seed
    });
    let mut run = Run::new(judging::subject(other.as_deref(), Property::ALL))
        .seed(seed)
        .focus(if arguments.trees { Focus::Trees } else { Focus::Tokens });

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

    let pair = match &other {
        Some(other) => format!("{} against nomhtml", other.name()),
        None => "nomhtml against html5ever".into(),
    };
    arguments.reporting.run(run, who, format!("{pair}, seed {seed}"))
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
