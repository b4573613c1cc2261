//! `nomhtml-diff conformance`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use nomhtml_harness::conformance::{self, Score};
use serde_json::{Map, Value, json};

use crate::verdict::Verdict;

/// Run the html5lib test suites: tokenizer, tree-construction and encoding
#[derive(clap::Args)]
pub struct Arguments {
    /// A checkout of html5lib-tests, one of its folders, or one file
    dir: PathBuf,
    /// Print one JSON object, with a key for each suite found
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { dir, json }: Arguments) -> Result<Verdict> {
    let scores = conformance::run(&dir)?;
    crate::verdict::unless_closed(print(&scores, json))?;
    Ok(Verdict::clean_if(scores.iter().all(|(_, score)| score.failed == 0)))
}

fn print(scores: &[(&str, Score)], json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if json {
        let suites = scores.iter().map(|(suite, score)| (suite.to_string(), json!(score)));
        writeln!(out, "{}", Value::Object(Map::from_iter(suites)))?;
    } else {
        for failure in scores.iter().flat_map(|(_, score)| &score.failures) {
            writeln!(out, "{}: {:?}\n{}", failure.name, failure.input, failure.difference)?;
        }
        for (suite, score) in scores {
            let Score { passed, failed, excused, .. } = score;
            writeln!(out, "{suite}: {passed} passed, {failed} failed, {excused} excused")?;
            for (why, count) in &score.excuses {
                writeln!(out, "  {count} excused: {why}")?;
            }
        }
    }
    Ok(())
}
