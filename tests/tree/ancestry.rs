//! What the builder without nodes tells of the elements around a token.

use nomhtml::Span;
use nomhtml::construct::{Browser, ImpliedKind, Namespace};
use nomhtml::tokenizer::{Config, Tokenizer};

fn after(html: &str) -> Browser {
    let mut tokenizer = Tokenizer::new(Config::default(), Browser::default());
    tokenizer.feed(html, |_| ()).unwrap();
    tokenizer.into_feedback()
}

#[test]
fn the_open_elements_have_names_and_namespaces() {
    for (html, expected) in [
        ("", ""),
        (
            "a<x-y><span></span><svg><x-y><foreignObject><p>",
            "html body x-y svg x-y foreignobject p",
        ),
        ("a<form><div></form><b><i><p></b>", "html body div i p"),
        ("a<ul><li><a href=1><span><li><table><td>", "html body ul li table tbody tr td"),
    ] {
        let browser = after(html);
        let ancestry = browser.ancestry();
        let names: Vec<_> = expected.split_whitespace().collect();
        assert!(ancestry.iter().map(|it| it.name).eq(names.iter().copied()), "{ancestry:?}");
        assert!(ancestry.iter().rev().map(|it| it.name).eq(names.iter().rev().copied()));
        assert_eq!(ancestry.depth(), names.len());
        for name in ["html", "x-y", "span", "svg", "form", "b", "i", "a", "p", "td", ""] {
            assert_eq!(ancestry.contains(name), names.contains(&name), "{name} in {html}");
        }
    }
    assert_eq!(after("<svg><x-y>").ancestry().innermost().unwrap().namespace, Namespace::Svg);
    assert_eq!(after(&"a<div>".repeat(1000)).ancestry().iter().count(), 1002);
}

#[test]
fn each_token_has_what_it_implied() {
    let mut browser = Browser::default();
    browser.keep_implied(true);
    let mut tokenizer = Tokenizer::new(Config::default(), browser);
    let implied = |browser: &Browser, span| {
        let sign = |kind| match kind {
            ImpliedKind::Opened => "+",
            ImpliedKind::Reopened => "*",
            _ => "-",
        };
        let elements = browser.implied_by(span).iter();
        elements.map(|it| format!("{}{}", sign(it.kind), it.name)).collect::<String>()
    };
    let mut start = 0;
    for (token, expected) in [
        ("<p>", "+html+head-head+body"),
        ("<b>", ""),
        ("<x-y>", ""),
        ("<p>", "-x-y-b-p"),
        ("<i>", "*b"),
        ("</b>", "-i"),
        ("</p>", ""),
        ("</p>", "+p"),
    ] {
        tokenizer.feed(token, |_| ()).unwrap();
        let span = Span::new(start, start + token.len() as u64);
        assert_eq!(implied(tokenizer.feedback(), span), expected, "{token} at {start}");
        start = span.end;
    }
    tokenizer.close(|_| ()).unwrap();
    assert_eq!(implied(tokenizer.feedback(), Span::new(start, start)), "-body-html");
}
