//! Each page in `cases` has Chromium's values beside it, recorded by
//! `node tools/compare-styles.js --record tests/style/cases`.

use std::fs;
use std::path::PathBuf;

use nomhtml::dom::Document;
use nomhtml::style::{Options, Styles};

pub fn pages() -> Vec<PathBuf> {
    crate::recorded::pages("style")
}

#[test]
fn computed_values_are_chromiums() {
    for page in pages() {
        let document = Document::parse(&fs::read_to_string(&page).unwrap()).unwrap();
        let styles = Styles::compute(&document, &Options::default());
        let lines = document.root().elements().filter_map(|element| {
            let values = styles.get(element).properties().map(|(_, value)| format!(" | {value}"));
            Some(element.attribute("id")?.to_owned() + &values.collect::<String>())
        });
        let ours: Vec<_> = lines.collect();
        let recorded = fs::read_to_string(page.with_extension("txt")).unwrap();
        assert_eq!(ours.len(), recorded.lines().count(), "{}", page.display());
        for (ours, recorded) in ours.iter().zip(recorded.lines()) {
            assert_eq!(ours, recorded, "{}", page.display());
        }
    }
}
