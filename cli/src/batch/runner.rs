//! Runs a job on many files at once, and prints the results in the order of the files.
//!
//! Each file has its own queue of output, which the main thread prints in turn. Both the queues and
//! the number of files in progress are bounded, so memory does not grow with the run.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::{panic, thread};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget};
use nomhtml::Budget;

use super::files::{Files, display_name};
use super::limits::name_the_flag;
use super::out_dir::Stems;
use super::output::Origin;
use super::printer::{Printer, Sink};
use super::{Inputs, Outcome, Output};

/// How many pieces of one file's output may wait for their turn.
const QUEUED_PIECES: usize = 8;
/// How many files may wait for their turn, besides one for each thread.
const QUEUED_FILES: usize = 8;

type Job<'a> = dyn Fn(&Path, &mut Output) -> Result<Outcome> + Sync + 'a;

pub fn run(files: Files, inputs: &Inputs, job: &Job<'_>) -> Outcome {
    let mut stems = Stems::new(files.shared_depth());
    let Files { paths, are_labelled } = files;
    let cores = inputs.jobs.or_else(|| thread::available_parallelism().ok());
    let threads = cores.map_or(1, NonZeroUsize::get).min(paths.len());
    let progress = progress_bar(paths.len());
    let mut printer = Printer::new(progress.clone(), inputs.all_warnings);
    let pages = paths.into_iter().map(|path| {
        progress.inc(1);
        let name = path.as_deref().map(display_name).unwrap_or_default();
        let stem = path.as_deref().map(|path| stems.claim(path)).unwrap_or_default();
        (path, Origin { name, is_labelled: are_labelled, stem, base: inputs.base.clone() })
    });
    let run = |(path, origin), sink| {
        run_one(path, Output::new(origin, Budget::new(&inputs.limits(), 0), sink), job)
    };
    if threads == 1 {
        let printer = Arc::new(Mutex::new(printer));
        let outcomes = pages.map(|page| {
            let outcome = run(page, Sink::Printer(printer.clone()));
            printer.lock().expect("no printer panics").end_page();
            outcome
        });
        let outcome = outcomes.max().unwrap_or(Outcome::Success);
        printer.lock().expect("no printer panics").finish();
        return outcome;
    }
    let pages = Mutex::new(pages);
    let (turns, turns_to_print) = sync_channel(threads + QUEUED_FILES);

    // A file takes its turn under the lock, so the turns are in the order of the files.
    let next_file = |turns: &SyncSender<_>| {
        let mut pages = pages.lock().ok()?;
        let page = pages.next()?;
        let (queue, pieces) = sync_channel(QUEUED_PIECES);
        turns.send(pieces).ok()?;
        Some((page, queue))
    };
    thread::scope(|scope| {
        let start_worker = |turns| {
            scope.spawn(move || {
                std::iter::from_fn(|| next_file(&turns))
                    .map(|(page, queue)| run(page, Sink::Queue(queue)))
                    .max()
            })
        };
        let workers: Vec<_> = std::iter::repeat_n(turns, threads).map(start_worker).collect();
        for pieces in turns_to_print {
            pieces.into_iter().for_each(|piece| printer.print(piece));
            printer.end_page();
        }
        printer.finish();
        let outcomes = workers.into_iter().map(|worker| worker.join());
        outcomes
            .filter_map(|outcome| outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .max()
            .unwrap_or(Outcome::Success)
    })
}

fn run_one(path: Result<PathBuf>, mut output: Output, job: &Job<'_>) -> Outcome {
    let result = path.and_then(|path| {
        let result = job(&path, &mut output);
        // Writers wrap the budget's error in their own, or drop it.
        let result = output.budget().output(0).map_err(Into::into).and(result);
        result.map_err(|error| name_the_flag(error).context(output.name().to_owned()))
    });
    output.pass_on();
    result.unwrap_or_else(|error| {
        output.message(None, format!("{error:#}"));
        Outcome::Failed
    })
}

/// A bar that draws itself only if standard error is a terminal.
fn progress_bar(files: usize) -> ProgressBar {
    let target =
        if files > 1 { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
    ProgressBar::with_draw_target(Some(files as u64), target)
}
