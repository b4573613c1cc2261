//! scraper: html5ever's tree builder over an arena, with Servo's selectors.

use std::hint::black_box;
use std::sync::LazyLock;

use scraper::{Html, Node, Selector};

use crate::bench::entrant::{SELECTORS, location};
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

/// The usual recipe: every word outside scripts and the like. Unlike ours, it does not lay out
/// lines or read inline styles.
pub fn text() -> Entrant {
    Entrant::new("scraper", |page, visit| {
        let document = Html::parse_document(&page.text);
        let mut text = String::new();
        let mut waiting = vec![document.tree.root()];
        while let Some(node) = waiting.pop() {
            match node.value() {
                Node::Text(piece) => {
                    text.extend(piece.split_ascii_whitespace().flat_map(|word| [word, " "]))
                }
                Node::Element(element)
                    if matches!(
                        element.name(),
                        "head" | "script" | "style" | "template" | "noscript"
                    ) || element.attr("hidden").is_some() => {}
                _ => waiting.extend(node.children().rev()),
            }
        }
        visit.part(Part::Text, text);
        Ok(())
    })
}

pub fn links() -> Entrant {
    static BASE: LazyLock<Selector> = LazyLock::new(|| selector("base[href]"));
    static LINK: LazyLock<Selector> = LazyLock::new(|| selector("a[href], area[href]"));
    Entrant::new("scraper", |page, visit| {
        let document = Html::parse_document(&page.text);
        let addresses = |selector| document.select(selector).filter_map(|each| each.attr("href"));
        let base = addresses(&BASE).next().and_then(|href| location().join(href).ok());
        let base = base.as_ref().unwrap_or(location());
        for url in addresses(&LINK).filter_map(|href| base.join(href).ok()) {
            visit.part(Part::Text, url.as_str());
        }
        Ok(())
    })
}

pub fn meta() -> Entrant {
    static SOURCES: LazyLock<Selector> = LazyLock::new(|| {
        selector("html, title, meta, link[rel~=canonical], script[type='application/ld+json']")
    });
    Entrant::new("scraper", |page, visit| {
        for element in Html::parse_document(&page.text).select(&SOURCES) {
            let attribute = |name| element.attr(name).unwrap_or_default();
            match element.value().name() {
                "html" => visit.part(Part::Text, attribute("lang")),
                "meta" => visit.attribute(
                    element.attr("name").unwrap_or(attribute("property")),
                    attribute("content"),
                ),
                "link" => visit.part(
                    Part::Text,
                    location().join(attribute("href")).map(String::from).unwrap_or_default(),
                ),
                _ => element.text().for_each(|text| visit.part(Part::Text, text)),
            }
        }
        Ok(())
    })
}
