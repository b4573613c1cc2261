//! `<template for>`. The expected trees are those of Chromium 156.

use nomhtml::dom::{Document, Options};
use nomhtml::{Limit, Limits};

use crate::parse_in_chunks;

/// Spells out `{marker}`, `{start}`, `{for}` and `{/}`.
fn spell(page: &str) -> String {
    (page.replace("{marker}", "<?marker name=\"a\"?>").replace("{start}", "<?start name=\"a\"?>"))
        .replace("{for}", "<template for=\"a\">")
        .replace("{/}", "</template>")
}

#[track_caller]
fn check(page: &str, body: &str) {
    let page = spell(&format!("<body>{page}"));
    for spans in [false, true] {
        let document = parse_in_chunks(&page, 3, &Options { spans, ..Options::default() }).unwrap();
        assert_eq!(document.body().unwrap().inner_html(), spell(body), "{page}");
    }
}

#[test]
fn contents_replace_a_marker_or_a_range() {
    check("<p>1{marker}2</p>{for}<i>x</i>{/}3", "<p>1<i>x</i>2</p>3");
    check("<p>1{start}old<?end>2</p>{for}x", "<p>1x2</p>");
    check("<p>1{start}old<b><?end></b>old</p>{for}x{/}", "<p>1x</p>");
    check("<p>{start}<?start>old<?end>old<?end>2</p>{for}{/}", "<p>2</p>");
    check("1{start}old{for}x{/}2", "1x2");
    check(
        "<table><tbody>{marker}</table>{for}<tr><td>1{/}",
        "<table><tbody><tr><td>1</td></tr></tbody></table>",
    );
}

#[test]
fn text_joins_only_the_text_just_before_it() {
    let texts = |page| {
        let document = Document::parse(&spell(page)).unwrap();
        document.root().texts().collect::<Vec<_>>().join("|")
    };
    assert_eq!(texts("<p>1{marker}2</p>{for}x{/}"), "1x|2");
    assert_eq!(texts("<p>1{start}<?end>2</p>{for}x{/}"), "1|x|2");
}

#[test]
fn the_first_marker_below_the_parent_counts() {
    check("<p>{marker}</p><p>{marker}</p>{for}1{/}{for}2{/}{for}3{/}", "<p>1</p><p>2</p>{for}3{/}");
    check(
        "<table><td>{marker}</td><b>{marker}</b></table>{for}x{/}",
        "<b>x</b><table><tbody><tr><td>{marker}</td></tr></tbody></table>",
    );
    check("<p>{marker}</p><div>{for}x{/}", "<p>{marker}</p><div>{for}x{/}</div>");
    check("<template>{marker}{/}{for}x{/}", "<template>{marker}{/}{for}x{/}");
    let document = Document::parse(&spell("<head>{marker}<body>{for}<title>x</title>")).unwrap();
    assert_eq!(document.head().unwrap().inner_html(), "<title>x</title>");
    let fragment = Document::parse_fragment(&spell("{start}old{for}x{/}y"), "div").unwrap();
    assert_eq!(fragment.to_string(), "xy");
}

#[test]
fn patches_follow_and_hold_one_another() {
    check("{marker}{for}1{marker}3{/}{for}2{/}", "123");
    check("<p><?marker name='b'>{marker}</p>{for}2<template for=b>1{/}3{/}", "<p>123</p>");
    check("<p>{start}old<?end>2</p>{for}old{for}1{/}3{/}", "<p>123</p>");
}

#[test]
fn a_marker_s_name_is_read_as_in_xml() {
    let is_patched = |data: &str| {
        let page = spell(&format!("<body><?marker {data}>{{for}}x"));
        Document::parse(&page).unwrap().root().text() == "x"
    };
    for data in ["name='a'", "name = \"a\" ", "x='&amp;' name='&#97;'", "name='&#x61;'"] {
        assert!(is_patched(data), "{data}");
    }
    for data in [
        "name=a",
        "NAME='a'",
        "name='A'",
        "name='a' x",
        "x=''name='a'",
        "name='a' name='a'",
        "name='a' x='&nbsp;'",
    ] {
        assert!(!is_patched(data), "{data}");
    }
}

#[test]
fn searching_is_charged() {
    let limits = Limits { work_per_byte: 1, ..Limits::default() };
    let parse = |page: &str| Document::parse_with(page, &Options { limits, ..Options::default() });
    let distinct =
        |part: &str| (0..2000).map(|n| part.replace('#', &n.to_string())).collect::<String>();
    assert!(
        parse(&(distinct("<p><?marker name='#'></p>") + &distinct("<template for=#></template>")))
            .is_ok()
    );
    let same = spell(&(distinct("<p>{marker}</p>") + &distinct("{for}{/}")));
    assert_eq!(parse(&same).unwrap_err().limit, Limit::Work);
}

#[test]
fn forms_nest_in_a_fragment_of_a_template() {
    let fragment = Document::parse_fragment("<form><form><div>a</form>b", "template").unwrap();
    assert_eq!(fragment.to_string(), "<form><form><div>a</div></form>b</form>");
}
