//! Pages with style sheets: no panic, no hang, and every value can be written as CSS.

use nomhtml::dom::Document;
use nomhtml::select::Selector;
use nomhtml::style::{Options, Styles};

use super::marks::GENERATED;
use crate::difference::Difference;
use crate::generate::{Dice, style};

pub fn check(data: &[u8]) -> Result<(), Difference> {
    let page = match data {
        [GENERATED, choices @ ..] => style::page(&mut Dice::new(choices)),
        _ => String::from_utf8_lossy(data).into(),
    };
    let Ok(document) = Document::parse(&page) else {
        return Ok(());
    };
    // The first line doubles as a selector.
    match Selector::parse(page.lines().next().unwrap_or_default()) {
        Ok(selector) => document.select(&selector).for_each(drop),
        Err(error) => drop(error.to_string()),
    }
    let styles = Styles::compute(&document, &Options::default());
    styles.render_tree(document.root()).for_each(drop);
    let values = document.root().elements().flat_map(|it| styles.get(it).properties());
    for (name, value) in values {
        if value.is_empty() || value.contains("NaN") || value.contains("inf") {
            return Err(Difference::new("style", format!("{name} is {value:?} in {page:?}")));
        }
    }
    Ok(())
}
