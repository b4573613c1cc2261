//! `nomhtml-diff matrix`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use nomhtml_harness::matrix::{Html, Matrix, Options};
use nomhtml_harness::ours::Nomhtml;
use nomhtml_harness::{Implementation, peers};

use crate::judging::exit_on_hang;
use crate::others::Others;
use crate::verdict::Verdict;

/// Show which implementations agree with which, and on what they differ
///
/// Without --against, every implementation that is compiled in takes part.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    others: Others,
    /// How many cases to generate
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// The seed of the cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Count only differences in scripts, event handlers and javascript: addresses
    #[arg(long)]
    live: bool,
    /// Also write the matrix as a self-contained HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Verdict> {
    let mut others = Vec::new();
    if !arguments.others.has_built_in() {
        others = peers::all();
        others.retain(|each| each.name() != Nomhtml.name());
    }
    others.extend(arguments.others.start()?);
    let others: Vec<&dyn Implementation> = others.iter().map(|each| &**each).collect();
    let Arguments { seed, cases, live, .. } = arguments;
    let options =
        Options { seed, cases, live, patience: arguments.others.patience(), on_hang: exit_on_hang };
    let matrix = Matrix::measure_with(&others, &options)?;
    if let Some(path) = &arguments.html {
        fs::write(path, Html(&matrix).to_string()).with_context(|| path.display().to_string())?;
    }
    write!(io::stdout(), "{matrix}")?;
    Ok(Verdict::Clean)
}
