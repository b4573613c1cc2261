//! Compares the handler's calls with those of Python's `html.parser`, on real pages:
//!
//! ```sh
//! NOMHTML_PYTHON=python3.15 cargo test --test stream python -- --nocapture
//! ```

use std::convert::Infallible;
use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, fs};

use nomhtml::{
    Comment, Doctype, EndTag, Flow, Handler, HandlerParser, Instruction, Modes, Options, Position,
    StartTag, Text,
};
use serde_json::{Value, json};

use crate::shared_files;

/// Notes calls as `python_calls.py` does.
#[derive(Default)]
struct Recorder(Vec<Value>);

type Noted = Result<Flow, Infallible>;

impl Recorder {
    fn note(&mut self, method: &str, position: Option<Position>, arguments: &[Value]) -> Noted {
        let Position { line, column } = position.unwrap();
        let start = [json!(method), json!(line), json!(column)];
        self.0.push([&start, arguments].concat().into());
        Ok(Flow::Continue)
    }

    fn note_tag(&mut self, method: &str, tag: &StartTag) -> Noted {
        let attributes = tag.attributes.iter().map(|it| json!([it.name, it.value]));
        let arguments = [json!(tag.name), attributes.collect(), with_lf(tag.source())];
        self.note(method, tag.position, &arguments)
    }
}

fn with_lf(source: &str) -> Value {
    source.replace("\r\n", "\n").replace('\r', "\n").into()
}

impl Handler for Recorder {
    type Error = Infallible;

    fn start_tag(&mut self, tag: &StartTag) -> Noted {
        self.note_tag("start_tag", tag)
    }

    fn self_closing_tag(&mut self, tag: &StartTag) -> Noted {
        self.note_tag("self_closing_tag", tag)
    }

    fn end_tag(&mut self, tag: &EndTag) -> Noted {
        self.note("end_tag", tag.position, &[json!(tag.name)])
    }

    fn data(&mut self, text: &Text) -> Noted {
        self.note("data", text.position, &[json!(text.data)])
    }

    fn comment(&mut self, comment: &Comment) -> Noted {
        self.note("comment", comment.position, &[json!(comment.data)])
    }

    fn declaration(&mut self, doctype: &Doctype) -> Noted {
        self.note("declaration", doctype.position, &[with_lf(&doctype.source)])
    }

    fn processing_instruction(&mut self, pi: &Instruction) -> Noted {
        self.note("processing_instruction", pi.position, &[json!(pi.target), json!(pi.data)])
    }
}

fn python_calls(python: &OsStr, html: &str) -> Vec<Value> {
    let mut command = Command::new(python);
    command.args(["-c", include_str!("python_calls.py")]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(html.as_bytes()).unwrap();
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn calls_equal_python_s_on_shared_pages() {
    let Some(python) = env::var_os("NOMHTML_PYTHON") else {
        return eprintln!("skipped: NOMHTML_PYTHON does not name a Python 3.15");
    };
    let options = Options { modes: Modes::ByName, positions: true, ..Options::default() };
    let pages = [shared_files("pages/news"), shared_files("pages/web")].concat();
    let (mut calls, mut differences) = (0, Vec::new());
    for page in &pages {
        let bytes = fs::read(page).unwrap();
        let html = String::from_utf8_lossy(&bytes);
        let parser = HandlerParser::with_options(Recorder::default(), options);
        let (ours, theirs) = (parser.parse(&html).unwrap().0, python_calls(&python, &html));
        calls += ours.len();
        let differs = |index: &usize| ours.get(*index) != theirs.get(*index);
        if let Some(index) = (0..ours.len().max(theirs.len())).find(differs) {
            let [ours, theirs] = [ours, theirs].map(|calls| json!(calls.get(index)).to_string());
            differences
                .push(format!("{}\n  ours   {ours:.300}\n  Python {theirs:.300}", page.display()));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    eprintln!("{calls} equal calls on {} pages", pages.len());
}
