//! The flags that say how `text`, `markdown` and `tables` look at a page.

use anyhow::Result;
use nomhtml::dom::Document;
use nomhtml::extract::{self, ElementSet, Loss, View};
use nomhtml::select::Selector;
use nomhtml::style::{self, Styles};
use nomhtml::{Budget, LimitError};

use super::selector::parse_selector;
use super::style::SheetArgs;
use crate::batch::Output;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct ViewArgs {
    /// Leave out the elements that match, with all that is in them; may be repeated
    #[arg(long, value_name = "SELECTOR")]
    remove: Vec<String>,

    /// Keep what the page hides
    #[arg(long)]
    hidden: bool,

    /// Let style sheets decide what is hidden and what is a block; the Style flags imply it
    #[arg(long)]
    css: bool,

    #[command(flatten)]
    sheets: SheetArgs,
}

/// The flags, with their selectors and style sheets read.
pub struct Viewer {
    keeps_hidden: bool,
    removed: Vec<Selector>,
    cascade: Option<style::Options>,
}

impl ViewArgs {
    pub fn load(&self) -> Result<Viewer> {
        let options = self.sheets.load()?;
        Ok(Viewer {
            keeps_hidden: self.hidden,
            removed: parse_selectors(&self.remove)?,
            cascade: (self.css || options != style::Options::default()).then_some(options),
        })
    }
}

impl Viewer {
    pub fn uses_css(&self) -> bool {
        self.cascade.is_some()
    }

    /// Calls `job` with the view of `document` that the flags ask for.
    pub fn with_view<T>(
        &self,
        document: &Document,
        budget: &Budget,
        job: impl FnOnce(View<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut view = View::default().keep_hidden(self.keeps_hidden);
        let removed = matches(&self.removed, document, budget)?;
        if !removed.is_empty() {
            view = view.without(&removed);
        }
        match &self.cascade {
            Some(options) => {
                job(view.with_styles(&Styles::compute_within(document, options, budget)?))
            }
            None => job(view),
        }
    }
}

pub fn parse_selectors(sources: &[String]) -> Result<Vec<Selector>> {
    sources.iter().map(|source| parse_selector(source)).collect()
}

/// The elements that match any of `selectors`.
pub fn matches(
    selectors: &[Selector],
    document: &Document,
    budget: &Budget,
) -> Result<ElementSet, LimitError> {
    selectors.iter().flat_map(|selector| selector.select_within(document.root(), budget)).collect()
}

/// Says what is missing from the document, however it is viewed.
pub fn warn_of_losses(document: &Document, output: &mut Output) {
    extract::losses(document).iter().for_each(|loss| warn_of_loss(loss, output));
}

/// [`warn_of_losses`] for a command to which a frameset is a page like any other.
pub fn warn_of_lost_markup(document: &Document, output: &mut Output) {
    let mut losses = extract::losses(document);
    losses.retain(|loss| !matches!(loss, Loss::Frameset { .. }));
    losses.iter().for_each(|loss| warn_of_loss(loss, output));
}

pub fn warn_of_loss(loss: &Loss, output: &mut Output) {
    let remedy = match loss {
        Loss::MostlyHidden { .. } => "; --hidden keeps it",
        _ => "",
    };
    output.warn_of(loss.kind(), format_args!("{loss}{remedy}"));
}
