//! What selectors match, and how they are refused.

use nomhtml::dom::Document;
use nomhtml::select::{Selector, SelectorErrorKind};

/// The ids of the matches.
#[track_caller]
fn ids(html: &str, selector: &str) -> String {
    let (document, selector) = (Document::parse(html).unwrap(), Selector::parse(selector).unwrap());
    document.select(&selector).filter_map(|element| element.attribute("id")).collect()
}

#[test]
fn structure() {
    let page = "<!doctype html><div id=a lang=en-GB><p id=b class='x y'>t<i id=c></i></p><!-- -->
        <p id=d title='One two'></p><ul id=e><li id=f><li id=g class=x><li id=h class=x></ul></div>
        <template><p id=z></template>";
    for (selector, expected) in [
        ("P", "bd"),
        ("li, p, .x", "bdfgh"),
        ("div i", "c"),
        ("div > i", ""),
        ("p + p", "d"),
        ("#b ~ *", "de"),
        (".x.y", "b"),
        (".X", ""),
        ("[title~=two]", "d"),
        ("[title^=one]", ""),
        ("[TITLE^=one i]", "d"),
        ("[title$=o][title*=' ']", "d"),
        ("[lang|=EN]", "a"),
        ("li:nth-child(odd)", "fh"),
        ("li:nth-last-child(-n+2)", "gh"),
        (":nth-child(2 of .x)", "h"),
        ("div > :last-of-type", "de"),
        ("div :only-child", "c"),
        ("div > :only-of-type", "e"),
        ("p:empty", "d"),
        ("li:not(.x)", "f"),
        (":is(ul, p) > :where(i, .x)", "cgh"),
        ("div :has(i)", "b"),
        (":has(> p > i)", "a"),
        (":has(+ .x)", "fg"),
        (":has(~ ul .x)", "bd"),
        ("p:has(div i)", ""),
        ("i:lang(en)", "c"),
        ("i:lang(e)", ""),
        ("p:hover", ""),
    ] {
        assert_eq!(ids(page, selector), expected, "{selector}");
    }
}

#[test]
fn forms() {
    let page =
        "<select><option id=a disabled><optgroup><option id=b></optgroup><option id=c></select>
        <select><option id=d selected><option id=e selected></select>
        <select multiple><option id=f selected><option id=g selected><option id=h></select>
        <input id=i type=RADIO checked><input id=j checked required>
        <fieldset disabled><legend><input id=k></legend><p><input id=l></fieldset>";
    assert_eq!(ids(page, ":checked"), "befgi");
    assert_eq!(ids(page, ":disabled"), "al");
    assert_eq!(ids(page, ":required"), "j");
    assert_eq!(ids(page, ":read-write"), "jk");
}

#[test]
fn quirks_mode_ignores_the_case_of_ids_and_classes() {
    assert_eq!(ids("<p id=a class=b>", "#A.B"), "a");
    assert_eq!(ids("<!doctype html><p id=a class=b>", "#A, .B"), "");
}

#[test]
fn foreign_elements() {
    let page = "<svg id=a viewBox=x><clipPath id=b /><a id=c xlink:href=x /></svg><a id=d href=x>";
    assert_eq!(ids(page, "[viewbox], clipPath"), "ab");
    assert_eq!(ids(page, "[href]"), "d");
    assert_eq!(ids(page, "[*|href]"), "cd");
}

#[test]
fn scope_and_single_elements() {
    let document = Document::parse("<div><ul><li>a<ul><li>b</ul></ul></div>").unwrap();
    let selector = |source| Selector::parse(source).unwrap();
    let list = selector("ul").first(document.root()).unwrap();
    assert_eq!(list.select(&selector(":scope > li")).count(), 1);
    assert_eq!(list.select(&selector("div li")).count(), 2);
    assert_eq!(list.select(&selector(":scope")).count(), 0);
    assert_eq!(selector(":scope").first(document.root()), document.root_element());
    assert!(selector("div > :scope").matches(list));
    assert_eq!(selector("div").closest(list), list.parent_element());
    assert_eq!(selector("li").closest(list), None);
}

#[test]
fn edits_are_seen_by_later_queries() {
    let mut document = Document::parse("<p class=a>").unwrap();
    let selector = Selector::parse(".new").unwrap();
    assert_eq!(document.select(&selector).count(), 0);
    let body = document.body().unwrap();
    let (body, paragraph) = (body.id(), body.first_child().unwrap().id());
    document.set_attribute(paragraph, "class", "new").unwrap();
    let copy = document.deep_copy(paragraph);
    document.append(body, copy).unwrap();
    assert_eq!(document.select(&selector).count(), 2);

    let with_class = Selector::parse("p[class]").unwrap();
    assert_eq!(document.select(&with_class).count(), 2);
    document.remove_attribute(paragraph, "class");
    assert_eq!(document.select(&with_class).count(), 1);
    document.remove(copy);
    assert_eq!(document.select(&with_class).count(), 0);
}

#[test]
fn errors_point_at_the_place() {
    use SelectorErrorKind::*;
    for (source, kind, span) in [
        ("", Unfinished, 0..0),
        ("a >", Unfinished, 3..3),
        ("a,", Unfinished, 2..2),
        ("a[", Unfinished, 2..2),
        ("p:nth-child(", Unfinished, 12..12),
        ("a > > b", Unexpected, 4..5),
        ("a, , b", Unexpected, 3..4),
        ("é[x=1]", Unexpected, 5..6),
        ("p:nth-child(x) a", Unexpected, 12..13),
        ("a:not()", Unexpected, 6..7),
        ("//div", Unexpected, 0..1),
        ("a:bogus b", UnknownPseudo, 1..7),
        (":is(a, :bogus)", UnknownPseudo, 7..13),
        ("td:contains(x)", UnquotedText, 2..12),
        ("td:contains()", UnquotedText, 2..12),
        ("td:contains('x') > > a", Unexpected, 19..20),
        ("td:first", UnknownPseudo, 2..8),
        ("a::text", UnknownPseudo, 1..7),
        ("a::before", Unsupported, 1..9),
        ("a:before", Unsupported, 1..8),
        ("input:invalid", Unsupported, 5..13),
        ("svg|a", NamespacePrefix, 3..4),
    ] {
        let error = Selector::parse(source).unwrap_err();
        assert_eq!((error.kind(), error.span()), (kind, span), "{source}");
    }
}

#[test]
fn a_selector_that_nests_too_deeply_is_refused() {
    for source in [":not(".repeat(100_000), ":is(".repeat(100_000), "a ".repeat(20_000)] {
        assert_eq!(Selector::parse(&source).unwrap_err().kind(), SelectorErrorKind::TooDeep);
    }
    let longest = "div ".repeat(257);
    assert_eq!(ids(&("<div>".repeat(256) + "<div id=a>"), &longest), "a");
}

#[test]
fn a_deep_document() {
    let depth = 500_000;
    let document = Document::parse(&("<div>".repeat(depth) + "<p>")).unwrap();
    for (source, count) in
        [("body div", depth), ("x div", 0), ("div:has(p)", depth), (":has(x)", 0)]
    {
        assert_eq!(document.select(&Selector::parse(source).unwrap()).count(), count, "{source}");
    }
}
