//! `nomhtml tables`.

mod args;
mod csv;
mod headers;
mod job;
mod notes;
mod outline;
mod pattern;

use anyhow::Result;
use nomhtml::dom::{self, Document};
use nomhtml::extract;
use nomhtml::{Limit, LimitError};

use super::selector::parse_selector;
use crate::batch::Outcome;
pub use args::Args;
use args::Format;
use job::Job;

pub fn run(args: &Args) -> Result<Outcome> {
    args.refuse_unused_flags()?;
    let selector = args.select.as_deref().map(parse_selector).transpose()?;
    let viewer = args.view.load()?;
    let lists_cells = args.format() == Format::Json && (args.cells || viewer.uses_css());
    let has_spans = args.list || lists_cells;
    let options = |spans| dom::Options {
        spans,
        repairs: true,
        limits: args.inputs.limits(),
        ..extract::parse_options()
    };
    args.inputs.extract(|source, output| {
        let document = source.read_document(&options(has_spans), output)?;
        let (budget, unspent) = (output.budget(), (*output.budget()).clone());
        let mut print = |document: &Document, budget| {
            let job = Job { args, selector: selector.as_ref(), lists_cells, budget };
            viewer.with_view(document, budget, |view| job.print(document, view, output))
        };
        match print(&document, &budget) {
            // Spans cost a tenth of the time, but such an error needs them to say where it is.
            Err(error) if !has_spans && error.downcast_ref().is_some_and(is_at_an_element) => {
                let source = document.source().to_owned();
                drop(document);
                print(&Document::parse_with(&source, &options(true))?, &unspent)
            }
            outcome => outcome,
        }
    })
}

/// These limits are met before anything is printed.
fn is_at_an_element(error: &LimitError) -> bool {
    matches!(error.limit, Limit::TableDepth | Limit::GridSlots | Limit::RepeatedBytes)
}
