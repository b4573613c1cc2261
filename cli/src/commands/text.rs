//! `nomhtml text`.

use anyhow::Result;
use nomhtml::extract;

use super::prose::ProseArgs;
use crate::batch::Outcome;

const EXAMPLES: &str = "\
Examples:
  nomhtml text page.html
  nomhtml text --css page.html             Without what the page's style sheets hide
  nomhtml text --select article --remove 'nav, .ad' page.html
  nomhtml text --encoding gbk --out-dir texts reports/";

/// Print the text that a reader sees, in lines and paragraphs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    prose: ProseArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    args.prose
        .run(".txt", |page, out| Ok(extract::write_text(page.document.root(), page.view, out)?))
}
