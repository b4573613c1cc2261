//! What every subcommand shares: finding and reading its files, running on all cores, and printing
//! the results in order.

mod apart;
mod files;
mod limits;
mod out_dir;
mod outcome;
mod output;
mod printer;
mod runner;
mod source;
mod tasks;
mod terminal;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use nomhtml::archive::{self, Url};
use nomhtml::encoding::{Encoding, for_label};
use nomhtml::{Limits, Syntax};

pub use out_dir::OutDir;
pub use outcome::Outcome;
pub use output::Output;
pub use printer::{outlast_reader, print_message, print_result};
pub use source::{Source, warn_of_guess};

use printer::Printer;
use tasks::{Batch, Job};

/// The arguments that every subcommand takes. Flatten them last, after any other positional one.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Inputs {
    /// Pages, gzip, WARC, .eml or MHTML files, or folders; with none, or -, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Also read the files that LIST names, one on each line; - is standard input
    #[arg(long, value_name = "LIST", help_heading = "Input")]
    files_from: Option<PathBuf>,

    /// The input's encoding, unless it has a byte order mark [default: as declared, or guessed]
    #[arg(long, value_name = "LABEL", value_parser = for_label, help_heading = "Input")]
    encoding: Option<&'static Encoding>,

    /// How to read the markup [default: xhtml for .xhtml and .xht files; when extracting, also
    /// after an XML declaration and the XHTML namespace]
    #[arg(long, value_enum, help_heading = "Input")]
    syntax: Option<SyntaxArg>,

    /// The page's own address, for relative links [default: the one that an archive gives]
    #[arg(long, value_name = "URL", help_heading = "Input")]
    base: Option<Url>,

    /// Print every warning [default: in a batch, repeats are summed up]
    #[arg(long, help_heading = "Input")]
    all_warnings: bool,

    /// How many pages to read at once [default: the number of cores]
    #[arg(short, long, value_name = "N", help_heading = "Input")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    limits: limits::LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SyntaxArg {
    /// As a browser reads text/html
    Html,
    /// `/>` closes any element, and CDATA is text
    Xhtml,
}

/// What a command does with a page.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Stream,
    Parse,
    Extract,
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

    /// Runs `job` on each page. An error of `job` is printed with the page's name, and does not stop
    /// the other pages.
    pub fn run(
        &self,
        job: impl Fn(Source, &mut Output) -> Result<Outcome> + Sync,
    ) -> Result<Outcome> {
        self.run_for(Use::Parse, &job)
    }

    /// As [`run`](Self::run), for a command that is after a page's content. It also takes a page
    /// for XHTML if the page says so itself, which a browser does not.
    pub fn extract(
        &self,
        job: impl Fn(Source, &mut Output) -> Result<Outcome> + Sync,
    ) -> Result<Outcome> {
        self.run_for(Use::Extract, &job)
    }

    /// As [`run`](Self::run), for a command that never holds a whole page.
    pub fn stream(
        &self,
        job: impl Fn(Source, &mut Output) -> Result<Outcome> + Sync,
    ) -> Result<Outcome> {
        tasks::forgo_huge_pages();
        self.run_for(Use::Stream, &job)
    }

    fn run_for(&self, usage: Use, job: &Job<'_>) -> Result<Outcome> {
        let options = archive::Options {
            encoding: self.encoding,
            base: self.base.clone(),
            syntax: self.syntax.map(|syntax| match syntax {
                SyntaxArg::Html => Syntax::Html,
                SyntaxArg::Xhtml => Syntax::Xhtml,
            }),
            detects_xhtml: usage == Use::Extract,
            max_expansion: self.limits.max_expansion,
            limits: self.limits(),
        };
        let batch = Batch { options, holds_pages: usage != Use::Stream, job };
        let own_entry = apart::entry_of_child();
        let is_child = own_entry.is_some();
        let entries = match own_entry {
            Some(entry) => vec![Ok(entry)],
            None => files::find(&self.files, self.files_from.as_deref())?,
        };
        let printer = Printer::new(entries.len(), self.all_warnings);
        let progress = printer.progress();
        let tasks = entries.into_iter().inspect(|_| progress.inc(1)).flat_map(|it| batch.tasks(it));
        let outcome = runner::run(tasks, self.jobs, printer, |task, sink| batch.run(task, sink));
        if is_child {
            apart::exit(outcome);
        }
        Ok(outcome)
    }
}
