//! `faithful_html` is read back as it was.

use nomhtml::dom::{Document, Options, Syntax};

fn read_back(document: &Document) -> Document {
    Document::parse(&document.root().faithful_html().to_string()).unwrap()
}

#[test]
fn the_tree_and_the_mode_survive() {
    for page in [
        "<!DOCTYPE HTML PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN'>",
        "<!DOCTYPE HTML PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN' 'loose.dtd'>",
        "<!doctype html system 'a\"b'>",
        "<!doctype html public \"a'b\" 'c>",
        "<!doctype html public 'a' b>",
        "<!doctype html5>",
        "<!doctype html junk>",
        "<!doctype>",
        "<pre>\n\na</pre><textarea>\n\n</textarea><listing>&#10;&#10;</listing><pre>\nb</pre>",
        "<p a='&#13;'>a&#13;&#10;a longer text&#13;</p><title>&#13;</title>",
        "<meta charset=UTF-8><meta http-equiv=refresh content='1;url=?charset=gbk'>",
        "<b><plaintext>a</b>",
    ] {
        let document = Document::parse(&format!("{page}<p><table>")).unwrap();
        let again = read_back(&document);
        assert_eq!(again.root().dump(), document.root().dump(), "{page}");
        assert_eq!(again.quirks_mode(), document.quirks_mode(), "{page}");
    }
}

#[test]
fn escapes_are_found_at_any_place_in_strings_of_any_length() {
    for length in (0..70).chain([16_383, 16_384, 40_000]) {
        for special in ["", "&amp;", "&lt;", "&gt;", "&nbsp;", "&#13;", "§"] {
            let text = format!("{}{special}é", "x".repeat(length));
            let page = format!("<p a=\"{text}&quot;\" b=\"{text}\">{text}</p>{text}");
            let fragment = Document::parse_fragment(&page, "div").unwrap();
            assert_eq!(fragment.root().faithful_html().to_string(), page);
            assert_eq!(fragment.root().html(), page.replace("&#13;", "\r"));
        }
    }
}

#[test]
fn xhtml_keeps_its_mode() {
    for page in ["<p/>", "<!DOCTYPE html PUBLIC '-//W3C//DTD XHTML 1.0 Transitional//EN'><p/>"] {
        let options = Options { syntax: Syntax::Xhtml, ..Options::default() };
        let document = Document::parse_with(page, &options).unwrap();
        assert_eq!(read_back(&document).quirks_mode(), document.quirks_mode(), "{page}");
    }
}

#[test]
fn no_other_encoding_is_declared() {
    for declaration in [
        "<meta charset=windows-1251>",
        "<META HTTP-EQUIV=Content-Type CONTENT='text/html; Charset = \"cp1251\"'>",
        "<?xml version='1.0' encoding='windows-1251'?>",
        "<meta charset=cp1251><template><meta charset=gbk></template>",
    ] {
        let document =
            Document::parse_bytes(&[declaration.as_bytes(), b"\xC4\xE0"].concat()).unwrap();
        let saved = document.root().faithful_html().to_string();
        assert_eq!(Document::parse_bytes(saved.as_bytes()).unwrap().root().text(), "Да", "{saved}");
    }
}
