//! The subcommands, one in each file.

mod check;
mod completions;
mod explain;
mod layout;
mod links;
mod markdown;
mod meta;
mod outline;
mod prose;
mod select;
mod selector;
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

// Deferred, so that a run builds the arguments of one subcommand only, and starts sooner.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Events, as JSON Lines
    Tokens(tokens::Args),
    /// The rules and states that match each token
    Explain(explain::Args),
    /// The document that a browser builds
    Tree(tree::Args),
    /// The elements that match a CSS selector
    Select(select::Args),
    /// The text that a reader sees
    Text(text::Args),
    /// The page as Markdown
    Markdown(markdown::Args),
    /// Links, one on each line
    Links(links::Args),
    /// The title, description and other metadata
    Meta(meta::Args),
    /// Tables, as JSON, records, CSV or Markdown
    Tables(tables::Args),
    /// Parse errors and repairs
    Check(check::Args),
    /// Computed styles, or the render tree
    Style(style::Args),
    /// Where each box is, as JSON, a tree or a picture
    Layout(layout::Args),
    /// A completion script for a shell
    Completions(completions::Args),
}

impl Command {
    /// `whole` builds the description of the whole command line, which completions are made from.
    pub fn run(self, whole: fn() -> clap::Command) -> Result<Outcome> {
        match self {
            Self::Tokens(args) => tokens::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::Tree(args) => tree::run(&args),
            Self::Select(args) => select::run(&args),
            Self::Text(args) => text::run(&args),
            Self::Markdown(args) => markdown::run(&args),
            Self::Links(args) => links::run(&args),
            Self::Meta(args) => meta::run(&args),
            Self::Tables(args) => tables::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Style(args) => style::run(args),
            Self::Layout(args) => layout::run(args),
            Self::Completions(args) => completions::run(&args, whole()),
        }
    }
}
