//! `:contains()`, paths and texts, each against the obvious slow way.

use nomhtml::dom::{Document, Element};
use nomhtml::select::{Paths, Selector, Texts};

/// Misnested, so that nodes are not created in document order.
fn pages() -> impl Iterator<Item = Document> {
    let pieces = "<p>|</p>|<b>|</b>|<div>|</div>|<table>|<td>|</table>|<x:y>|<svg><clipPath>|\
        <template>|</template>|<!---->|a|a|ab|b|é|«| |\n|&nbsp;";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut random = fastrand::Rng::with_seed(17);
    (0..300).map(move |_| {
        let page: String = (0..40).map(|_| *random.choice(&pieces).unwrap()).collect();
        Document::parse(&page).unwrap()
    })
}

fn found<'d>(document: &'d Document, selector: &str) -> Vec<Element<'d>> {
    document.select(&Selector::parse(selector).unwrap()).collect()
}

fn collapsed(text: &str) -> String {
    let mut characters: Vec<_> = text.replace(['\n', '\u{a0}'], " ").chars().collect();
    characters.dedup_by(|a, b| (*a, *b) == (' ', ' '));
    characters.into_iter().collect()
}

#[test]
fn queries_see_the_elements_in_document_order() {
    for document in pages() {
        assert_eq!(found(&document, "*"), document.root().elements().collect::<Vec<_>>());
        for names in ["b", "b, p", "b, p, td", "b, p, td, clipPath, div"] {
            let is_named = |it: &Element<'_>| names.split(", ").any(|name| name == it.name());
            let expected: Vec<_> = document.root().elements().filter(is_named).collect();
            assert_eq!(found(&document, names), expected);
        }
    }
}

#[test]
fn contains_looks_in_the_text_with_white_space_collapsed() {
    for document in pages() {
        for text in
            ["", " ", "a", "aa", "aab", "aba", "a  b", " a", "b ", "é", "«a", "a\u{a0}a", "A"]
        {
            let holds = |it: &Element<'_>| collapsed(&it.text()).contains(&collapsed(text));
            let expected: Vec<_> = document.root().elements().filter(holds).collect();
            assert_eq!(found(&document, &format!(":contains('{text}')")), expected, "{text:?}");

            let below = |it: &Element<'_>| it.parent_element().is_some_and(|it| holds(&it));
            let expected: Vec<_> = document.root().elements().filter(below).collect();
            assert_eq!(found(&document, &format!(":contains('{text}') > *")), expected);
        }
    }
}

#[test]
fn a_style_sheet_does_not_know_contains() {
    let page = "<style>p, p:contains('a') { color: red }</style><p>a";
    assert_eq!(crate::computed(page, "p", "color"), "rgb(0, 0, 0)");
}

#[test]
fn paths_and_texts_are_right_in_any_order() {
    let mut random = fastrand::Rng::with_seed(2);
    for (index, document) in pages().enumerate() {
        let mut elements: Vec<_> = document.root().elements().filter(|_| random.bool()).collect();
        if index % 2 == 0 {
            random.shuffle(&mut elements);
        }
        let (mut paths, mut texts, mut squeezed) =
            (Paths::default(), Texts::default(), Texts::squeezed());
        for element in elements {
            assert_eq!(found(&document, paths.of(element)), [element]);
            let text = element.text();
            assert_eq!(texts.of(element), text);
            assert_eq!(
                squeezed.of(element),
                text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
            );
        }
    }
}
