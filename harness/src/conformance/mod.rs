//! Runs the html5lib test suites.

mod dat;
mod encoding;
mod tokenizer;
mod tree;
mod tried;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::difference::Difference;
use crate::property::{self, Property};
use crate::register::register;
pub use tokenizer::export as tokenizer_test;
pub use tree::export as tree_test;
use tried::Tried;

/// How one suite went.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Score {
    /// Cases that gave what they expect, whole and one character at a time.
    pub passed: u64,
    /// Cases that did not, and are not excused.
    pub failed: u64,
    /// Cases that did not, and that the register names.
    pub excused: u64,
    /// Each failed case, and how it failed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<FailedCase>,
    /// How many cases are excused for each reason.
    #[serde(skip)]
    pub excuses: BTreeMap<&'static str, u64>,
}

/// A case that failed.
#[derive(Clone, Debug, Serialize)]
pub struct FailedCase {
    /// Its file, and its number there, from 1.
    pub name: String,
    /// Its input.
    pub input: String,
    /// How it failed.
    #[serde(flatten)]
    pub difference: Difference,
}

type Runner = fn(&[u8]) -> Result<Vec<Tried>>;

/// Each suite's name, which is also its folder's, with the extension of its files.
const SUITES: [(&str, &str, Runner); 3] = [
    ("tokenizer", "test", tokenizer::run),
    ("tree-construction", "dat", tree::run),
    ("encoding", "dat", encoding::run),
];

/// Runs every suite at `path`, and names each in the result. It is an html5lib-tests checkout, one
/// of its folders, or one file.
pub fn run(path: &Path) -> Result<Vec<(&'static str, Score)>> {
    let own_files = files_in(path)?;
    let mut scores = Vec::new();
    for (suite, extension, runner) in SUITES {
        let folder = path.join(suite);
        let files = if folder.is_dir() { &files_in(&folder)? } else { &own_files };
        let mut score = Score::default();
        for file in files.iter().filter(|it| it.extension().is_some_and(|it| it == extension)) {
            let name = file.display();
            let contents = fs::read(file).with_context(|| name.to_string())?;
            if extension == "dat"
                && encoding::is_suite(&contents) != (suite == "encoding")
                && !folder.is_dir()
            {
                continue;
            }
            let tried = runner(&contents).with_context(|| name.to_string())?;
            for (tried, number) in tried.into_iter().zip(1..) {
                score.count(suite, tried, format!("{name} #{number}"));
            }
        }
        if score.passed + score.failed + score.excused > 0 {
            scores.push((suite, score));
        }
    }
    ensure!(!scores.is_empty(), "{}: no html5lib tests are there", path.display());
    Ok(scores)
}

impl Score {
    fn count(&mut self, suite: &str, Tried { input, case, outcome }: Tried, name: String) {
        let Err(mut difference) = outcome else {
            self.passed += 1;
            return;
        };
        if let Some(why) = register().excuse(suite, &input) {
            // It must still agree with the references, which follow today's standard.
            match case.map_or(Ok(()), |case| property::check(Property::ALL, &case.cut_every(1))) {
                Ok(()) => {
                    self.excused += 1;
                    *self.excuses.entry(why).or_default() += 1;
                    return;
                }
                Err(today) => difference = today,
            }
        }
        self.failed += 1;
        self.failures.push(FailedCase { name, input, difference });
    }
}

fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.into()]);
    }
    let list = || fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>();
    let mut files = list().with_context(|| path.display().to_string())?;
    files.sort();
    Ok(files)
}
