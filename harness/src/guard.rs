//! Turns a panic into a value, so that a run can go on and the case can be shrunk.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static REPORT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work`. If it panics, nothing is printed and the error says where and why.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| match GUARDED.get() {
            true => REPORT.set(info.to_string().replace('\n', " ")),
            false => earlier(info),
        }));
    });
    let was_guarded = GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(was_guarded);
    outcome.map_err(|_| REPORT.take())
}
