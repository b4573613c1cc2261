//! The cascade skips rules and shares results. Neither may change a value.

use nomhtml::dom::Document;
use nomhtml::style::{Options, Styles};

use crate::computed;

const GREEN: &str = "rgb(0, 128, 0)";

#[test]
fn what_is_nested_in_a_rule_that_cannot_match_still_counts() {
    for css in [
        ".absent { p:not(&) { color: green } }",
        "@media all { .absent { p:not(&) { color: green } } }",
        ".absent { @layer b { } } @layer a { p { color: green } } @layer b { p { color: red } }",
        ".absent, p { color: green }",
        "p:not(.absent) { color: green }",
    ] {
        assert_eq!(
            computed(&format!("<style>i {{}} {css}</style><p>"), "p", "color"),
            GREEN,
            "{css}"
        );
    }
}

#[test]
fn a_repeated_selector_keeps_the_order_of_its_declarations() {
    let css = "p { color: red } P { color: green; font-size: 1px } p { font-size: 2px }";
    let page = format!("<style>{css}</style><p>");
    assert_eq!(computed(&page, "p", "color"), GREEN);
    assert_eq!(computed(&page, "p", "font-size"), "2px");
}

#[test]
fn parents_that_look_alike_hand_down_their_own_variables() {
    let css = "p { color: var(--c) } div { --c: red } #b { --c: green }";
    let page = format!("<style>{css}</style><div><p></div><div id=b><p id=x></div>");
    assert_eq!(computed(&page, "#x", "color"), GREEN);
}

#[test]
fn styles_stay_right_when_the_tables_of_known_ones_are_emptied() {
    let item = |n: u32| format!("<p style='--c:#{n:06x};color:var(--c)'></p>");
    let document = Document::parse(&(0..70_000).map(item).collect::<String>()).unwrap();
    let styles = Styles::compute(&document, &Options::default());
    for (n, element) in (0_u32..).zip(document.body().unwrap().child_elements()) {
        assert_eq!(styles.get(element).color.to_rgba8(), (n << 8 | 0xff).to_be_bytes());
    }
}

#[test]
fn generated_boxes_have_styles_of_their_own() {
    let css = "p { display: flex; color: green } ::before { font-weight: 700 } \
        p::before { content: ''; font-size: 2em } p:hover::after, :is(p::after) { content: '' }";
    let document = Document::parse(&format!("<style>{css}</style><p>")).unwrap();
    let styles = Styles::compute_with_boxes(&document, &Options::default(), &document.budget());
    let (styles, body) = (styles.unwrap(), document.body().unwrap());
    let paragraph = body.child_elements().next().unwrap();
    let [Some(before), None] = styles.generated(paragraph) else { panic!("one box is generated") };
    let values =
        format!("{} {} {} {}", before.display, before.color, before.font_size, before.font_weight);
    assert_eq!(values, format!("block {GREEN} 32px 700"));
    assert_eq!(styles.get(paragraph).font_size.px(), 16.0);
    assert_eq!(styles.generated(body), [None, None]);
}
