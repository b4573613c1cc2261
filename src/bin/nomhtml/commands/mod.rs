//! The subcommands, one in each file.

mod completions;
mod outline;
mod select;
mod style;
mod tokens;
mod tree;

use anyhow::Result;
use clap::Subcommand;

use crate::batch::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Tokens(tokens::Args),
    Tree(tree::Args),
    Select(select::Args),
    Style(style::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Tokens(args) => tokens::run(&args),
            Self::Tree(args) => tree::run(&args),
            Self::Select(args) => select::run(&args),
            Self::Style(args) => style::run(args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}
