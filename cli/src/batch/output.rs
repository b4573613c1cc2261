//! Where one page's results and messages go, and how they say which page they are from.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use nomhtml::archive::Url;
use nomhtml::{Budget, LimitError};
use serde::Serialize;
use serde_json::json;

use super::printer::{BLOCK, Piece, Sink, is_abandoned, shows_colour};
use super::terminal::harmless;

/// What tells a page from the others of its run.
pub(super) struct Origin {
    pub file: String,
    /// Its address or its number, if its file has several pages.
    pub address: Option<String>,
    /// The two together.
    pub name: String,
    pub is_labelled: bool,
    /// A relative path that no other page has, to name the files that are made from it.
    pub stem: PathBuf,
    pub base: Option<Url>,
}

/// One page's output. It is buffered, and writing to it fails only when the page's budget is spent,
/// or nobody wants the rest.
///
/// With several pages, results name theirs in one of three ways: [`json`](Self::json) for
/// objects, [`line`](Self::line) for one result on each line, and [`heading`](Self::heading) for
/// anything longer.
pub struct Output {
    origin: Rc<Origin>,
    budget: Rc<Budget>,
    buffer: Vec<u8>,
    sink: Sink,
    was_abandoned: bool,
}

impl Output {
    pub(super) fn new(origin: Origin, budget: Budget, sink: Sink) -> Self {
        Self {
            origin: Rc::new(origin),
            budget: Rc::new(budget),
            buffer: Vec::new(),
            sink,
            was_abandoned: false,
        }
    }

    /// The page's name: its file, and in an archive its address.
    pub fn name(&self) -> &str {
        &self.origin.name
    }

    /// The page's name, if results must say which page they are from.
    pub fn label(&self) -> Option<&str> {
        self.origin.is_labelled.then_some(self.name())
    }

    /// How a JSON object names the page: `"file":"NAME",` and in an archive `"address":"URL",`. It is
    /// empty if results need not say which page they are from.
    pub fn json_label(&self) -> String {
        let Origin { file, address, is_labelled, .. } = &*self.origin;
        let fields = [("file", Some(file).filter(|_| *is_labelled)), ("address", address.as_ref())];
        let field =
            |(key, value): (_, Option<&String>)| Some(format!(r#""{key}":{},"#, json!(value?)));
        fields.into_iter().filter_map(field).collect()
    }

    /// What relative links are resolved against: `--base`, or else the page's own address.
    pub fn base(&self) -> Option<Url> {
        self.origin.base.clone()
    }

    /// The page's one budget. It grows as the page is read, and what is written here is charged to it.
    pub fn budget(&self) -> Rc<Budget> {
        Rc::clone(&self.budget)
    }

    pub(super) fn stem(&self) -> &Path {
        &self.origin.stem
    }

    /// Whether a write failed because nobody wants the rest.
    pub(super) fn was_abandoned(&self) -> bool {
        self.was_abandoned
    }

    /// Prints `plain`, or on a terminal its coloured form, if that hides no control characters.
    pub fn in_colour(&mut self, plain: &str, coloured: impl FnOnce() -> String) -> io::Result<()> {
        if !shows_colour() || harmless(plain) != plain {
            return self.write_all(plain.as_bytes());
        }
        self.budget.output(plain.len() as u64).map_err(io::Error::other)?;
        self.pass_on();
        self.sink.send(Piece::Coloured(coloured()));
        Ok(())
    }

    /// With several pages, prints `==> FILE <==`, as `head` does.
    pub fn heading(&mut self) -> io::Result<()> {
        let origin = Rc::clone(&self.origin);
        if origin.is_labelled {
            writeln!(self, "==> {} <==", origin.name)?;
        }
        Ok(())
    }

    /// Prints a line; with several pages, after `FILE:`, as `grep` does.
    pub fn line(&mut self, line: impl Display) -> io::Result<()> {
        let origin = Rc::clone(&self.origin);
        if origin.is_labelled {
            write!(self, "{}:", origin.name)?;
        }
        writeln!(self, "{line}")
    }

    /// Prints a struct or a map as one line of JSON; with several pages, with a `file` key first.
    pub fn json(&mut self, object: &impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Labelled<'a, T> {
            file: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            address: Option<&'a str>,
            #[serde(flatten)]
            object: T,
        }
        let origin = Rc::clone(&self.origin);
        if origin.is_labelled {
            let (file, address) = (&origin.file, origin.address.as_deref());
            serde_json::to_writer(&mut *self, &Labelled { file, address, object })?;
        } else {
            serde_json::to_writer(&mut *self, object)?;
        }
        self.write_all(b"\n")
    }

    /// Prints `nomhtml: FILE: message` on standard error, in order with the results.
    pub fn warn(&mut self, message: impl Display) {
        self.message(None, format!("{}: {message}", self.name()));
    }

    /// As [`warn`](Self::warn), for what many pages of a batch may have. After the first few, they
    /// are only counted, and the run ends with `nomhtml: 40 more pages: KIND`.
    pub fn warn_of(&mut self, kind: &'static str, message: impl Display) {
        self.message(Some(kind), format!("{}: {message}", self.name()));
    }

    fn message(&mut self, kind: Option<&'static str>, text: String) {
        self.pass_on();
        self.sink.message(kind, text);
    }

    /// Lets `write` append results without a call for each few bytes.
    #[inline]
    pub fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Result<(), LimitError> {
        let start = self.buffer.len();
        write(&mut self.buffer);
        if let Err(error) = self.budget.output((self.buffer.len() - start) as u64) {
            self.buffer.truncate(start);
            return Err(error);
        }
        if self.buffer.len() >= BLOCK {
            self.pass_on();
        }
        Ok(())
    }

    /// Sends what is buffered on its way.
    pub fn pass_on(&mut self) {
        if !self.buffer.is_empty() {
            self.sink.result(&self.buffer);
            self.buffer.clear();
        }
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.budget.output(bytes.len() as u64).map_err(io::Error::other)?;
        if self.buffer.len() + bytes.len() > BLOCK {
            self.pass_on();
            if is_abandoned() {
                self.was_abandoned = true;
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            if bytes.len() > BLOCK {
                self.sink.result(bytes);
                return Ok(());
            }
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on();
        Ok(())
    }
}
