//! Standard output and standard error, which the pages of a run use in turn.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, LazyLock, Mutex};
use std::{env, process};

use indicatif::{ProgressBar, ProgressDrawTarget};

use super::outcome::Outcome;
use super::terminal::harmless;

/// Results are passed on in blocks of about this many bytes.
pub const BLOCK: usize = 64 << 10;
/// How many pages get a warning of one kind before the rest are only counted.
const PAGES_WARNED: u64 = 5;

/// What each message starts with.
pub const PREFIX: &str = "nomhtml: ";

static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
/// Whether the run has more to do than print.
static OUTLASTS_READER: AtomicBool = AtomicBool::new(false);
/// Whether the reader of standard output has gone.
static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Makes the run go on after a closed pipe, because it writes files or owes a verdict.
pub fn outlast_reader() {
    OUTLASTS_READER.store(true, Relaxed);
}

/// Whether the rest of the run would be of use to nobody.
pub fn is_abandoned() -> bool {
    IS_CLOSED.load(Relaxed) && !OUTLASTS_READER.load(Relaxed)
}

pub fn shows_colour() -> bool {
    *IS_TERMINAL && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A piece of one page's output.
pub enum Piece {
    Result(Vec<u8>),
    /// Whole lines for a terminal, whose only control characters are our own.
    Coloured(String),
    Message {
        kind: Option<&'static str>,
        text: String,
    },
    /// A file of a folder, or a record, was not a page.
    PassedOver,
    EndOfPage,
}

/// Where a page's pieces go.
#[derive(Clone)]
pub enum Sink {
    /// It is the page's turn.
    Printer(Arc<Mutex<Printer>>),
    /// They wait for its turn.
    Queue(SyncSender<Piece>),
}

impl Sink {
    pub fn result(&self, bytes: &[u8]) {
        match self {
            Self::Printer(printer) => printer.lock().expect("no printer panics").result(bytes),
            // Copies of one size, so that the queue's bound is one of bytes and freed ones are reused.
            Self::Queue(_) => {
                bytes.chunks(BLOCK).for_each(|it| self.send(Piece::Result(it.into())))
            }
        }
    }

    pub fn message(&self, kind: Option<&'static str>, text: String) {
        self.send(Piece::Message { kind, text });
    }

    /// Prints an error.
    pub fn fail(&self, message: String) -> Outcome {
        self.message(None, message);
        Outcome::Failed
    }

    pub fn send(&self, piece: Piece) {
        match self {
            Self::Printer(printer) => printer.lock().expect("no printer panics").print(piece),
            Self::Queue(queue) => queue.send(piece).expect("each queue is read to its end"),
        }
    }
}

/// Prints one page after another, and sums up the warnings that they repeat.
pub struct Printer {
    progress: ProgressBar,
    /// On a terminal only whole lines are printed, because the bar overwrites the cursor's line.
    unfinished_line: Vec<u8>,
    pages_warned: u64,
    repeats: Vec<Repeats>,
    page: u64,
    passed_over: u64,
}

struct Repeats {
    kind: &'static str,
    pages: u64,
    last_page: Option<u64>,
}

impl Printer {
    pub fn new(files: usize, prints_all_warnings: bool) -> Self {
        // The bar draws itself only if standard error is a terminal.
        let target =
            if files > 1 { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        Self {
            progress: ProgressBar::with_draw_target(Some(files as u64), target),
            unfinished_line: Vec::new(),
            pages_warned: if prints_all_warnings { u64::MAX } else { PAGES_WARNED },
            repeats: Vec::new(),
            page: 0,
            passed_over: 0,
        }
    }

    pub fn print(&mut self, piece: Piece) {
        match piece {
            Piece::Result(bytes) => self.result(&bytes),
            Piece::Coloured(lines) => self.progress.suspend(|| write_result(lines.as_bytes())),
            Piece::PassedOver => self.passed_over += 1,
            Piece::EndOfPage => self.page += 1,
            Piece::Message { kind, text } => {
                if kind.is_none_or(|kind| self.count(kind) <= self.pages_warned) {
                    self.progress.suspend(|| print_message(&text));
                }
            }
        }
    }

    /// The bar that counts the files.
    pub fn progress(&self) -> ProgressBar {
        self.progress.clone()
    }

    pub fn finish(&mut self) {
        self.progress.finish_and_clear();
        print_result(&self.unfinished_line);
        match self.passed_over {
            0 => {}
            1 => print_message("passed over 1 file that is not a page"),
            count => print_message(&format!("passed over {count} files that are not pages")),
        }
        for Repeats { kind, pages, .. } in &self.repeats {
            let more = pages.saturating_sub(self.pages_warned);
            if more > 0 {
                let pages = if more == 1 { "page" } else { "pages" };
                print_message(&format!("{more} more {pages}: {kind}; --all-warnings lists them"));
            }
        }
    }

    fn result(&mut self, bytes: &[u8]) {
        if !*IS_TERMINAL {
            return print_result(bytes);
        }
        let end = memchr::memrchr(b'\n', bytes).map_or(0, |last| last + 1);
        if end > 0 {
            self.unfinished_line.extend(&bytes[..end]);
            self.progress.suspend(|| print_result(&self.unfinished_line));
            self.unfinished_line.clear();
        }
        self.unfinished_line.extend(&bytes[end..]);
    }

    /// How many pages, this one included, have had a warning of this kind.
    fn count(&mut self, kind: &'static str) -> u64 {
        let index = self.repeats.iter().position(|it| it.kind == kind).unwrap_or_else(|| {
            self.repeats.push(Repeats { kind, pages: 0, last_page: None });
            self.repeats.len() - 1
        });
        let repeats = &mut self.repeats[index];
        repeats.pages += u64::from(repeats.last_page.replace(self.page) != Some(self.page));
        repeats.pages
    }
}

/// Writes to standard output: exactly, unless it is a terminal.
pub fn print_result(bytes: &[u8]) {
    match *IS_TERMINAL {
        true => write_result(harmless(&String::from_utf8_lossy(bytes)).as_bytes()),
        false => write_result(bytes),
    }
}

/// Once the reader has gone, results are dropped quietly. After any
/// other failure there is nothing left to do, and the process ends.
fn write_result(bytes: &[u8]) {
    if IS_CLOSED.load(Relaxed) {
        return;
    }
    #[cfg(target_os = "linux")]
    if bytes.len() >= BLOCK / 2 {
        widen_pipe();
    }
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => IS_CLOSED.store(true, Relaxed),
        Err(error) => {
            print_message(&format!("standard output: {error}"));
            process::exit(2);
        }
    }
}

/// A pipe holds one block by default, so that each write would wait for the reader.
#[cfg(target_os = "linux")]
fn widen_pipe() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    // It fails, harmlessly, if standard output is no pipe.
    ONCE.call_once(|| _ = rustix::pipe::fcntl_setpipe_size(io::stdout(), 8 * BLOCK));
}

/// Writes a line to standard error. Unlike `eprint!`, it does not panic when that is closed.
pub fn print_message(message: &str) {
    let _ = io::stderr().write_all(format!("{PREFIX}{}\n", harmless(message)).as_bytes());
}
