//! Opens a run's files, and runs the command's job on each of their pages.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use nomhtml::Budget;
use nomhtml::archive::{self, Error, Page, Pages};

use super::files::{Entry, STANDARD_INPUT, display_name};
use super::limits::name_the_flag;
use super::outcome::Outcome;
use super::output::{Origin, Output};
use super::printer::{Piece, Sink, is_abandoned};
use super::source::Source;
use super::{apart, files};

pub type Job<'a> = dyn Fn(Source, &mut Output) -> Result<Outcome> + Sync + 'a;

/// What one thread does at a time.
pub enum Task {
    /// Every page of a file.
    File(Entry),
    /// The same, in a process of its own.
    Apart(Entry),
    /// One page of a file whose pages are shared among the threads.
    Page(Arc<Entry>, Box<Result<Page, Error>>),
    /// Says that a folder cannot be read.
    Fail(String),
}

pub struct Batch<'a> {
    pub options: archive::Options,
    /// Whether a page is held whole, so that a large one may use up the memory.
    pub holds_pages: bool,
    pub job: &'a Job<'a>,
}

impl Batch<'_> {
    /// The tasks of one file. Only one thread at a time gets tasks, so a file is opened here only
    /// if it is alone or seems to have many pages.
    pub fn tasks(
        &self,
        entry: Result<Entry, String>,
    ) -> Box<dyn Iterator<Item = Task> + Send + '_> {
        let task = match entry {
            Err(message) => Task::Fail(message),
            Ok(entry) if self.holds_pages && apart::is_needed(&entry) => Task::Apart(entry),
            Ok(entry) if entry.is_labelled && !entry.is_named_warc() => Task::File(entry),
            Ok(entry) => {
                let (pages, entry) = (self.pages(&entry), Arc::new(entry));
                return Box::new(pages.map(move |page| Task::Page(entry.clone(), Box::new(page))));
            }
        };
        Box::new([task].into_iter())
    }

    pub fn run(&self, task: Task, sink: &Sink) -> Outcome {
        match task {
            Task::File(entry) => {
                let pages = self.pages(&entry).take_while(|_| !is_abandoned());
                pages
                    .map(|page| self.run_page(&entry, page, sink))
                    .max()
                    .unwrap_or(Outcome::Success)
            }
            Task::Apart(entry) => {
                apart::run(&entry, sink).unwrap_or_else(|| self.run(Task::File(entry), sink))
            }
            Task::Page(entry, page) => self.run_page(&entry, *page, sink),
            Task::Fail(message) => sink.fail(message),
        }
    }

    fn pages(&self, entry: &Entry) -> impl Iterator<Item = Result<Page, Error>> + use<> {
        let (pages, error) = match self.open(entry) {
            Ok(pages) => {
                if pages.is_warc() {
                    forgo_huge_pages();
                }
                (Some(pages), None)
            }
            Err(error) => (None, Some(Err(error))),
        };
        pages.into_iter().flatten().chain(error)
    }

    fn open(&self, entry: &Entry) -> Result<Pages, Error> {
        if entry.path == *STANDARD_INPUT {
            return Pages::new(io::stdin(), None, self.options.clone());
        }
        files::refuse_standard_output(&entry.path)?;
        if entry.is_in_folder {
            archive::refuse_by_name(&entry.path)?;
        }
        Pages::open(&entry.path, self.options.clone())
    }

    fn run_page(&self, entry: &Entry, page: Result<Page, Error>, sink: &Sink) -> Outcome {
        let mut origin = origin(entry, page.as_ref().ok());
        let is_one_of_many = entry.is_in_folder || origin.address.is_some();
        let content = match page.and_then(Page::read) {
            Ok(content) => content,
            Err(Error::NotAPage(_) | Error::Binary) if is_one_of_many => {
                sink.send(Piece::PassedOver);
                return Outcome::NothingMatched;
            }
            Err(error) => {
                return sink.fail(format!("{}: {}", origin.name, name_the_flag(error.into())));
            }
        };
        origin.base = content.base().cloned();
        let mut output = Output::new(origin, Budget::new(&self.options.limits, 0), sink.clone());
        let result = (self.job)(Source::new(content, &mut output), &mut output);
        output.pass_on();
        // Writers wrap the budget's error in their own, or drop it.
        let outcome = match output.budget().output(0).map_err(Into::into).and(result) {
            Ok(outcome) => outcome,
            Err(_) if output.was_abandoned() => Outcome::Success,
            Err(error) => sink.fail(format!("{}: {:#}", output.name(), name_the_flag(error))),
        };
        sink.send(Piece::EndOfPage);
        outcome
    }
}

/// For work that touches little memory at a time, which huge pages would round up for each thread.
pub fn forgo_huge_pages() {
    // A refusal does no harm.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}

/// One of several pages in a file is named `FILE[ADDRESS]`, and its files go in a folder `FILE`.
fn origin(entry: &Entry, page: Option<&Page>) -> Origin {
    let file = display_name(&entry.path);
    let Some(number) = page.and_then(Page::number) else {
        let (name, stem) = (file.clone(), entry.stem.clone());
        return Origin {
            file,
            address: None,
            name,
            is_labelled: entry.is_labelled,
            stem,
            base: None,
        };
    };
    let address = page.and_then(Page::address).map_or_else(|| format!("#{number}"), str::to_owned);
    let name = format!("{file}[{address}]");
    let stem: PathBuf = entry.stem.join(number.to_string());
    Origin { file, address: Some(address), name, is_labelled: true, stem, base: None }
}
