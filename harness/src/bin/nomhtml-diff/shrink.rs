//! `nomhtml-diff shrink`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use nomhtml_harness::finding::Finding;
use nomhtml_harness::fuzz::Target;
use nomhtml_harness::subject::Judgement;
use nomhtml_harness::{Case, conformance};

use crate::judging::Who;
use crate::verdict::{Verdict, unless_closed};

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
    /// Add the small case to this file, such as corpus/regressions.jsonl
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
    let mut is_clean = true;
    who.judge_stored(|subject, watchdog| {
        for case in &cases {
            let shrink = || {
                if let Some(why) = subject.cannot_judge(case) {
                    bail!("{name}: the implementation cannot be compared on this case, as {why}");
                }
                let Judgement::Failed(failure) = subject.judge(case, who.include_known)? else {
                    return Ok(None);
                };
                Ok(Some(
                    Finding::new(failure.0, failure.1, name.clone())
                        .shrunk(subject, who.include_known),
                ))
            };
            let Some(finding) = watchdog.watch(case, &name, shrink)? else {
                eprintln!("nothing to shrink: the case shows no difference that is not known");
                continue;
            };
            is_clean = false;
            eprint!("{finding}");
            let case = &finding.case;
            if let Some(file) = &arguments.save {
                Case::save([case], file)?;
            }
            let printed = match arguments.html5lib {
                true => conformance::tokenizer_test(case)
                    .unwrap_or_else(|| conformance::tree_test(case)),
                false => case.to_json() + "\n",
            };
            unless_closed(io::stdout().write_all(printed.as_bytes()))?;
        }
        Ok(())
    })?;
    Ok(Verdict::clean_if(is_clean))
}
