//! Notices a case on which a tokenizer in this process never returns.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::Case;

/// Time is counted in ticks, so that a machine that was suspended does not seem to have hung.
const TICK: Duration = Duration::from_millis(50);
/// The patience is granted again for each this many bytes that are judged.
const BYTES_PER_PATIENCE: f64 = 1e6;

/// Knows what each thread of rayon's current pool is judging.
pub struct Watchdog {
    posts: Vec<Mutex<Option<Watched>>>,
}

struct Watched {
    cases: Arc<Vec<Case>>,
    waited: Duration,
}

impl Watchdog {
    pub fn new() -> Self {
        Self { posts: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect() }
    }

    /// Runs `judge`, which is to blame if it does not return, on `cases`.
    pub fn watch<T>(&self, cases: Vec<Case>, judge: impl FnOnce(&[Case]) -> T) -> T {
        let post = &self.posts[rayon::current_thread_index().unwrap_or(0)];
        let cases = Arc::new(cases);
        *lock(post) = Some(Watched { cases: Arc::clone(&cases), waited: Duration::ZERO });
        let judgement = judge(&cases);
        *lock(post) = None;
        judgement
    }

    /// Runs `work`. From another thread, `alarm` gets the first cases that exhaust the `patience`.
    pub fn during<T>(
        &self,
        patience: Duration,
        alarm: impl FnOnce(&[Case]) + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        thread::scope(|scope| {
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if let Some(cases) = self.tick(patience) {
                        return alarm(&cases);
                    }
                }
            });
            work()
        })
    }

    fn tick(&self, patience: Duration) -> Option<Arc<Vec<Case>>> {
        self.posts.iter().find_map(|post| {
            let mut post = lock(post);
            let Watched { cases, waited } = post.as_mut()?;
            *waited += TICK;
            let bytes: usize = cases.iter().map(|case| case.input.len()).sum();
            let allowed = patience.as_secs_f64() * (1.0 + bytes as f64 / BYTES_PER_PATIENCE);
            (waited.as_secs_f64() > allowed).then(|| Arc::clone(cases))
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
