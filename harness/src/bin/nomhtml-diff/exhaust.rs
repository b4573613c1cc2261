//! `nomhtml-diff exhaust`.

use std::io::{self, Write};

use anyhow::{Result, bail};
use nomhtml_harness::exhaust::{
    CLASSES, SUFFIXES, encodings, entries, premises, repairs, trees, xhtml,
};
use nomhtml_harness::finding::Finding;
use nomhtml_harness::property::Property;
use nomhtml_harness::run::Run;
use nomhtml_harness::{Answers, Case};

use crate::judging::{self, Reporting, Who};
use crate::verdict::{Verdict, unless_closed};

/// Try every short continuation from every tokenizer state, and every element in every insertion mode
///
/// It also checks what makes that a proof: that the suffixes tell the states apart, and that each
/// character behaves as its class. Each step of depth takes about 30 times as long.
#[derive(clap::Args)]
pub struct Arguments {
    /// The most characters in a continuation. From 1 on, tags are tried in each insertion mode, and from
    /// 2 on, pairs of them
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(0..=6))]
    depth: u32,
    /// Check the class of all 1.1 million characters, and not of a sample [default: from depth 3 on]
    #[arg(long)]
    all_characters: bool,
    #[command(flatten)]
    who: Who,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(Arguments { depth, all_characters, who, reporting }: Arguments) -> Result<Verdict> {
    let other = who.start()?;
    let say = |line: String| match reporting.json {
        true => Ok(()),
        false => unless_closed(writeln!(io::stdout(), "{line}")),
    };
    let mut states = Vec::from_iter(entries().map(|entry| entry.state));
    states.dedup();
    say(format!("States: {}.\n", states.join(", ")))?;
    let mut what = format!("{} states, {} classes of character", states.len(), CLASSES.len());
    let subject = judging::subject(other.as_deref(), Property::GRAMMAR_AND_TREE);
    let mut run = Run::new(subject).exhaust(depth);
    if depth > 0 && other.as_ref().is_none_or(|it| it.answers() != Answers::Events) {
        run = run.exhaust_trees(depth);
        let modes = Vec::from_iter(trees::MODES.iter().map(|(name, _)| *name));
        say(format!("Insertion modes: {}.\n", modes.join(", ")))?;
        what += ", every insertion mode";
    }
    let what = format!("{what}, depth {depth}");
    let mut report = reporting.judge(run, &who, &what)?;
    // The premises are observed through nomhtml, so they count only once it has been found right.
    if other.is_none() && report.findings.is_empty() && report.stopped_early.is_none() {
        let separation = premises::separation(SUFFIXES);
        if let Some(([one, other], string)) = separation.missed.first() {
            bail!(
                "the suffixes do not tell {} from {}, but {string:?} does",
                one.state,
                other.state
            );
        }
        let (separated, pairs) =
            (separation.separated, separation.separated + separation.alike.len());
        say(format!(
            "The {} suffixes tell apart {separated} of the {pairs} pairs of ways into a state.",
            SUFFIXES.len()
        ))?;
        let all = all_characters || depth >= 3;
        let scalars = premises::scalars(all);
        let which = if all { "All" } else { "A sample of" };
        match premises::classes(&scalars, SUFFIXES) {
            Ok(read) => say(format!(
                "{which} {} characters beyond ASCII behave as their classes in every state ({read} inputs).",
                scalars.len()
            ))?,
            Err(finding) => report.findings.push(*finding),
        }
        for (outcome, subject, claim) in [
            (
                encodings::check(),
                "the encodings",
                "are read in the encoding that they declare, or that their domain suggests",
            ),
            (
                repairs::check(),
                "the repairs",
                "need a repair just where html5ever reports an error; three kinds of error are left out (see the manual)",
            ),
            (xhtml::check(), "XHTML", "in XHTML have the tree of the same page in HTML"),
        ] {
            match outcome {
                Ok(pages) => say(format!("{pages} pages {claim}."))?,
                Err(difference) => {
                    report.findings.push(Finding::new(Case::default(), difference, subject.into()))
                }
            }
        }
    }
    reporting.remember(&report, subject, &who)?;
    reporting.conclude(&report, &what, None)
}
