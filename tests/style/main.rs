//! Selectors and the cascade, through the library's interface.

#![cfg(feature = "style")]

mod chromium;
mod growth;
mod hostile;
#[path = "../common/recorded.rs"]
mod recorded;
mod render;
mod scraping;
mod selectors;
mod sharing;

use nomhtml::dom::Document;
use nomhtml::select::Selector;
use nomhtml::style::{Options, Styles};

/// One computed value of the first element that `selector` matches.
#[track_caller]
fn computed(html: &str, selector: &str, property: &str) -> String {
    computed_with(html, selector, property, &Options::default())
}

#[track_caller]
fn computed_with(html: &str, selector: &str, property: &str, options: &Options) -> String {
    let document = Document::parse(html).unwrap();
    let element = Selector::parse(selector).unwrap().first(document.root()).unwrap();
    let styles = Styles::compute(&document, options);
    let mut properties = styles.get(element).properties();
    properties.find(|(name, _)| *name == property).unwrap().1
}
