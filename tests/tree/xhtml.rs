//! The XHTML syntax, in trees and in events.

use nomhtml::dom::{Document, Options, QuirksMode, Syntax, Tag};
use nomhtml::{Event, Events, Modes};

fn parse(xhtml: &str) -> Document {
    let options = Options { syntax: Syntax::Xhtml, repairs: true, ..Options::default() };
    Document::parse_with(xhtml, &options).unwrap()
}

#[test]
fn a_solidus_does_what_the_end_tag_would() {
    let is_void = |name: &str| {
        !Document::parse(&format!("<p><{name}>"))
            .unwrap()
            .to_string()
            .contains(&format!("</{name}>"))
    };
    let names = Tag::ALL.iter().map(|tag| tag.as_str()).chain(["x-y"]);
    for name in names.filter(|&name| {
        !is_void(name) && !["", "html", "head", "body", "plaintext"].contains(&name)
    }) {
        for before in ["", "<head>", "</head>", "<p>a", "<table><tr><td>", "<svg><desc>"] {
            let [short, long] = [format!("<{name} a='1'/>"), format!("<{name} a='1'></{name}>")]
                .map(|element| parse(&format!("{before}{element}\nx<i>y")).to_string());
            assert_eq!(short, long, "{before}<{name}/>");
        }
    }
}

#[test]
fn a_solidus_closes_its_own_element_and_no_other() {
    for (xhtml, body) in [
        ("a<br/>b<plaintext/><i>c", "a<br>b<plaintext></plaintext><i>c</i>"),
        ("<form><form/>a</form>", "<form>a</form>"),
        ("<svg><g><g/>a</g></svg>", "<svg><g><g></g>a</g></svg>"),
        ("a<b><b/>c</b>", "a<b><b></b>c</b>"),
        ("<table><tr/><tr><td/>", "<table><tbody><tr></tr><tr><td></td></tr></tbody></table>"),
    ] {
        assert_eq!(parse(xhtml).body().unwrap().inner_html(), body);
    }
}

#[test]
fn a_cdata_section_is_text() {
    let document = parse("<style>a<![CDATA[ > b]]>{}</style><p><![CDATA[<i>&amp;]]>");
    assert_eq!(document.head().unwrap().text(), "a > b{}");
    assert_eq!(document.body().unwrap().text(), "<i>&amp;");
}

#[test]
fn there_are_no_quirks_and_no_doctype_is_needed() {
    for doctype in ["", "<!DOCTYPE html PUBLIC '-//W3C//DTD XHTML 1.0 Transitional//EN' 'a.dtd'>"] {
        let document = parse(&format!("{doctype}<html><head><title/></head><body/></html>"));
        assert_eq!(document.quirks_mode(), QuirksMode::NoQuirks);
        assert_eq!(document.repairs(), []);
    }
}

#[test]
fn events_agree_in_either_modes() {
    for modes in [Modes::Browser, Modes::ByName] {
        let options = nomhtml::Options { modes, syntax: Syntax::Xhtml, ..Default::default() };
        let events = Events::new("<script/><p><![CDATA[<b>]]><style><i></style>", options);
        let seen = events.map(|event| match event.unwrap() {
            Event::StartTag(tag) => format!("+{}", tag.name),
            Event::Text(text) => text.data.to_string(),
            _ => "-".to_owned(),
        });
        assert_eq!(seen.collect::<Vec<_>>(), ["+script", "+p", "<b>", "+style", "<i>", "-"]);
    }
}

#[test]
fn declarations_in_the_doctype_leave_no_text() {
    let doctype = "<!DOCTYPE html [\n<!ENTITY nbsp '&#160;'>\n<!ENTITY shy '&#173;'>\n]>\n";
    let document = parse(&format!("{doctype}<html><head><title/></head><body>]></body></html>"));
    assert_eq!(document.body().unwrap().inner_html(), "]&gt;");
}
