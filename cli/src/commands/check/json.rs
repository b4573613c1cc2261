//! `check --json`.

use std::borrow::Cow;
use std::io::{self, Write};

use nomhtml::dom::Document;
use nomhtml::extract::Checked;
use nomhtml::{Position, Span};
use serde::{Serialize, Serializer};

use crate::batch::Output;

#[derive(Serialize)]
struct Message {
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    message: Cow<'static, str>,
    line: u64,
    column: u64,
    start: u64,
    end: u64,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    own: Message,
    #[serde(skip_serializing_if = "Option::is_none")]
    related: Option<Message>,
}

#[derive(Serialize)]
struct Table {
    path: String,
    depth: usize,
    rows: usize,
    columns: usize,
    line: Option<u64>,
}

/// Each finding is written as it is made, because there may be millions.
pub fn print(document: &Document, checked: &Checked<'_>, output: &mut Output) -> io::Result<()> {
    let message = |code, span: Span, message| {
        let Position { line, column } = document.position(span.start);
        Message { code, message, line, column, start: span.start, end: span.end }
    };
    let findings = checked.findings().map(|finding| Entry {
        own: message(Some(finding.fault.code()), finding.span, finding.fault.to_string().into()),
        related: finding.related.map(|(span, what)| message(None, span, what.into())),
    });
    let tables = checked.tables().all().map(|table| Table {
        path: table.path().to_string(),
        depth: table.depth(),
        rows: table.height(),
        columns: table.width(),
        line: table.element().position().map(|position| position.line),
    });
    let label = output.json_label();
    write!(output, r#"{{{label}"findings":"#)?;
    serde_json::Serializer::new(&mut *output).collect_seq(findings)?;
    output.write_all(br#","tables":"#)?;
    serde_json::Serializer::new(&mut *output).collect_seq(tables)?;
    output.write_all(b"}\n")
}
