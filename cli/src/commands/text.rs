//! `nomhtml text`.

use std::io::Write;

use anyhow::Result;
use nomhtml::{dom, extract};

use super::view::ViewArgs;
use crate::batch::{Inputs, Outcome};

const EXAMPLES: &str = "\
Examples:
  nomhtml text page.html
  nomhtml text --css page.html             Without what the page's style sheets hide
  nomhtml text --encoding gbk reports/";

/// Print the text that a reader sees, in lines and paragraphs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    view: ViewArgs,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let viewer = args.view.load()?;
    let options = dom::Options { limits: args.inputs.limits(), ..extract::parse_options() };
    args.inputs.extract(|source, output| {
        let document = source.read_document(&options, output)?;
        let text = viewer.with_view(&document, |view| extract::text(document.root(), view));
        output.heading()?;
        if !text.is_empty() {
            writeln!(output, "{text}")?;
        }
        Ok(Outcome::Success)
    })
}
