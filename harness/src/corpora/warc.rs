//! The records of a WARC archive, read past any that are damaged.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, anyhow, ensure};

use super::{Document, http, read_document};

/// What the first line of a record starts with.
pub const RECORD_START: &[u8] = b"WARC/";
/// Damage can make a line or a header endless, so neither is read past this size.
const LONGEST_HEADER: u64 = 1 << 20;

/// One record.
pub struct Record {
    origin: String,
    kind: String,
    content_type: String,
    block: Vec<u8>,
}

impl Record {
    /// The HTML page in the record, if it holds one.
    pub fn into_page(self) -> Result<Option<Document>> {
        let is_http =
            self.block.starts_with(b"HTTP/") || self.content_type.starts_with("application/http");
        let content = match &*self.kind {
            "response" if is_http => http::page(&self.block).context(self.origin.clone())?,
            "response" | "resource" => http::Content::if_html(&self.content_type, self.block),
            _ => None,
        };
        Ok(content.map(|content| Document {
            origin: self.origin,
            bytes: content.bytes,
            charset: content.charset,
        }))
    }
}

/// An archive's records. After a damaged one, it looks for the next line that starts a record.
pub struct Records<R> {
    reader: R,
    file: String,
    count: u64,
    /// Whether an error has been given for the bytes that are being passed over.
    searching: bool,
    /// Whether the system cannot read the file, which no search will mend.
    broken: bool,
}

impl<R: BufRead> Records<R> {
    pub fn new(reader: R, file: String) -> Self {
        Self { reader, file, count: 0, searching: false, broken: false }
    }

    fn next_record(&mut self, origin: &str) -> Result<Option<Record>> {
        loop {
            let mut line = Vec::new();
            if self.reader.by_ref().take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            if line.starts_with(RECORD_START) {
                return self.record(line, origin).map(Some);
            }
            ensure!(
                self.searching || line.trim_ascii().is_empty(),
                "it does not start with `WARC/`"
            );
        }
    }

    fn record(&mut self, mut head: Vec<u8>, origin: &str) -> Result<Record> {
        let mut lines = self.reader.by_ref().take(LONGEST_HEADER);
        while !(head.ends_with(b"\n\r\n") || head.ends_with(b"\n\n")) {
            ensure!(lines.read_until(b'\n', &mut head)? > 0, "its header has no end");
        }
        let (_, (_, fields, length)) =
            warc::parser::headers(&head).map_err(|_| anyhow!("its header is malformed"))?;
        let field = |name: &str| {
            let field = fields.iter().find(|field| field.0.eq_ignore_ascii_case(name));
            String::from_utf8_lossy(field.map_or(b"", |field| field.1.trim_ascii())).into_owned()
        };
        let block = read_document(self.reader.by_ref().take(length as u64))?;
        ensure!(block.len() == length, "the file ends inside it");
        let next = self.reader.fill_buf()?.first();
        ensure!(matches!(next, None | Some(b'\r' | b'\n')), "its Content-Length is wrong");
        Ok(Record {
            origin: format!("{origin} {}", field("WARC-Target-URI")).trim_end().to_owned(),
            kind: field("WARC-Type").to_ascii_lowercase(),
            content_type: field("Content-Type").to_ascii_lowercase(),
            block,
        })
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.broken {
            return None;
        }
        self.count += 1;
        let origin = format!("{}: record {}", self.file, self.count);
        let record = self.next_record(&origin).context(origin);
        let error = record.as_ref().err();
        self.searching = error.is_some();
        self.broken = error
            .and_then(|error| error.downcast_ref().and_then(io::Error::raw_os_error))
            .is_some();
        record.transpose()
    }
}
