//! Time and memory on hostile markup, and the limits.

use nomhtml::construct::Browser;
use nomhtml::dom::{Document, Options, Tag};
use nomhtml::tokenizer::{Config, Tokenizer};
use nomhtml::{Budget, Limit, LimitError, Limits};

use crate::parse_in_chunks;

/// Each part in turn, `count` times unless it starts with `!`, with `#` numbered.
fn repeat(parts: &[&str], count: usize) -> String {
    let expand = |part: &&str| match part.strip_prefix('!') {
        Some(once) => once.to_owned(),
        None => (0..count).map(|index| part.replace('#', &index.to_string())).collect(),
    };
    parts.iter().map(expand).collect()
}

/// Markup on which the standard's algorithms, as written, take quadratic time.
const HOSTILE: &[&[&str]] = &[
    &["<div>"],
    &["<b>"],
    &["<b a=#>"],
    &["<b a=#>", "<b a=#><b a=#><b a=#>"],
    &["<svg>"],
    &["<table><td>"],
    &["<template>"],
    &["<x-#>", "</y-#>"],
    &["<span>", "</x></p></li></h1></div></b></form></template>"],
    &["!<x><b><h1><li><p><object>", "<span>", "</x></b></h1></li><div></div>"],
    &["!<svg>", "<g>", "</x></g#>"],
    &["!<svg><x><desc><p><svg>", "<g>", "</x>"],
    &["<svg><desc><form><svg></form><desc>", "</x>"],
    &["<div>", "<li></li><dd></dd>"],
    &["<span>", "<table></table><template></template>"],
    &["<span>", "<option><rt><hr><input><button></button><nobr></nobr>"],
    &["<div>", "<body a#><html a#><br a>"],
    &["<i a=#>", "<a>x"],
    &["!<b>", "<div>", "</b>"],
    &["!<b>", "<span><div>", "</b>"],
    &["!<b>", "<div>", "!<i>", "<div>", "</b></i>"],
    &["<b a=#>", "<span>", "!<div>", "<br>", "</b>"],
    &["!<a>", "<i a=#><div>", "<a>"],
    &["<div>", "!<table>", "a<td>b</td>c</x>"],
    &["!<table>", " ", "\0a"],
    &["!<table><td>", "<span>", "</tfoot></th>"],
    &["!<select><selectedcontent></selectedcontent>", "<div>", "<option selected>a"],
];

fn after(html: &str) -> Browser {
    let mut tokenizer = Tokenizer::new(Config::default(), Browser::default());
    tokenizer.feed(html, |_| {}).unwrap();
    tokenizer.into_feedback()
}

#[cfg(feature = "probes")]
#[test]
fn work_is_linear() {
    for parts in HOSTILE {
        let [small, large] = [500, 5000].map(|count| after(&repeat(parts, count)).work());
        assert!(large <= 11 * small, "{parts:?}: {small} steps, then {large}");
    }
}

#[test]
fn nothing_recurses_on_the_depth() {
    let walk_everything = || {
        for parts in HOSTILE {
            let options = Options { repairs: true, spans: true, ..Options::default() };
            let mut document = Document::parse_with(&repeat(parts, 40_000), &options).unwrap();
            let copy = document.deep_copy(document.root().id());
            assert_eq!(document.node(copy).html(), document.to_string(), "{parts:?}");
        }
    };
    // Unoptimised, the tokenizer's inlined frames take over half of this. It is 26 bytes a level.
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    small_stack.spawn(walk_everything).unwrap().join().unwrap();
}

#[test]
fn the_state_without_nodes_does_not_grow_with_the_document() {
    for part in [
        "<x-#></x-#>",
        "<svg><x-#></svg>",
        "<a href=#>a",
        "<b a=#><b a=#><b><b></b></b></b></b>",
        "<table><object></table>",
        "<table> <tr> <td><b a=#></table>",
        "<b><span><span><p></b></p>",
    ] {
        // The debugging output holds all that the builder does.
        let size = |count| format!("{:?}", after(&repeat(&[part], count))).len();
        assert!(size(30_000) < 2 * size(3000), "{part}");
    }
}

#[test]
fn copies_for_selectedcontent_are_charged_by_their_bytes() {
    let parse = |option: &str, copies| {
        let targets = "<selectedcontent></selectedcontent>".repeat(copies);
        Document::parse(&format!("<select><option>{option}</option>{targets}")).map(drop)
    };
    let long = "x".repeat(100_000);
    for option in [&long, &format!("<i a={long}>"), &format!("<!--{long}-->")] {
        assert_eq!(parse(option, 2), Ok(()));
        assert_eq!(parse(option, 100).unwrap_err().limit, Limit::Memory);
    }
}

