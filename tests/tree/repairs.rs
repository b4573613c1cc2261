//! Repairs, spans and positions.

use nomhtml::dom::{Document, Options, Tag};
use nomhtml::tokenizer::Locator;
use nomhtml::{ErrorCode, Position};

use crate::{first, parse_in_chunks};

fn parse(html: &str, omitted_tags: bool) -> Document {
    let options =
        Options { repairs: true, spans: true, omitted_tags, errors: true, ..Options::default() };
    let document = Document::parse_with(html, &options).unwrap();
    let chunked = parse_in_chunks(html, 1, &options).unwrap();
    assert_eq!(document.repairs(), chunked.repairs());
    assert_eq!(document.errors(), chunked.errors());
    document
}

/// Each repair with the source that it points at.
fn describe(document: &Document) -> Vec<String> {
    let repairs = document.repairs().iter();
    repairs.map(|it| format!("{it} @{}", &document.source()[it.span.range()])).collect()
}

#[track_caller]
fn check(html: &str, expected: &[&str]) {
    assert_eq!(describe(&parse(&format!("<!doctype html>{html}"), false)), expected);
}

#[test]
fn valid_markup_needs_no_repair() {
    check("<title>a</title><p>b<ul><li>c<li><p>d</ul><table> <tr><td>e<td>f</table>", &[]);
    check("<br/><svg><g/></svg><select><option>a</select></body> </html> ", &[]);
}

#[test]
fn faults_are_reported_where_they_show() {
    check("<div><span></div>", &["<span> is not closed @</div>"]);
    check("<div>", &["<div> is not closed @"]);
    check("<template>", &["<template> is not closed @"]);
    check("<x-y/>", &["the slash does not close <x-y/> @<x-y/>", "<x-y> is not closed @"]);
    check("a</div><td>", &["stray </div> is ignored @</div>", "<td> is ignored here @<td>"]);
    check("a</p>", &["a start tag <p> is missing @</p>"]);
    check("<table><td></table>", &["a start tag <tr> is missing @<td>"]);
    check("<b><p></b>", &["<b> overlaps another element @</b>"]);
    check("<a><a></a>", &["<a> is not closed @<a>"]);
    check("<h1></h2>", &["<h1> is not closed @</h2>"]);
    check("</head><meta>", &["<meta> does not belong here @<meta>"]);
    check("a</body> b", &["content follows the end of the body @b"]);
    check("a<!doctype b>", &["a doctype is ignored here @<!doctype b>"]);
    check("<frameset>a b</frameset>", &["characters are ignored here @a b"]);
    assert_eq!(
        describe(&parse("<!doctype a>", false)),
        ["the doctype is not <!DOCTYPE html> @<!doctype a>"]
    );
    assert_eq!(parse("a", false).repairs()[0].kind.as_str(), "missing-doctype");
}

#[test]
fn a_reopened_element_is_reported_once() {
    let options = Options { repairs: true, ..Options::default() };
    let document = Document::parse_with("<!doctype html><p><b>a<p>b<p>c", &options).unwrap();
    assert_eq!(describe(&document), ["<b> is not closed @<p>"]);
}

#[test]
fn moved_content_names_its_table() {
    let document = parse("<!doctype html><table>\r\n  lost &amp; found<hr></table>", false);
    assert_eq!(
        describe(&document),
        [
            "text is moved out of the table @lost &amp; found",
            "<hr> is moved out of the table @<hr>"
        ]
    );
    let repair = &document.repairs()[0];
    assert_eq!(repair.position, Position { line: 2, column: 3 });
    assert_eq!(repair.node, Some(first(&document, Tag::Table).id()));
}

#[test]
fn omitted_tags_are_reported_on_request() {
    assert_eq!(
        describe(&parse("<!doctype html><html><body><p></html>", true)),
        [
            "<head> is implied @<body>",
            "</head> is implied @<body>",
            "</body> is implied @</html>",
            "</p> is implied @"
        ]
    );
}

#[test]
fn parse_errors_are_kept_on_request() {
    let html = "<a b b>";
    assert_eq!(parse(html, false).errors()[0].code, ErrorCode::DuplicateAttribute);
    let plain = Document::parse(html).unwrap();
    assert!(plain.errors().is_empty() && plain.repairs().is_empty());
    assert_eq!(first(&plain, Tag::A).span(), None);
}

#[test]
fn spans_cover_each_node() {
    let html = "<p>a&lt;</x>b<br><b id=1>c<p>d</b><!--e--></p><template>f</template>";
    let document = parse(html, false);
    let nodes = || document.body().unwrap().descendants();
    let sources: Vec<_> = nodes().map(|node| &html[node.span().unwrap().range()]).collect();
    let expected = [
        "<p>a&lt;</x>b<br><b id=1>c",
        "a&lt;</x>b",
        "<br>",
        "<b id=1>c",
        "c",
        "<p>d</b><!--e--></p>",
        "d</b>",
        "d",
        "<!--e-->",
        "<template>f</template>",
    ];
    assert_eq!(sources, expected);

    let reopened = nodes().nth(6).unwrap().as_element().unwrap();
    assert_eq!(&html[reopened.start_tag_span().unwrap().range()], "<b id=1>");
    assert_eq!(document.body().unwrap().start_tag_span(), None);
    assert_eq!(document.root().span(), None);
}

#[test]
fn positions_equal_a_count_from_the_start() {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String =
        (0..2000).filter_map(|_| random.choice(['a', 'é', '😀', '\r', '\n'])).collect();
    let document = Document::parse(&format!("\u{FEFF}{text}")).unwrap();
    for offset in text.char_indices().map(|(offset, _)| offset).chain([text.len()]) {
        let expected = Locator::default().advance(&text[..offset]);
        assert_eq!(document.position(offset as u64 + 3), expected);
    }
}
