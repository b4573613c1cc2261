//! What `text` and `markdown` share: their flags, and where their results go.

use std::io::Write;

use anyhow::Result;
use nomhtml::Budget;
use nomhtml::dom::{self, Document};
use nomhtml::extract::{self, Loss, Url, View};

use super::view::{self, ViewArgs};
use crate::batch::{Inputs, OutDir, Outcome};

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct ProseArgs {
    /// Read only the elements that match; may be repeated
    #[arg(long, value_name = "SELECTOR")]
    select: Vec<String>,

    #[command(flatten)]
    out_dir: OutDir,

    #[command(flatten)]
    view: ViewArgs,

    #[command(flatten)]
    inputs: Inputs,
}

/// One page, as the flags ask for it to be read.
pub struct Page<'a> {
    pub document: &'a Document,
    pub view: View<'a>,
    pub base: Option<&'a Url>,
    pub budget: &'a Budget,
}

impl ProseArgs {
    /// Lets `write` write each page to standard output, or to a file with this `extension`.
    pub fn run(
        &self,
        extension: &str,
        write: impl Fn(&Page<'_>, &mut dyn Write) -> Result<Option<Loss>> + Sync,
    ) -> Result<Outcome> {
        let (viewer, selectors) = (self.view.load()?, view::parse_selectors(&self.select)?);
        let options = dom::Options { limits: self.inputs.limits(), ..extract::parse_options() };
        self.inputs.extract(|source, output| {
            let document = &source.read_document(&options, output)?;
            let (budget, base) = (&*output.budget(), output.base());
            let chosen = view::matches(&selectors, document, budget)?;
            if chosen.is_empty() && !selectors.is_empty() {
                output.warn_of("nothing matches --select", "nothing matches --select");
                view::warn_of_losses(document, output);
                return Ok(Outcome::NothingMatched);
            }
            let mut loss = None;
            viewer.with_view(document, budget, |view| {
                let view = if selectors.is_empty() { view } else { view.only(&chosen) };
                let page = Page { document, view, base: base.as_ref(), budget };
                let mut write = |out: &mut dyn Write| write(&page, out).map(|found| loss = found);
                if self.out_dir.is_given() {
                    let suffix = |(): &()| extension.to_owned();
                    return self.out_dir.write_each(output, &[()], suffix, |(), file| write(file));
                }
                output.heading()?;
                write(output)
            })?;
            view::warn_of_losses(document, output);
            loss.iter().for_each(|loss| view::warn_of_loss(loss, output));
            Ok(Outcome::Success)
        })
    }
}
