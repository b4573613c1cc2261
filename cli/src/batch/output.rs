//! Where one file's results and messages go, and how they say which file they are from.

use std::fmt::Display;
use std::io::{self, Write};
use std::process;
use std::sync::mpsc::SyncSender;

use serde::Serialize;

/// Results are passed on in blocks of about this many bytes.
const BLOCK: usize = 64 << 10;

/// A piece of one file's output.
pub(super) enum Piece {
    Result(Vec<u8>),
    Message(String),
}

/// One file's output. It is buffered, and writing to it never fails.
///
/// With several files, results name their file in one of three ways: [`json`](Self::json) for
/// objects, [`line`](Self::line) for one result on each line, and [`heading`](Self::heading) for
/// anything longer.
pub struct Output {
    name: String,
    is_labelled: bool,
    buffer: Vec<u8>,
    /// `None` prints at once.
    queue: Option<SyncSender<Piece>>,
}

impl Output {
    pub(super) fn new(name: String, is_labelled: bool, queue: Option<SyncSender<Piece>>) -> Self {
        Self { name, is_labelled, buffer: Vec::new(), queue }
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's name, if results must say which file they are from.
    pub fn label(&self) -> Option<&str> {
        self.is_labelled.then_some(&self.name)
    }

    /// With several files, prints `==> FILE <==`, as `head` does.
    pub fn heading(&mut self) -> io::Result<()> {
        if self.is_labelled {
            writeln!(self.buffer, "==> {} <==", self.name)?;
        }
        Ok(())
    }

    /// Prints a line; with several files, after `FILE:`, as `grep` does.
    pub fn line(&mut self, line: impl Display) -> io::Result<()> {
        if self.is_labelled {
            write!(self.buffer, "{}:", self.name)?;
        }
        writeln!(self, "{line}")
    }

    /// Prints a struct or a map as one line of JSON; with several files, with a `file` key first.
    pub fn json(&mut self, object: &impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Labelled<'a, T> {
            file: &'a str,
            #[serde(flatten)]
            object: T,
        }
        if self.is_labelled {
            let file = &self.name;
            serde_json::to_writer(&mut self.buffer, &Labelled { file, object })?;
        } else {
            serde_json::to_writer(&mut self.buffer, object)?;
        }
        self.write_all(b"\n")
    }

    /// Prints `nomhtml: FILE: message` on standard error, in order with the results.
    pub fn warn(&mut self, message: impl Display) {
        self.message(format!("nomhtml: {}: {message}\n", self.name));
    }

    pub(super) fn message(&mut self, message: String) {
        self.pass_on();
        match &self.queue {
            Some(queue) => send(queue, Piece::Message(message)),
            None => print_message(&message),
        }
    }

    /// Lets `write` append results without a call for each few bytes.
    #[inline]
    pub fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.buffer);
        if self.buffer.len() >= BLOCK {
            self.pass_on();
        }
    }

    /// Sends what is buffered on its way.
    pub fn pass_on(&mut self) {
        if self.buffer.is_empty() {
            return;
        }
        if let Some(queue) = &self.queue {
            // Copies of one size, so that the queue's bound is one of bytes and freed ones are reused.
            for block in self.buffer.chunks(BLOCK) {
                send(queue, Piece::Result(block.to_vec()));
            }
        } else {
            print_result(&self.buffer);
        }
        self.buffer.clear();
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(|buffer| buffer.extend_from_slice(bytes));
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes).map(drop)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on();
        Ok(())
    }
}

fn send(queue: &SyncSender<Piece>, piece: Piece) {
    queue.send(piece).expect("the printer reads each queue to its end");
}

/// Writes to standard output. If that fails there is nothing left to do, and the process ends:
/// quietly if the pipe was closed.
pub fn print_result(bytes: &[u8]) {
    #[cfg(target_os = "linux")]
    if bytes.len() >= BLOCK {
        widen_pipe();
    }
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            print_message(&format!("nomhtml: standard output: {error}\n"));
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

/// Writes to standard error. Unlike `eprint!`, it does not panic when that is closed.
pub fn print_message(message: &str) {
    let _ = io::stderr().write_all(message.as_bytes());
}
