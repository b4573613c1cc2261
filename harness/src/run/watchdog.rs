//! Notices a case on which a tokenizer in this process never returns.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::Input;

/// Time is counted in ticks, so that a machine that was suspended does not seem to have hung.
const TICK: Duration = Duration::from_millis(50);
/// Patience grows with the square of the input in these units, as html5ever's time can.
const BYTES_PER_PATIENCE: f64 = 1e6;

/// Knows what each thread of rayon's current pool is judging.
pub struct Watchdog {
    posts: Vec<Mutex<Option<Watched>>>,
}

struct Watched {
    input: Arc<Input>,
    waited: Duration,
}

impl Watchdog {
    pub fn new() -> Self {
        Self { posts: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect() }
    }

    /// Runs `judge`, which is to blame if it does not return, on `input`.
    pub fn watch<T>(&self, input: Input, judge: impl FnOnce(&Input) -> T) -> T {
        let post = &self.posts[rayon::current_thread_index().unwrap_or(0)];
        let input = Arc::new(input);
        *lock(post) = Some(Watched { input: Arc::clone(&input), waited: Duration::ZERO });
        let judgement = judge(&input);
        *lock(post) = None;
        judgement
    }

    /// Runs `work`. From another thread, `alarm` gets the first input that exhausts the `patience`.
    pub fn during<T>(
        &self,
        patience: Duration,
        alarm: impl FnOnce(&Input) + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        thread::scope(|scope| {
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if let Some(input) = self.tick(patience) {
                        return alarm(&input);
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
