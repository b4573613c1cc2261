//! Runs many tasks at once, and prints their results in the order of the tasks.
//!
//! Each task has its own queue of output, which the main thread prints in turn. Both the queues and
//! the number of tasks in progress are bounded, so memory does not grow with the run.

use std::num::NonZeroUsize;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::{iter, panic, thread};

use super::outcome::Outcome;
use super::printer::{Printer, Sink, is_abandoned};

/// How many pieces of one task's output may wait for their turn.
const QUEUED_PIECES: usize = 8;
/// How many tasks may wait for their turn, besides one for each thread.
const QUEUED_TASKS: usize = 8;

/// More threads than this gain nothing, and each holds a page.
const MOST_THREADS: usize = 256;

/// Returns the greatest outcome. No task starts once nobody wants the results.
pub fn run<T: Send>(
    mut tasks: impl Iterator<Item = T> + Send,
    jobs: Option<NonZeroUsize>,
    printer: Printer,
    run: impl Fn(T, &Sink) -> Outcome + Sync,
) -> Outcome {
    let mut tasks = iter::from_fn(|| if is_abandoned() { None } else { tasks.next() }).peekable();
    let first = tasks.next();
    let cores = tasks.peek().and_then(|_| jobs.or_else(|| thread::available_parallelism().ok()));
    let threads = cores.map_or(1, NonZeroUsize::get).min(MOST_THREADS);
    let mut tasks = first.into_iter().chain(tasks);
    let printer = Arc::new(Mutex::new(printer));
    let lock = || printer.lock().expect("no printer panics");

    let shared = (threads > 1).then(|| run_on_threads(&mut tasks, threads, &mut lock(), &run));
    // Tasks are left only if no thread was wanted, or none could be started.
    let sink = Sink::Printer(Arc::clone(&printer));
    let outcome = tasks.map(|task| run(task, &sink)).chain(shared.flatten()).max();
    lock().finish();
    outcome.unwrap_or(Outcome::Success)
}

fn run_on_threads<T: Send>(
    tasks: impl Iterator<Item = T> + Send,
    threads: usize,
    printer: &mut Printer,
    run: &(impl Fn(T, &Sink) -> Outcome + Sync),
) -> Option<Outcome> {
    let tasks = Mutex::new(tasks);
    let (turns, turns_to_print) = sync_channel(threads + QUEUED_TASKS);

    // A task takes its turn under the lock, so the turns are in the order of the tasks.
    let next_task = &|turns: &SyncSender<_>| {
        let mut tasks = tasks.lock().ok()?;
        let task = tasks.next()?;
        let (queue, pieces) = sync_channel(QUEUED_PIECES);
        turns.send(pieces).ok()?;
        Some((task, Sink::Queue(queue)))
    };
    thread::scope(|scope| {
        let start_worker = |turns| {
            let work = move || iter::from_fn(|| next_task(&turns)).map(|it| run(it.0, &it.1)).max();
            thread::Builder::new().spawn_scoped(scope, work).ok()
        };
        let workers: Vec<_> = iter::repeat_n(turns, threads).map_while(start_worker).collect();
        turns_to_print.into_iter().flatten().for_each(|piece| printer.print(piece));
        let outcomes = workers.into_iter().map(|worker| worker.join());
        outcomes.filter_map(|it| it.unwrap_or_else(|cause| panic::resume_unwind(cause))).max()
    })
}
