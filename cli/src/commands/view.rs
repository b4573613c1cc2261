//! The flags that say how `text` and `tables` look at a page.

use anyhow::Result;
use nomhtml::dom::Document;
use nomhtml::extract::View;
use nomhtml::style::{self, Styles};

use super::style::SheetArgs;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct ViewArgs {
    /// Keep what the page hides
    #[arg(long)]
    hidden: bool,

    /// Let style sheets decide what is hidden and what is a block; the Style flags imply it
    #[arg(long)]
    css: bool,

    #[command(flatten)]
    sheets: SheetArgs,
}

/// The flags, with their style sheets read.
pub struct Viewer {
    keeps_hidden: bool,
    cascade: Option<style::Options>,
}

impl ViewArgs {
    pub fn load(&self) -> Result<Viewer> {
        let options = self.sheets.load()?;
        Ok(Viewer {
            keeps_hidden: self.hidden,
            cascade: (self.css || options != style::Options::default()).then_some(options),
        })
    }
}

impl Viewer {
    pub fn uses_css(&self) -> bool {
        self.cascade.is_some()
    }

    /// Calls `job` with the view of `document` that the flags ask for.
    pub fn with_view<T>(&self, document: &Document, job: impl FnOnce(View<'_>) -> T) -> T {
        let view = View::default().keep_hidden(self.keeps_hidden);
        match &self.cascade {
            Some(options) => job(view.with_styles(&Styles::compute(document, options))),
            None => job(view),
        }
    }
}
