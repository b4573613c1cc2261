//! Standard output and standard error, which the pages of a run use in turn.

use std::io::{self, IsTerminal, Write};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex};

use indicatif::ProgressBar;

/// Results are passed on in blocks of about this many bytes.
pub const BLOCK: usize = 64 << 10;
/// How many pages get a warning of one kind before the rest are only counted.
const PAGES_WARNED: u64 = 5;

/// Whether the reader of standard output has gone.
static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// A piece of one page's output.
pub enum Piece {
    Result(Vec<u8>),
    Message { kind: Option<&'static str>, text: String },
}

/// Where a page's pieces go.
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

    fn send(&self, piece: Piece) {
        match self {
            Self::Printer(printer) => printer.lock().expect("no printer panics").print(piece),
            Self::Queue(queue) => queue.send(piece).expect("each queue is read to its end"),
        }
    }
}

/// Prints one page after another, and sums up the warnings that they repeat.
pub struct Printer {
    progress: ProgressBar,
    is_terminal: bool,
    /// On a terminal only whole lines are printed, because the bar overwrites the cursor's line.
    unfinished_line: Vec<u8>,
    pages_warned: u64,
    repeats: Vec<Repeats>,
    page: u64,
}

struct Repeats {
    kind: &'static str,
    pages: u64,
    last_page: Option<u64>,
}

impl Printer {
    pub fn new(progress: ProgressBar, prints_all_warnings: bool) -> Self {
        Self {
            progress,
            is_terminal: io::stdout().is_terminal(),
            unfinished_line: Vec::new(),
            pages_warned: if prints_all_warnings { u64::MAX } else { PAGES_WARNED },
            repeats: Vec::new(),
            page: 0,
        }
    }

    pub fn print(&mut self, piece: Piece) {
        match piece {
            Piece::Result(bytes) => self.result(&bytes),
            Piece::Message { kind, text } => {
                if kind.is_none_or(|kind| self.count(kind) <= self.pages_warned) {
                    self.progress.suspend(|| print_message(&text));
                }
            }
        }
    }

    pub fn end_page(&mut self) {
        self.page += 1;
    }

    pub fn finish(&mut self) {
        self.progress.finish_and_clear();
        print_result(&self.unfinished_line);
        for Repeats { kind, pages, .. } in &self.repeats {
            let more = pages.saturating_sub(self.pages_warned);
            if more > 0 {
                let pages = if more == 1 { "page" } else { "pages" };
                print_message(&format!("{more} more {pages}: {kind}; --all-warnings lists them"));
            }
        }
    }

    fn result(&mut self, bytes: &[u8]) {
        if !self.is_terminal {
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

/// Writes to standard output. Once its reader has gone, results are dropped quietly. After any
/// other failure there is nothing left to do, and the process ends.
pub fn print_result(bytes: &[u8]) {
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
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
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
    let _ = io::stderr().write_all(format!("nomhtml: {message}\n").as_bytes());
}
