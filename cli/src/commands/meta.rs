//! `nomhtml meta`.

use anyhow::Result;
use nomhtml::{dom, extract};

use super::view::warn_of_lost_markup;
use crate::batch::{Inputs, Outcome};

const EXAMPLES: &str = "\
Examples:
  nomhtml meta page.html
  nomhtml meta pages/ | jq -r '[.file, .title] | @tsv'";

/// Print a page's title, description, other tags, link relations, Open Graph and JSON-LD
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let options = dom::Options { limits: args.inputs.limits(), ..Default::default() };
    args.inputs.extract(|source, output| {
        let document = source.read_document(&options, output)?;
        let metadata =
            extract::metadata_within(&document, output.base().as_ref(), &output.budget())?;
        output.json(&metadata)?;
        for (number, block) in (1..).zip(&metadata.json_ld) {
            if let Some(error) = block.error() {
                let message = format_args!("JSON-LD block {number} is kept as a string: {error}");
                output.warn_of("a JSON-LD block is kept as a string", message);
            }
        }
        warn_of_lost_markup(&document, output);
        Ok(Outcome::Success)
    })
}
