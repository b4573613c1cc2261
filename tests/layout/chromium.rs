//! Each page in `cases` has Chromium's boxes beside it, recorded by
//! `node tools/compare-layout.js --record tests/layout/cases`.

use std::fs;
use std::path::PathBuf;

use nomhtml::dom::Document;
use nomhtml::layout::Layout;
use nomhtml::style::Options;

use crate::FONTS;

pub fn pages() -> Vec<PathBuf> {
    crate::recorded::pages("layout")
}

#[test]
fn boxes_are_within_a_pixel_of_chromiums() {
    let one_font = r#"* { font-family: "DejaVu Sans" !important }"#;
    let options = Options { sheets: vec![one_font.to_owned()], ..Options::default() };
    let mut faults = Vec::new();
    for page in pages() {
        let document = Document::parse(&fs::read_to_string(&page).unwrap()).unwrap();
        let layout = Layout::compute(&document, &options, &FONTS).unwrap();
        let recorded = fs::read_to_string(page.with_extension("txt")).unwrap();
        assert_eq!(document.root().elements().count(), recorded.lines().count());
        for (index, (element, line)) in document.root().elements().zip(recorded.lines()).enumerate()
        {
            let theirs: Vec<f32> = line.split(' ').filter_map(|it| it.parse().ok()).collect();
            let ours = layout.get(element).map(|it| vec![it.x, it.y, it.width, it.height]);
            let ours = ours.unwrap_or_default();
            if ours.len() != theirs.len()
                || ours.iter().zip(theirs).any(|(a, b)| (a - b).abs() > 1.0)
            {
                faults.push(format!("{}:{}: {line}, not {ours:?}", page.display(), index + 1));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
