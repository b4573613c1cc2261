//! A file of the faults that an implementation's authors already know of.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::Case;
use crate::case::read_json;
use crate::finding::Finding;

/// The version of the file's format.
const FORMAT: u32 = 1;

/// Known faults. Give them to [`Run::known`](crate::run::Run::known).
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Known {
    /// The faults.
    pub faults: Vec<KnownFault>,
}

/// One fault. A case has it if the case shrinks to the same witness, with the same cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownFault {
    /// What reports call it. It can be changed to anything, such as a ticket's number.
    pub name: String,
    /// The finding's [`cause`](Finding::cause).
    pub cause: String,
    /// The smallest case that shows it.
    pub witness: Case,
    /// The right answer, for the reader.
    #[serde(default)]
    pub expected: Vec<String>,
    /// The wrong one. The fault has changed, and is no longer known, if the answer is now another.
    #[serde(default)]
    pub found: Vec<String>,
}

impl From<&Finding> for KnownFault {
    fn from(Finding { case, difference, cause, .. }: &Finding) -> Self {
        let side = |side: usize| difference.streams.get(side).map(|it| it.events.clone());
        Self {
            name: format!("{cause} in {}", case.sketch()),
            cause: cause.clone(),
            witness: case.clone(),
            expected: side(0).unwrap_or_default(),
            found: side(1).unwrap_or_default(),
        }
    }
}

impl Known {
    /// Reads a file that [`save`](Self::save) wrote.
    pub fn load(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let (name, json) = (path.display(), read_json(path)?);
        let wrong = || format!("{name}: not a file of known faults");
        let Header { version } = serde_json::from_str(&json).with_context(wrong)?;
        ensure!(
            version == FORMAT,
            "{name} has version {version}, and this program reads version {FORMAT}"
        );
        serde_json::from_str(&json).with_context(wrong)
    }

    /// Writes the faults in a fixed order, a line for each of their parts, so that changes to the
    /// file are easy to review.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut faults = Vec::from_iter(&self.faults);
        faults.sort_by_cached_key(|it| (it.witness.to_json(), it.cause.clone()));
        let entries = faults.into_iter().map(|fault| {
            let parts = serde_json::to_value(fault).expect("it holds only strings and numbers");
            let parts = parts.as_object().into_iter().flatten();
            let lines =
                Vec::from_iter(parts.map(|(key, value)| format!("      \"{key}\": {value}")));
            format!("\n    {{\n{}\n    }}", lines.join(",\n"))
        });
        let entries = Vec::from_iter(entries).join(",");
        let text = format!("{{\n  \"version\": {FORMAT},\n  \"faults\": [{entries}\n  ]\n}}\n");
        // Written beside it and then renamed, so that a full disk cannot destroy the old file.
        let unfinished = path.with_added_extension("unfinished");
        let written = fs::write(&unfinished, text);
        let renamed = written.and_then(|()| fs::rename(&unfinished, path));
        renamed
            .inspect_err(|_| drop(fs::remove_file(&unfinished)))
            .with_context(|| path.display().to_string())
    }
}
