//! `nomhtml-diff bench`.

use std::io;

use nomhtml_harness::bench;

use crate::verdict::Verdict;

/// Time every implementation in turns, in one process
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    bench: bench::Args,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Verdict> {
    bench::run(&arguments.bench, bench::workloads(), &mut io::stdout())?;
    Ok(Verdict::Clean)
}
