//! `nomhtml check`.

mod excerpt;
mod json;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use annotate_snippets::Renderer;
use anyhow::Result;
use nomhtml::dom::{self, Document};
use nomhtml::extract::Checked;

use super::wording::counted;
use crate::batch::{Inputs, Outcome, Output, outlast_reader};

const EXAMPLES: &str = "\
Examples:
  nomhtml check report.html
  nomhtml check --json reports/ | jq -r '[.file, (.findings | length)] | @tsv'

The exit status is 1 if there are findings. A tag that may be left out, such as </td>, is not one.";

/// Report parse errors, repairs and overlapping cells, and how deep each table is nested
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print a JSON object for each file, with all its findings and tables
    #[arg(long)]
    json: bool,

    /// How many findings of one kind to show in each file; the rest are counted
    #[arg(long, value_name = "N", default_value_t = 20, conflicts_with = "json")]
    show: usize,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let options = dom::Options {
        repairs: true,
        spans: true,
        errors: true,
        limits: args.inputs.limits(),
        ..Default::default()
    };
    // The status is a verdict on every file, however little of the report is read.
    outlast_reader();
    args.inputs.run(|source, output| {
        let document = source.read_document(&options, output)?;
        let checked = Checked::compute(&document, &options.limits, &output.budget())?;
        if args.json {
            json::print(&document, &checked, output)?;
        } else {
            print_messages(&document, &checked, args.show, output)?;
        }
        Ok(checked.findings().next().map_or(Outcome::Success, |_| Outcome::Findings))
    })
}

fn print_messages(
    document: &Document,
    checked: &Checked<'_>,
    show: usize,
    output: &mut Output,
) -> io::Result<()> {
    let file = output.name().to_owned();
    let mut counts = BTreeMap::<&str, usize>::new();
    for finding in checked.findings() {
        let count = counts.entry(finding.fault.code()).or_default();
        *count += 1;
        if *count <= show {
            let message = |renderer| excerpt::render(&renderer, &file, document, &finding) + "\n\n";
            output.in_colour(&message(Renderer::plain()), || message(Renderer::styled()))?;
        }
    }

    for table in checked.tables().all() {
        let at = table.element().position().unwrap_or_default();
        let (line, column, path, depth) = (at.line, at.column, table.path(), table.depth());
        writeln!(output, "{file}:{line}:{column}: note: table {path} is at depth {depth}")?;
    }

    writeln!(output, "{file}: {}", counted(counts.values().sum(), "finding"))?;
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    for (code, count) in counts {
        write!(output, "{count:>8} {code}")?;
        if count > show {
            write!(output, " ({show} shown; --show changes that)")?;
        }
        writeln!(output)?;
    }
    Ok(())
}
