//! `nomhtml-diff exhaust`.

use std::io::{self, Write};

use anyhow::Result;
use nomhtml_harness::exhaust::{CLASSES, entries};
use nomhtml_harness::property::Property;
use nomhtml_harness::run::Run;

use crate::Verdict;
use crate::judging::{self, Reporting, Who};

/// Try every short continuation from every state of the standard's tokenizer
///
/// Each is tried with every single cut, and ended by the end of the input and by suffixes that tell
/// the states apart. Each step of depth takes about 35 times as long.
#[derive(clap::Args)]
pub struct Arguments {
    /// The most characters in a continuation
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(0..=6))]
    depth: u32,
    #[command(flatten)]
    who: Who,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(Arguments { depth, who, reporting }: Arguments) -> Result<Verdict> {
    let other = who.start()?;
    let mut states = Vec::from_iter(entries().map(|entry| entry.state));
    states.dedup();
    if !reporting.json {
        writeln!(io::stdout(), "States: {}.\n", states.join(", "))?;
    }
    let run = Run::new(judging::subject(other.as_deref(), Property::GRAMMAR)).exhaust(depth);
    let what =
        format!("{} states, {} classes of character, depth {depth}", states.len(), CLASSES.len());
    reporting.run(run, &who, what)
}
