//! The `.dat` format of the tree and encoding suites: sections under `#heading` lines.

use std::collections::HashMap;

use anyhow::{Context, Result};

/// A line that starts with `#` is a heading only if it is one of these.
const HEADINGS: [&str; 8] = [
    "data",
    "errors",
    "new-errors",
    "document-fragment",
    "script-on",
    "script-off",
    "document",
    "encoding",
];

/// One case: the bytes under each of its headings.
#[derive(Default)]
pub struct Sections(HashMap<&'static str, Vec<u8>>);

impl Sections {
    pub fn has(&self, heading: &str) -> bool {
        self.0.contains_key(heading)
    }

    /// A section without its last line end.
    pub fn bytes(&self, heading: &str) -> Result<&[u8]> {
        let body = self.0.get(heading).with_context(|| format!("a case has no #{heading}"))?;
        Ok(body.strip_suffix(b"\n").unwrap_or(body))
    }

    pub fn text(&self, heading: &str) -> Result<&str> {
        str::from_utf8(self.bytes(heading)?).with_context(|| format!("a case's #{heading}"))
    }
}

pub fn cases(file: &[u8]) -> Result<Vec<Sections>> {
    let mut cases: Vec<Sections> = Vec::new();
    let mut heading = "data";
    for line in file.split_inclusive(|&byte| byte == b'\n') {
        let name = line.strip_prefix(b"#").map(|it| it.strip_suffix(b"\n").unwrap_or(it));
        let next = HEADINGS.into_iter().find(|it| name == Some(it.as_bytes()));
        if next == Some("data") {
            cases.push(Sections::default());
        }
        let case = cases.last_mut().context(
            "the first line is not `#data`; as CR is data here, lines must end in LF alone",
        )?;
        heading = next.unwrap_or(heading);
        let body = case.0.entry(heading).or_default();
        body.extend(if next.is_none() { line } else { &[] });
    }
    Ok(cases)
}
