//! `nomhtml-diff replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use nomhtml_harness::finding::Finding;
use nomhtml_harness::ours::Nomhtml;
use nomhtml_harness::property::Property;
use nomhtml_harness::subject::Judgement;
use nomhtml_harness::{Case, Implementation};

use crate::Verdict;
use crate::judging::{self, Who};

/// Judge stored cases again
#[derive(clap::Args)]
pub struct Arguments {
    /// A file of one or more cases, such as {"chunks": ["a\r", "\n"]}, or the JSON itself
    case: PathBuf,
    #[command(flatten)]
    who: Who,
}

pub fn run(Arguments { case: path, who }: Arguments) -> Result<Verdict> {
    let cases = Case::load(&path)?;
    let other = who.start()?;
    let subject = judging::subject(other.as_deref(), Property::ALL);
    let mut out = io::stdout().lock();
    let mut is_clean = true;
    for case in &cases {
        match subject.judge(case, who.include_known)? {
            Judgement::Passed => {
                writeln!(out, "passes: {}", case.to_json())?;
                for token in Nomhtml.tokenize(case)? {
                    writeln!(out, "    {token}")?;
                }
            }
            Judgement::Known(fault) => writeln!(out, "known, as {fault}: {}", case.to_json())?,
            Judgement::Failed(failure) => {
                is_clean = false;
                writeln!(
                    out,
                    "{}",
                    Finding::new(failure.0, failure.1, path.display().to_string())
                )?;
            }
        }
    }
    Ok(Verdict::clean_if(is_clean))
}
