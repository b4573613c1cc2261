//! The subcommands, one in each file.

mod completions;

use anyhow::Result;
use clap::Subcommand;

use crate::batch::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Completions(args) => completions::run(&args),
        }
    }
}
