//! scraper: html5ever's tree builder over an arena, with Servo's selectors.

use std::hint::black_box;

use scraper::{Html, Selector};

use crate::bench::workloads::SELECTORS;
use crate::bench::{Entrant, Part};

fn selector(source: &str) -> Selector {
    Selector::parse(source).expect("it is valid")
}

pub fn tree() -> Entrant {
    Entrant::new("scraper", |page, _| {
        black_box(Html::parse_document(&page.text));
        Ok(())
    })
}

pub fn serialize() -> Entrant {
    Entrant::prepared("scraper", |page| {
        let document = Html::parse_document(&page.text);
        Ok(Box::new(move |visit| {
            visit.part(Part::Text, document.html());
            Ok(())
        }))
    })
}

pub fn select() -> Entrant {
    Entrant::prepared("scraper", |page| {
        let document = Html::parse_document(&page.text);
        let selectors = SELECTORS.map(selector);
        Ok(Box::new(move |visit| {
            for selector in &selectors {
                visit.number(document.select(selector).count() as u64);
            }
            Ok(())
        }))
    })
}
