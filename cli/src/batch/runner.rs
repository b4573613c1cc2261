//! Runs a job on many files at once, and prints the results in the order of the files.
//!
//! Each file has its own queue of output, which the main thread prints in turn. Both the queues and
//! the number of files in progress are bounded, so memory does not grow with the run.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{panic, thread};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget};

use super::files::{Files, display_name};
use super::output::Piece;
use super::{Outcome, Output, print_message, print_result};

/// How many pieces of one file's output may wait for their turn.
const QUEUED_PIECES: usize = 8;
/// How many files may wait for their turn, besides one for each thread.
const QUEUED_FILES: usize = 8;

type Job<'a> = dyn Fn(&Path, &mut Output) -> Result<Outcome> + Sync + 'a;

pub fn run(files: Files, jobs: Option<NonZeroUsize>, job: &Job<'_>) -> Outcome {
    let Files { mut paths, are_labelled } = files;
    if paths.len() == 1 {
        return run_one(paths.remove(0), are_labelled, None, job);
    }
    let cores = jobs.or_else(|| thread::available_parallelism().ok());
    let threads = cores.map_or(1, NonZeroUsize::get).min(paths.len());
    let progress = progress_bar(paths.len());
    if threads == 1 && progress.is_hidden() {
        let run = |path| run_one(path, are_labelled, None, job);
        return paths.into_iter().map(run).max().unwrap_or(Outcome::Success);
    }
    let paths = Mutex::new(paths.into_iter());
    let (turns, turns_to_print) = sync_channel(threads + QUEUED_FILES);

    // A file takes its turn under the lock, so the turns are in the order of the files.
    let next_file = |turns: &SyncSender<_>| {
        let mut paths = paths.lock().ok()?;
        let path = paths.next()?;
        let (queue, pieces) = sync_channel(QUEUED_PIECES);
        turns.send(pieces).ok()?;
        Some((path, queue))
    };
    thread::scope(|scope| {
        let start_worker = |turns| {
            scope.spawn(move || {
                std::iter::from_fn(|| next_file(&turns))
                    .map(|(path, queue)| run_one(path, are_labelled, Some(queue), job))
                    .max()
            })
        };
        let workers: Vec<_> = std::iter::repeat_n(turns, threads).map(start_worker).collect();
        print_in_turn(turns_to_print, &progress);
        let outcomes = workers.into_iter().map(|worker| worker.join());
        outcomes
            .filter_map(|outcome| outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .max()
            .unwrap_or(Outcome::Success)
    })
}

fn run_one(
    path: Result<PathBuf>,
    is_labelled: bool,
    queue: Option<SyncSender<Piece>>,
    job: &Job<'_>,
) -> Outcome {
    let name = path.as_deref().map(display_name).unwrap_or_default();
    let mut output = Output::new(name.clone(), is_labelled, queue);
    let result = path.and_then(|path| job(&path, &mut output).map_err(|it| it.context(name)));
    output.pass_on();
    result.unwrap_or_else(|error| {
        output.message(format!("nomhtml: {error:#}\n"));
        Outcome::Failed
    })
}

fn print_in_turn(turns: Receiver<Receiver<Piece>>, progress: &ProgressBar) {
    let shares_terminal = io::stdout().is_terminal();
    // On a terminal only whole lines are printed, because the bar overwrites the cursor's line.
    let mut unfinished_line = Vec::new();
    for pieces in turns {
        for piece in pieces {
            match piece {
                Piece::Result(bytes) if shares_terminal => {
                    let end = memchr::memrchr(b'\n', &bytes).map_or(0, |last| last + 1);
                    if end > 0 {
                        unfinished_line.extend(&bytes[..end]);
                        progress.suspend(|| print_result(&unfinished_line));
                        unfinished_line.clear();
                    }
                    unfinished_line.extend(&bytes[end..]);
                }
                Piece::Result(bytes) => print_result(&bytes),
                Piece::Message(message) => progress.suspend(|| print_message(&message)),
            }
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    print_result(&unfinished_line);
}

/// A bar that draws itself only if standard error is a terminal.
fn progress_bar(files: usize) -> ProgressBar {
    ProgressBar::with_draw_target(Some(files as u64), ProgressDrawTarget::stderr())
}
