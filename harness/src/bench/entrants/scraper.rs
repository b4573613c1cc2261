//! scraper: html5ever's tree builder over an arena, with Servo's selectors.

use std::hint::black_box;

use scraper::Html;

use crate::bench::Entrant;

pub fn tree() -> Entrant {
    Entrant::new("scraper", |page, _| {
        black_box(Html::parse_document(&page.text));
        Ok(())
    })
}