#[test]
fn reopened_elements_share_their_attributes_and_their_html_is_charged() {
    let page = format!("<p><b a={}><i a>{}", "x".repeat(100_000), "<p>x".repeat(100));
    let document = Document::parse(&page).unwrap();
    let keys = |tag| {
        let elements = document.root().elements().filter(|element| element.is(tag));
        elements.map(|element| element.shared_attributes()).collect::<Vec<_>>()
    };
    let (b, i) = (keys(Tag::B), keys(Tag::I));
    assert!(b[0].is_none() && b[1].is_some() && b[1] == b[100] && b[1] != i[1]);

    let root = document.root();
    assert_eq!(root.html_within(&document.budget()).unwrap(), root.html());
    let small = Budget::new(&Limits { memory_per_byte: 1, ..Limits::default() }, 0);
    assert_eq!(root.inner_html_within(&small).unwrap_err().limit, Limit::Memory);
}

#[test]
fn a_source_that_is_handed_over_is_not_copied() {
    let page = String::from("<p>a</b>b<p>c&amp;d");
    let (address, expected) = (page.as_ptr(), Document::parse(&page).unwrap().to_string());
    let document = Document::parse_owned(page, &Options::default()).unwrap();
    assert_eq!((document.source().as_ptr(), document.to_string()), (address, expected));
}

#[test]
fn the_cap_on_bytes_counts_them_before_decoding() {
    let page = b"<meta charset=latin1>\xE9\xE9\xE9\xE9";
    for (max, is_allowed) in [(25, true), (24, false)] {
        let limits = Limits { total_bytes: Some(max), ..Limits::default() };
        let options = Options { limits, ..Options::default() };
        assert_eq!(
            Document::parse_bytes_with(page, Default::default(), &options).is_ok(),
            is_allowed
        );
        let mut parser = nomhtml::dom::ByteParser::new(Default::default(), &options);
        assert_eq!(parser.feed(page).and_then(|()| parser.finish()).is_ok(), is_allowed);
    }
}

#[test]
fn a_run_of_errors_is_kept_whole() {
    let options = Options { errors: true, ..Options::default() };
    let document =
        Document::parse_with(&("\n".to_owned() + &"\0".repeat(70_000)), &options).unwrap();
    assert!(document.error_offsets().map(|(_, offset)| offset).eq(1..=70_000));
    assert_eq!(document.errors()[69_999].position, nomhtml::Position { line: 2, column: 70_000 });
}

/// The error, which has to be the same however the input is cut.
fn refusal(html: &str, limits: Limits) -> Option<LimitError> {
    let options = Options { limits, ..Options::default() };
    let error = Document::parse_with(html, &options).err();
    for size in [1, 7] {
        assert_eq!(parse_in_chunks(html, size, &options).err(), error);
    }
    error
}

#[test]
fn open_elements_are_limited() {
    let limits = Limits { open_elements: 4, ..Limits::default() };
    let expected = |offset| Some(LimitError { limit: Limit::OpenElements, max: 4, offset });
    assert_eq!(refusal("a<i><i><br></i><i>", limits), None);
    assert_eq!(refusal("a<q><q><q>", limits), expected(7));
    assert_eq!(refusal("<p><b></p><q><q>a", limits), expected(13));
    assert_eq!(refusal("<p><b></p><div><div>a", limits), expected(20));
}

#[test]
fn nodes_are_limited() {
    let limits = Limits { nodes: 6, nodes_per_byte: 0, ..Limits::default() };
    let expected = Some(LimitError { limit: Limit::Nodes, max: 6, offset: 6 });
    assert_eq!(refusal("a<br>b", limits), None);
    assert_eq!(refusal("a<br>b<br>", limits), expected);
}

#[test]
fn nodes_that_multiply_meet_the_limit() {
    let limits = Limits { nodes: 1000, ..Limits::default() };
    let formatting = repeat(&["!<p>", "<b a=#>", "<p>x"], 300);
    let options =
        repeat(&["!<select>", "<selectedcontent></selectedcontent>", "!<option>", "<br>"], 300);
    for html in [&formatting, &options] {
        assert_eq!(refusal(html, limits).unwrap().limit, Limit::Nodes);
    }
    let mut tokenizer = Tokenizer::new(Config::default(), Browser::new(false, limits));
    assert_eq!(tokenizer.feed(&formatting, |_| {}).unwrap_err().limit, Limit::Nodes);
}

#[test]
fn bytes_are_limited_unless_another_limit_comes_first() {
    let limits = Limits { total_bytes: Some(10), open_elements: 3, ..Limits::default() };
    assert_eq!(refusal("ééééé", limits), None);
    assert_eq!(refusal("aééééé", limits).unwrap().limit, Limit::TotalBytes);
    assert_eq!(refusal("<q><q>0123456789", limits).unwrap().limit, Limit::OpenElements);
}

#[test]
fn a_reset_builder_is_as_new() {
    let events = |tokenizer: &mut Tokenizer<Browser>| {
        let mut count = 0;
        tokenizer.feed("<frameset><style><frame><![CDATA[a]]>", |_| count += 1).unwrap();
        count
    };
    for unfinished in ["<svg><x>", "a<template><table> ", "<b><b><b><b><pre>", "<script>"] {
        let mut tokenizer = Tokenizer::new(Config::default(), Browser::default());
        tokenizer.feed(unfinished, |_| {}).unwrap();
        tokenizer.reset();
        assert_eq!(events(&mut tokenizer), 4, "{unfinished}");
    }
}
