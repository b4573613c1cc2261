//! What the input ends in.

use nomhtml::dom::UnclosedKind::{self, Comment, Quote, RawText};
use nomhtml::dom::{Document, Options, Tag};

use crate::parse_in_chunks;

#[test]
fn what_takes_in_the_rest_is_found() {
    for (before, rest, kind) in [
        ("<p a='1'\nb=", "\"2>it's lost</p>", Quote),
        ("a</><p a=\"1\" b=", "'2><a href=\"x\">", Quote),
        ("\u{FEFF}</p a=", "'", Quote),
        ("<table> ", "<td a='1'", UnclosedKind::Tag),
        ("<svg><![CDATA[a]]>", "<?php a", UnclosedKind::Tag),
        ("<!-- a -->", "<!-- b -><p>c</p>", Comment),
        ("<p>", "<script a='1'><!-- </scrip>", RawText(Tag::Script)),
        ("<style></style>", "<title/><p>a", RawText(Tag::Title)),
        ("", "<textarea>a</textarea ", RawText(Tag::Textarea)),
    ] {
        let page = format!("{before}{rest}");
        for size in [1, 100] {
            let unclosed =
                parse_in_chunks(&page, size, &Options::default()).unwrap().unclosed().unwrap();
            assert_eq!((unclosed.kind, &page[unclosed.span.range()]), (kind, rest));
            assert_eq!(unclosed.position.line, page.lines().count() as u64);
        }
    }
}

#[test]
fn other_endings_are_not_reported() {
    for page in [
        "",
        "\u{FEFF}",
        "<div><b>a <",
        "<!---->",
        "<!-->",
        "<!--a--!>",
        "<p></>",
        "<script></script>",
        "<svg><title>a",
        "<svg><![CDATA[<!--<a b=']]>",
        "<svg><![CDATA[",
        "<plaintext><!--",
        "<table> ",
    ] {
        assert_eq!(Document::parse(page).unwrap().unclosed(), None, "{page}");
    }
}
