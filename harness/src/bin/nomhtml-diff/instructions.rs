//! `nomhtml-diff instructions`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use nomhtml_harness::bench::{self, Selection, Source};
use serde::{Deserialize, Serialize};

use crate::chart::read_json_lines;
use crate::verdict::Verdict;

/// Count the instructions that each workload takes for a byte, with callgrind
///
/// Counts do not depend on what else the machine is doing, so they show changes too small to time.
/// They do depend on the compiler and the processor's features.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// An earlier `--json` output; a count that has grown since is a finding
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How much a count may grow
    #[arg(long, value_name = "PERCENT", default_value_t = 3.0)]
    tolerance: f64,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, Deserialize)]
struct Count {
    set: String,
    workload: String,
    implementation: String,
    instructions_per_byte: f64,
}

impl Count {
    fn label(&self) -> String {
        format!("{:<14}{:<12}{:<18}", self.set, self.workload, self.implementation)
    }
}

pub fn run(arguments: Arguments) -> Result<Verdict> {
    let baseline = arguments.baseline.as_deref().map(read_json_lines::<Count>);
    let baseline = baseline.transpose()?;
    let workloads = arguments.selection.workloads(bench::workloads())?;
    let mut growths = Vec::new();
    for source in arguments.selection.sources()? {
        let set = source.load()?;
        for workload in &workloads {
            for entrant in &workload.entrants {
                let per_byte =
                    callgrind(&source, workload.name, &entrant.name)? / set.bytes() as f64;
                let count = Count {
                    set: set.name.clone(),
                    workload: workload.name.to_owned(),
                    implementation: entrant.name.clone(),
                    instructions_per_byte: (per_byte * 1e3).round() / 1e3,
                };
                let old = baseline.iter().flatten().find(|old| old.label() == count.label());
                let growth = old.map(|old| (per_byte / old.instructions_per_byte - 1.0) * 100.0);
                print(&count, growth, &arguments)?;
                growths.extend(growth);
            }
        }
    }
    if let Some(path) = &arguments.baseline {
        ensure!(!growths.is_empty(), "{}: it has none of these counts", path.display());
    }
    Ok(Verdict::clean_if(growths.iter().all(|&growth| growth <= arguments.tolerance)))
}

/// Runs one round of the bench under callgrind, counting only inside the measured pass.
fn callgrind(source: &Source<'_>, workload: &str, implementation: &str) -> Result<f64> {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
        .arg("--toggle-collect=*measured_pass*")
        .arg(std::env::current_exe()?)
        .args(["bench", "--rounds=1", "--workload", workload])
        .args(["--implementation", implementation])
        .args(source.arguments())
        .output()
        .context("cannot run valgrind")?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the bench failed under valgrind:\n{log}");
    let count = log.lines().find_map(|line| line.split_once("Collected :"));
    count
        .and_then(|(_, count)| count.trim().parse().ok())
        .filter(|&count| count > 0.0)
        .context("callgrind counted nothing; this program must not be stripped of its symbols")
}

fn print(count: &Count, growth: Option<f64>, arguments: &Arguments) -> Result<()> {
    let mut out = io::stdout();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(count)?)?);
    }
    let change = match growth {
        Some(growth) if growth > arguments.tolerance => format!("{growth:+8.1}%  regression"),
        Some(growth) => format!("{growth:+8.1}%"),
        None if arguments.baseline.is_some() => "  not in the baseline".to_owned(),
        None => String::new(),
    };
    let (label, per_byte) = (count.label(), count.instructions_per_byte);
    Ok(writeln!(out, "{label}{per_byte:>8.2} a byte{change}")?)
}
