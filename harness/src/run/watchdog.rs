//! Notices a case on which a tokenizer in this process never returns.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::work::{Input, Origin};
use crate::difference::Difference;
use crate::finding::Finding;
use crate::{Case, lock};

/// Time is counted in ticks, so that a machine that was suspended does not seem to have hung.
const TICK: Duration = Duration::from_millis(50);
/// Patience grows with the square of the input in these units, as html5ever's time can.
const BYTES_PER_PATIENCE: f64 = 1e6;

/// Knows what each thread of rayon's current pool, or one thread outside it, is judging.
#[derive(Debug)]
pub struct Watchdog {
    posts: Vec<Mutex<Option<Watched>>>,
}

#[derive(Debug)]
struct Watched {
    input: Arc<Input>,
    waited: Duration,
}

impl Default for Watchdog {
    fn default() -> Self {
        Self { posts: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect() }
    }
}

impl Watchdog {
    /// Runs `judge`. If that does not return, `case`, which came from `origin`, is to blame.
    pub fn watch<T>(&self, case: &Case, origin: &str, judge: impl FnOnce() -> T) -> T {
        let input = Input { cases: vec![case.clone()], origin: Origin::Named(origin.into()) };
        self.watch_input(&Arc::new(input), judge)
    }

    pub(super) fn watch_input<T>(&self, input: &Arc<Input>, judge: impl FnOnce() -> T) -> T {
        let post = &self.posts[rayon::current_thread_index().unwrap_or(0) % self.posts.len()];
        let outer =
            lock(post).replace(Watched { input: Arc::clone(input), waited: Duration::ZERO });
        let judgement = judge();
        *lock(post) = outer;
        judgement
    }

    /// Runs `work`. From another thread, `alarm` gets the first case that exhausts the `patience`.
    /// No thread can be stopped, so it will want to end the process.
    pub fn during<T>(
        &self,
        patience: Duration,
        alarm: impl FnOnce(Finding) + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        thread::scope(|scope| {
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if let Some(input) = self.tick(patience) {
                        return alarm(hang(&input));
                    }
                }
            });
            work()
        })
    }

    fn tick(&self, patience: Duration) -> Option<Arc<Input>> {
        self.posts.iter().find_map(|post| {
            let mut post = lock(post);
            let Watched { input, waited } = post.as_mut()?;
            *waited += TICK;
            let bytes: usize = input.cases.iter().map(|case| case.input.len()).sum();
            let allowed =
                patience.as_secs_f64() * (1.0 + bytes as f64 / BYTES_PER_PATIENCE).powi(2);
            (waited.as_secs_f64() > allowed).then(|| Arc::clone(input))
        })
    }
}

/// Which of the cuttings hangs is not known, so the finding has the cuts of them all.
fn hang(input: &Input) -> Finding {
    let mut cuts = Vec::from_iter(input.cases.iter().flat_map(|it| it.cuts.iter().copied()));
    cuts.sort_unstable();
    let message = "a tokenizer does not return on this case, or on one made in shrinking it";
    Finding::new(
        input.cases[0].with_cuts(cuts),
        Difference::new("hang", message),
        input.origin.to_string(),
    )
}
