//! `check --json`.

use std::io::{self, Write};

use nomhtml::Span;
use nomhtml::dom::Document;
use nomhtml::extract::Report;
use serde::{Serialize, Serializer};

use crate::batch::Output;

#[derive(Serialize)]
struct File<F, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    findings: F,
    tables: T,
}

#[derive(Serialize)]
struct Message {
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    message: String,
    line: u64,
    column: u64,
    start: u64,
    end: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    related: Option<Box<Message>>,
}

#[derive(Serialize)]
struct Table {
    path: String,
    depth: usize,
    rows: usize,
    columns: usize,
    line: Option<u64>,
}

/// A list whose items are made as they are written, because there may be millions.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub fn print(document: &Document, report: &Report<'_>, output: &mut Output) -> io::Result<()> {
    let message = |span: Span, message: String| {
        let position = document.position(span.start);
        Message {
            code: None,
            message,
            line: position.line,
            column: position.column,
            start: span.start,
            end: span.end,
            related: None,
        }
    };
    let findings = || {
        report.findings.iter().map(|finding| Message {
            code: Some(finding.fault.code()),
            related: (finding.related).map(|(span, what)| message(span, what.into()).into()),
            ..message(finding.span, finding.fault.to_string())
        })
    };
    let tables = || {
        report.tables.all().map(|table| Table {
            path: table.path().to_string(),
            depth: table.depth(),
            rows: table.height(),
            columns: table.width(),
            line: table.element().position().map(|position| position.line),
        })
    };
    let file = File {
        file: output.label().map(str::to_owned),
        findings: Lazy(findings),
        tables: Lazy(tables),
    };
    serde_json::to_writer(&mut *output, &file)?;
    output.write_all(b"\n")
}
