//! The render tree, the options, and the index of rules.

use nomhtml::dom::Document;
use nomhtml::select::Selector;
use nomhtml::style::{Display, Options, RenderEvent, Styles};

use crate::computed_with;

fn shown(html: &str) -> String {
    let document = Document::parse(html).unwrap();
    let styles = Styles::compute(&document, &Options::default());
    let texts = styles.render_tree(document.root()).filter_map(|event| match event {
        RenderEvent::Text(text, _) => Some(text),
        _ => None,
    });
    texts.collect()
}

#[test]
fn the_render_tree_holds_what_is_displayed() {
    assert_eq!(
        shown("<title>x</title><p>a<i hidden><b style=display:block>x</b></i>b<!--x-->"),
        "ab"
    );
    assert_eq!(shown("<p style=visibility:hidden>x<b style=visibility:visible>a</b>"), "a");
    assert_eq!(shown("<details>x<summary>a</summary><summary>x</summary></details>"), "a");
    assert_eq!(shown("<details open>a<summary>b</summary></details>"), "ab");
    assert_eq!(shown("<video>x</video><iframe>x</iframe><noscript>a</noscript>"), "a");
    assert_eq!(shown("<svg>x<desc>x</desc><text>a</text><defs><text>x</text></defs></svg>"), "a");
    assert_eq!(shown("<div hidden=until-found>x</div><template>x</template>a"), "a");
    assert_eq!(shown("<p style=display:contents>a"), "a");
    assert_eq!(shown("<svg><switch><text>a</text><text>x</text></switch></svg>"), "a");
    assert_eq!(
        shown("<p><template shadowrootmode=open>a<slot></slot><style>x</style></template>b"),
        "ab"
    );
}

#[test]
fn supplied_sheets_follow_the_pages_own() {
    let sheets = vec!["p { color: red; font-size: 1px }".into(), "p { color: blue }".into()];
    let options = Options { sheets, ..Options::default() };
    let page = "<style>p { color: lime } #a { font-size: 2px }</style><p id=a>";
    assert_eq!(computed_with(page, "p", "color", &options), "rgb(0, 0, 255)");
    assert_eq!(computed_with(page, "p", "font-size", &options), "2px");
}

#[test]
fn the_options_answer_media_queries() {
    let page = "<style>@media print and (max-width: 400px) and (height: 9px) { p { font-size: 10vw } }</style><p>";
    let options = Options { width: 400, height: 9, print: true, ..Options::default() };
    assert_eq!(computed_with(page, "p", "font-size", &options), "40px");
    assert_eq!(computed_with(page, "p", "font-size", &Options { print: false, ..options }), "16px");
}

#[test]
fn a_fragment_has_no_root_to_make_a_block_of() {
    let document = Document::parse_fragment("<b>a</b>", "div").unwrap();
    let styles = Styles::compute(&document, &Options::default());
    assert_eq!(styles.get(document.root_element().unwrap()).display, Display::Inline);
}

#[test]
fn copies_of_an_element_with_many_classes_are_all_styled() {
    let classes: String = (0..100).map(|n| format!("c{n} ")).collect();
    let page =
        format!("<style>.c7 i {{ font-size: 7px }}</style><p><b class='{classes}'><p><i id=a>");
    assert_eq!(computed_with(&page, "#a", "font-size", &Options::default()), "7px");
}

/// The index may only save work: a rule applies exactly where its selector matches.
#[test]
fn indexed_rules_apply_where_their_selectors_match() {
    let markup = [
        "<div>",
        "<div class='a b'>",
        "<span class=B>",
        "<span id=c>",
        "<div class='a a' x=Y>",
        "<span x=y>",
        "</div>",
        "</span>",
        "</div></span>",
    ];
    let compounds = [
        "*",
        "div",
        "span",
        ".a",
        ".b",
        ".B",
        "#c",
        "#C",
        "[x]",
        "[x=y]",
        "[x=y i]",
        ".none",
        "div.a",
        ":is(.a, #c)",
        ":is(.none, .a > *)",
        ":not(.a)",
        ":not(.none)",
        ":has(> .b)",
        ":has(+ span .a)",
        ":has(.none, span)",
        ":where(#c *, .b + *)",
        ":nth-child(2 of .a)",
    ];
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..3000 {
        let mut source = random.choice(compounds).unwrap().to_owned();
        for _ in 0..random.usize(..3) {
            source.extend(
                [random.choice([" ", " > ", " + ", " ~ "]), random.choice(compounds)]
                    .map(Option::unwrap),
            );
        }
        let doctype = random.choice(["", "<!doctype html>"]).unwrap();
        let body: String = (0..30).map(|_| random.choice(markup).unwrap()).collect();
        let page = format!("{doctype}<style>{source} {{ background: red }}</style>{body}");
        let document = Document::parse(&page).unwrap();
        let styles = Styles::compute(&document, &Options::default());
        let red = document
            .root()
            .elements()
            .filter(|it| styles.get(*it).background_color.to_rgba8()[3] > 0);
        assert!(red.eq(document.select(&Selector::parse(&source).unwrap())), "{page}");
    }
}
