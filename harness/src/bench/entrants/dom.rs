//! nomhtml's DOM, and what stands on it.

use std::hint::black_box;

use anyhow::Result;
use nomhtml::dom::{Document, Options};
use nomhtml::select::Selector;

use crate::bench::workloads::SELECTORS;
use crate::bench::{Entrant, Page, Part};

/// Scripting is on, as it is in scraper, so that both build the same tree.
fn parse(page: &Page) -> Result<Document> {
    let options = Options {
        scripting: true,
        ..Options::default()
    };
    Ok(Document::parse_with(&page.text, &options)?)
}

pub fn tree() -> Entrant {
    Entrant::new("nomhtml", |page, _| {
        black_box(parse(page)?);
        Ok(())
    })
}

pub fn serialize() -> Entrant {
    Entrant::prepared("nomhtml", |page| {
        let document = parse(page)?;
        Ok(Box::new(move |visit| {
            visit.part(Part::Text, document.root().html());
            Ok(())
        }))
    })
}

pub fn select() -> Entrant {
    Entrant::prepared("nomhtml", |page| {
        let document = parse(page)?;
        let selectors = SELECTORS.map(|each| Selector::parse(each).expect("it is valid"));
        Ok(Box::new(move |visit| {
            for selector in &selectors {
                visit.number(document.select(selector).count() as u64);
            }
            Ok(())
        }))
    })
}
