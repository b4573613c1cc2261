//! Pages and sheets that would overflow the stack, hang or panic if handled naively.

use std::fs;

use nomhtml::dom::Document;
use nomhtml::select::Selector;
use nomhtml::style::{Options, RenderEvent, Styles};

use crate::{chromium, computed};

const GREEN: &str = "rgb(0, 128, 0)";

fn color_under(css: &str) -> String {
    computed(&format!("<style>{css}</style><p>"), "p", "color")
}

#[test]
fn deep_nesting_is_skipped_and_what_follows_still_counts() {
    let nest =
        |open: &str, inner: &str, close: &str| open.repeat(20_000) + inner + &close.repeat(20_000);
    for css in [
        format!("p {{ {} }}", nest("& {", "color: red !important", "}")),
        nest("@media all {", "p { color: red !important }", "}"),
        nest("@layer a {", "p { color: red !important }", "}"),
        format!("{} {{ color: red !important }}", nest(":is(", "p", ")")),
        format!("{} p {{ color: red !important }}", "* ".repeat(20_000)),
        format!("@media {} {{ p {{ color: red !important }} }}", nest("(", "color", ")")),
        format!("@supports {} {{ p {{ color: red !important }} }}", nest("(", "color: red", ")")),
        format!("p {{ color: rgb({} 0 0) !important }}", nest("calc(", "1", ")")),
        format!("p {{ color: {} !important }}", nest("var(--a,", "red", ")")),
        format!("p {{ --a: {} }}", nest("{", "", "}")),
        format!("@layer a{} {{ p {{ color: red }} }}", ".a".repeat(20_000)),
    ] {
        assert_eq!(color_under(&format!("{css} p {{ color: green }}")), GREEN, "{}", &css[..40]);
    }
}

#[test]
fn nested_rules_that_double_stay_cheap() {
    let css = format!("p, x {{ {} color: green {} }}", "&&, &:not(&) {".repeat(30), "}".repeat(30));
    assert_eq!(color_under(&css), GREEN);
}

#[test]
fn a_value_that_doubles_becomes_invalid() {
    for seed in ["x", ""] {
        let steps = (1..200).map(|n| format!("--v{n}: var(--v{0}) var(--v{0});", n - 1));
        let steps: String = steps.collect();
        assert_eq!(
            color_under(&format!("p {{ --v0: {seed}; {steps} color: var(--v199, green) }}")),
            GREEN
        );
    }
}

#[test]
fn long_chains_resolve_and_long_cycles_end() {
    let chain: String = (0..50_000).map(|n| format!("--v{n}: var(--v{});", n + 1)).collect();
    for rest in
        ["--v50000: green; color: var(--v0)", "--v50000: var(--v0); color: var(--v0, green)"]
    {
        assert_eq!(color_under(&format!("p {{ {chain} {rest} }}")), GREEN);
    }
}

#[test]
fn a_deep_document_is_styled_and_rendered() {
    let depth = 100_000;
    let css =
        "body { --a: green } div { --b: 1 } body div div, x div, div:has(x) { color: var(--a) }";
    let document =
        Document::parse(&format!("<style>{css}</style>{}x", "<div>".repeat(depth))).unwrap();
    let styles = Styles::compute(&document, &Options::default());
    let events: Vec<_> = styles.render_tree(document.root()).collect();
    let RenderEvent::Text("x", style) = events[depth + 2] else { panic!("the text is missing") };
    assert_eq!(style.color.to_string(), GREEN);
    assert_eq!(events.len(), 2 * (depth + 2) + 1);
}

fn dictionary() -> Vec<String> {
    let entries = include_str!("css.dict").lines().filter(|line| line.starts_with('"'));
    entries.map(|entry| serde_json::from_str(entry).unwrap()).collect()
}

/// Splices pieces of CSS into lines of the test pages.
#[test]
fn mangled_pages_give_sound_values() {
    let (pieces, mut random) = (dictionary(), fastrand::Rng::with_seed(8));
    let pages: String =
        chromium::pages().iter().map(|it| fs::read_to_string(it).unwrap()).collect();
    let lines: Vec<_> = pages.lines().filter(|line| line.is_ascii() && !line.is_empty()).collect();
    for _ in 0..3000 {
        let mut page = random.choice(&lines).unwrap().to_string();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=page.len());
            let end = page.len().min(start + random.usize(..4));
            page.replace_range(start..end, random.choice(&pieces).unwrap());
        }
        let document = Document::parse(&page).unwrap();
        let styles = Styles::compute(&document, &Options::default());
        for element in document.root().elements() {
            for (name, value) in styles.get(element).properties() {
                assert!(
                    !value.contains("NaN") && !value.contains("inf"),
                    "{name}: {value} in {page}"
                );
            }
        }
    }
}

#[test]
fn any_text_is_a_selector_or_an_error_within_it() {
    let (pieces, mut random) = (dictionary(), fastrand::Rng::with_seed(5));
    for _ in 0..10_000 {
        let count = random.usize(..6);
        let text: String = (0..count).map(|_| &**random.choice(&pieces[15..39]).unwrap()).collect();
        if let Err(error) = Selector::parse(&text) {
            assert!(text.get(error.span()).is_some(), "{text}: {error}");
        }
    }
}
