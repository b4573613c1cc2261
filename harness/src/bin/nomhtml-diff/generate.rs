//! `nomhtml-diff generate`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::ValueEnum;
use nomhtml_harness::generate::{self, Focus};
use nomhtml_harness::ours::{self, Nomhtml};
use nomhtml_harness::token::normalize;
use nomhtml_harness::{Gap, Implementation, Modes, Options, compare};
use serde_json::json;

use crate::verdict::Verdict;

/// Print generated cases with nomhtml's answers, as JSON Lines, for a test runner of your own
///
/// Each line is a case, with the key "expected": an array of events or, with --trees, a tree in the
/// form of the html5lib tests. Cases start in the data state, with scripting off.
#[derive(clap::Args)]
pub struct Arguments {
    /// How many cases to print
    #[arg(long, value_name = "N", default_value_t = 1000)]
    cases: u64,
    /// The seed of the cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Expect trees, and generate mostly misnested markup
    #[arg(long)]
    trees: bool,
    /// Make some of the trees fragments, in the element that the key "fragment" names
    #[arg(long, requires = "trees")]
    fragments: bool,
    /// What decides how the text after a start tag is read
    #[arg(long, default_value = "by-name", conflicts_with = "trees")]
    modes: ModesName,
    /// Put a script, an event handler or a javascript: address into each case
    #[arg(long)]
    live: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ModesName {
    ByName,
    Browser,
}

pub fn run(Arguments { cases, seed, trees, fragments, modes, live }: Arguments) -> Result<Verdict> {
    let modes = if trees || modes == ModesName::Browser { Modes::Browser } else { Modes::ByName };
    let gaps = Gap::of_outsider(Vec::from_iter((!fragments).then_some(Gap::Fragments)), modes);
    let focus = if trees { Focus::Trees } else { Focus::Tokens };
    let generate = if live { generate::live_case } else { generate::case };
    let mut out = BufWriter::new(io::stdout().lock());
    for index in 0..cases {
        let mut case = compare::restricted(generate(seed, index, focus), &gaps);
        // The rest concerns only our own properties.
        case.options = Options {
            modes,
            tree: trees,
            live,
            fragment: case.options.fragment,
            ..Options::default()
        };
        case.cuts.retain(|&cut| case.input.is_char_boundary(cut));
        let mut line = serde_json::to_value(&case)?;
        line["expected"] = match trees {
            true => json!(ours::tree(&case)?),
            false => json!(normalize(Nomhtml.tokenize(&case)?)),
        };
        writeln!(out, "{line}")?;
    }
    out.flush()?;
    Ok(Verdict::Clean)
}
