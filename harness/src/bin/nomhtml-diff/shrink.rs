//! `nomhtml-diff shrink`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use nomhtml_harness::finding::Finding;
use nomhtml_harness::fuzz::Target;
use nomhtml_harness::property::Property;
use nomhtml_harness::subject::Judgement;
use nomhtml_harness::{Case, conformance};

use crate::Verdict;
use crate::judging::{self, Who};

/// Make a failing case as small as it will go
///
/// The small case goes to standard output, and what it shows to standard error. Exits with 1 if the
/// case is a finding, and with 0 if there was nothing to shrink.
#[derive(clap::Args)]
pub struct Arguments {
    /// A file of one or more cases, or the JSON itself
    case: PathBuf,
    /// CASE is an input that this fuzz target saved
    #[arg(long, value_name = "TARGET")]
    fuzz_target: Option<Target>,
    /// Print an html5lib test: of the tokenizer or, if the case needs modes, of the tree
    #[arg(long)]
    html5lib: bool,
    /// Append the small case to this file, such as corpus/regressions.jsonl
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    who: Who,
}

pub fn run(arguments: Arguments) -> Result<Verdict> {
    let Arguments { case: path, who, .. } = &arguments;
    let name = path.display().to_string();
    let cases = match arguments.fuzz_target {
        None => Case::load(path)?,
        Some(target) => {
            let case = target.case(&fs::read(path).context(name.clone())?);
            vec![case.context("this target's inputs are not cases; use `cargo fuzz tmin`")?]
        }
    };
    let other = who.start()?;
    let subject = judging::subject(other.as_deref(), Property::ALL);
    let mut is_clean = true;
    for case in cases {
        let Judgement::Failed(failure) = subject.judge(&case, who.include_known)? else {
            eprintln!("nothing to shrink: the case shows no difference that is not known");
            continue;
        };
        is_clean = false;
        let finding =
            Finding::new(failure.0, failure.1, name.clone()).shrunk(subject, who.include_known);
        eprint!("{finding}");
        let case = &finding.case;
        let printed = match arguments.html5lib {
            true => {
                conformance::tokenizer_test(case).unwrap_or_else(|| conformance::tree_test(case))
            }
            false => case.to_json() + "\n",
        };
        io::stdout().write_all(printed.as_bytes())?;
        if let Some(file) = &arguments.save {
            judging::append(file, case)?;
        }
    }
    Ok(Verdict::clean_if(is_clean))
}
