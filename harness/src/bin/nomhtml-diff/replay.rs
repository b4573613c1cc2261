//! `nomhtml-diff replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use nomhtml_harness::Case;
use nomhtml_harness::finding::Finding;
use nomhtml_harness::ours;
use nomhtml_harness::peers::Chromium;
use nomhtml_harness::subject::{Judgement, Subject};

use crate::judging::Who;
use crate::verdict::{Verdict, unless_closed};

/// Judge stored cases again
///
/// A case that asks for something that the implementation cannot do, such as a tree from a
/// tokenizer, is not compared. That is an error, unless another case is a finding.
#[derive(clap::Args)]
pub struct Arguments {
    /// A file of one or more cases, such as {"chunks": ["a\r", "\n"]}, or the JSON itself
    case: PathBuf,
    #[command(flatten)]
    who: Who,
}

enum Outcome {
    Clean,
    Finding,
    NotCompared,
}

pub fn run(Arguments { case: path, who }: Arguments) -> Result<Verdict> {
    let (cases, name) = (Case::load(&path)?, path.display().to_string());
    let chromium = Chromium::find_judge().ok();
    let (mut is_clean, mut not_compared) = (true, 0);
    who.judge_stored(|subject, watchdog| {
        let judges = Vec::from_iter(
            [subject].into_iter().chain(chromium.iter().map(|it| Subject::Other(it))),
        );
        for case in &cases {
            let (outcome, text) =
                watchdog.watch(case, &name, || replay(&judges, case, &name, who.include_known))?;
            is_clean &= !matches!(outcome, Outcome::Finding);
            not_compared += usize::from(matches!(outcome, Outcome::NotCompared));
            unless_closed(writeln!(io::stdout(), "{text}"))?;
        }
        Ok(())
    })?;
    ensure!(
        !is_clean || not_compared == 0,
        "{name}: {not_compared} of the cases could not be compared"
    );
    Ok(Verdict::clean_if(is_clean))
}

/// A case that the first of the `judges` cannot decide goes to the next.
fn replay(
    judges: &[Subject<'_>],
    case: &Case,
    name: &str,
    known_too: bool,
) -> Result<(Outcome, String)> {
    let not_compared = |why: &str| {
        Ok((Outcome::NotCompared, format!("not compared, as {why}: {}", case.to_json())))
    };
    if let Some(why) = judges[0].cannot_judge(case) {
        return not_compared(why);
    }
    let asked = judges[0].restricted(case);
    match judges[0].judge(case, known_too)? {
        Judgement::Passed => {
            let lines =
                String::from_iter(ours::answer(&asked).iter().map(|line| format!("\n    {line}")));
            Ok((Outcome::Clean, format!("passes: {}{lines}", asked.to_json())))
        }
        Judgement::Known(fault) => {
            Ok((Outcome::Clean, format!("known, as {fault}: {}", asked.to_json())))
        }
        Judgement::Undecided(lack) if judges.len() > 1 => {
            match replay(&judges[1..], case, name, known_too) {
                Ok((outcome, text)) => {
                    Ok((outcome, format!("Chromium is asked, because of {lack}.\n{text}")))
                }
                Err(error) => not_compared(&format!("{lack} needs Chromium, and {error}")),
            }
        }
        Judgement::Undecided(lack) => {
            not_compared(&format!("no judge at hand can read it ({lack})"))
        }
        Judgement::Failed(failure) => {
            Ok((Outcome::Finding, Finding::new(failure.0, failure.1, name.into()).to_string()))
        }
    }
}
