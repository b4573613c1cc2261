//! The subcommands, one in each file.

mod check;
mod completions;
mod links;
mod meta;
mod outline;
mod select;
mod style;
mod tables;
mod text;
mod tokens;
mod tree;
mod view;
mod wording;

use anyhow::Result;
use clap::Subcommand;

use crate::batch::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Tokens(tokens::Args),
    Tree(tree::Args),
    Select(select::Args),
    Text(text::Args),
    Links(links::Args),
    Meta(meta::Args),
    Tables(tables::Args),
    Check(check::Args),
    Style(style::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Tokens(args) => tokens::run(&args),
            Self::Tree(args) => tree::run(&args),
            Self::Select(args) => select::run(&args),
            Self::Text(args) => text::run(&args),
            Self::Links(args) => links::run(&args),
            Self::Meta(args) => meta::run(&args),
            Self::Tables(args) => tables::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Style(args) => style::run(args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}
