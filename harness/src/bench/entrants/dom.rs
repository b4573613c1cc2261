//! nomhtml's DOM, and what stands on it.

use std::hint::black_box;

use anyhow::Result;
use nomhtml::dom::{Document, Options};
use nomhtml::extract::{self, Resolver, View};
use nomhtml::select::Selector;
use nomhtml::style::{self, Styles};

use crate::bench::entrant::{SELECTORS, location};
use crate::bench::{Entrant, Page, Part};

/// Scripting is on, as it is in scraper, so that both build the same tree.
fn parse(page: &Page) -> Result<Document> {
    let options = Options { scripting: true, ..Options::default() };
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

pub fn text() -> Entrant {
    Entrant::new("nomhtml", |page, visit| {
        visit.part(Part::Text, extract::text(parse(page)?.root(), View::default()));
        Ok(())
    })
}

pub fn links() -> Entrant {
    Entrant::new("nomhtml", |page, visit| {
        let document = parse(page)?;
        let resolver = Resolver::new(&document, Some(location()));
        for link in extract::links(document.root(), &resolver) {
            visit.part(Part::Text, link.address.as_str());
        }
        Ok(())
    })
}

pub fn meta() -> Entrant {
    Entrant::new("nomhtml", |page, _| {
        black_box(extract::metadata(&parse(page)?, Some(location())));
        Ok(())
    })
}

/// The cascade, with `rules` rules besides the page's own. Reading the sheets is part of the time.
///
/// Rule N is about the class `cN`, so on the set `classes` only the first 50 match anything.
pub fn styles(name: &str, rules: usize) -> Entrant {
    let rule = |number: usize| match number % 2 {
        0 => format!(".c{number:02} {{ color: #123 }}\n"),
        _ => format!(".c{number:02} p {{ font-weight: bold }}\n"),
    };
    Entrant::prepared(name, move |page| {
        let document = parse(page)?;
        let options = style::Options {
            sheets: vec![(0..rules).map(rule).collect()],
            ..style::Options::default()
        };
        Ok(Box::new(move |_| {
            black_box(Styles::compute(&document, &options));
            Ok(())
        }))
    })
}
