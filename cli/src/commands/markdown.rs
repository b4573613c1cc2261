//! `nomhtml markdown`.

use anyhow::Result;
use nomhtml::extract::{self, Resolver};

use super::prose::{Page, ProseArgs};
use crate::batch::Outcome;

const EXAMPLES: &str = "\
Examples:
  nomhtml markdown page.html
  nomhtml markdown --base https://example.com/news/ --select article --remove .ad page.html
  nomhtml markdown --out-dir notes pages/";

/// Print what a reader sees as GitHub's Markdown, with its headings, lists, links and tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    prose: ProseArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    args.prose.run(".md", |&Page { document, view, base, budget }, out| {
        let resolver = Resolver::new(document, base);
        Ok(extract::write_page_markdown(document.root(), view, &resolver, budget, out)?)
    })
}
