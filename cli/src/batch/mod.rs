//! What every subcommand shares: finding and reading its files, running on all cores, and printing
//! the results in order.

mod binary;
mod files;
mod limits;
mod out_dir;
mod output;
mod printer;
mod runner;
mod source;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use nomhtml::Limits;
use nomhtml::encoding::{Detection, Encoding, for_label};
use nomhtml::extract::Url;

pub use out_dir::OutDir;
pub use output::Output;
pub use printer::{print_message, print_result};
pub use source::Source;

/// How a file's job ended. A run ends as the greatest of its files' outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Exit 1, unless another file matched.
    NothingMatched,
    /// Exit 0.
    Success,
    /// Exit 1, whatever the other files hold.
    Findings,
    /// Exit 2. The message has been printed.
    Failed,
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(match outcome {
            Outcome::Success => 0,
            Outcome::NothingMatched | Outcome::Findings => 1,
            Outcome::Failed => 2,
        })
    }
}

/// The arguments that every subcommand takes. Flatten them last, after any other positional one.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Inputs {
    /// Files or folders to read; with none, or -, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Also read the files that LIST names, one on each line; - is standard input
    #[arg(long, value_name = "LIST", help_heading = "Input")]
    files_from: Option<PathBuf>,

    /// The input's encoding, unless it has a byte order mark [default: as declared, or guessed]
    #[arg(long, value_name = "LABEL", value_parser = for_label, help_heading = "Input")]
    encoding: Option<&'static Encoding>,

    /// The page's own address, for relative links [default: the one that an archive gives]
    #[arg(long, value_name = "URL", help_heading = "Input")]
    base: Option<Url>,

    /// Print every warning [default: in a batch, repeats are summed up]
    #[arg(long, help_heading = "Input")]
    all_warnings: bool,

    /// How many files to read at once [default: the number of cores]
    #[arg(short, long, value_name = "N", help_heading = "Input")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    limits: limits::LimitArgs,
}

impl Inputs {
    /// Adds a file before the others.
    pub fn prepend(&mut self, file: PathBuf) {
        self.files.insert(0, file);
    }

    /// The limits that the flags ask for.
    pub fn limits(&self) -> Limits {
        self.limits.to_limits()
    }

    /// How to find each file's encoding.
    pub fn detection(&self) -> Detection {
        Detection { label: self.encoding, ..Detection::default() }
    }

    /// Runs `job` on each file. An error of `job` is printed with the file's name, and does not stop
    /// the other files.
    pub fn run(
        &self,
        job: impl Fn(Source, &mut Output) -> Result<Outcome> + Sync,
    ) -> Result<Outcome> {
        let files = files::find(&self.files, self.files_from.as_deref())?;
        Ok(runner::run(files, self, &|path, output| {
            let source = Source::open(path, self.detection(), self.limits().total_bytes, output)?;
            job(source, output)
        }))
    }

    /// As [`run`](Self::run), for a command that is after a page's content.
    pub fn extract(
        &self,
        job: impl Fn(Source, &mut Output) -> Result<Outcome> + Sync,
    ) -> Result<Outcome> {
        self.run(job)
    }
}
