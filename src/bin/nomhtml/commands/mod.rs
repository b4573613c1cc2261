//! The subcommands, one in each file.

mod completions;
mod tokens;

use anyhow::Result;
use clap::Subcommand;

use crate::batch::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Tokens(tokens::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Tokens(args) => tokens::run(&args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}
