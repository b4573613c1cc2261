//! The generators' vocabulary. Earlier words in a list are drawn more often.

use std::sync::LazyLock;

/// Every named reference, without its `&`, from html5ever's table and not from ours.
pub fn named_references() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        // The table also holds every prefix of a name, with the value zero.
        let entries = html5ever::data::NAMED_ENTITIES.entries();
        let mut names = Vec::from_iter(entries.filter(|it| it.1.0 != 0).map(|it| *it.0));
        names.sort_unstable();
        names
    });
    &NAMES
}

/// The characters that some state of the tokenizer tells from others.
#[rustfmt::skip]
pub const CHARACTERS: &[&str] = &[
    "a", " ", "<", ">", "&", "\r", "\n", "\0", "-", "\"", "'", "=", "/", "\r\n",
    "!", "?", "]", "[", ";", "#", "`", "\t", "\x0C", "_", ":", "A", "Z", "z", "x", "0", "9", "@", "{",
    "é", "€", "😀", "\u{feff}", "\u{fffd}", "\x01", "\x0B", "\x1F", "\x7F", "\u{80}", "\u{9f}", "\u{a0}",
    "\u{fdcf}", "\u{fdd0}", "\u{fdef}", "\u{fdf0}", "\u{fffe}", "\u{ffff}", "\u{1fffe}", "\u{10ffff}",
    // These two turn into ASCII letters if case is folded by Unicode's rules.
    "\u{212a}", "\u{17f}",
];

/// Pieces of syntax, whole and broken.
#[rustfmt::skip]
pub const FRAGMENTS: &[&str] = &[
    "<a ", ">", "</", "<!--", "-->", "--!>", "<script>", "</script>", "<script", "</script", "&amp;",
    "&amp", "&#", "<?", "]]>", "<![CDATA[", " b=", "=\"", "='", "/>", "</>", "\r\n", "<!", "--", "</a>",
    "<!DOCTYPE", "<!doctype html", " PUBLIC", " system", " \"a\"", " 'b'", "?>", "<?go ", "<?xml",
    "-stylesheet", "<!-", "--!", "]]", "<![cdata[", "<svg>", "<math>", "<title>", "</title>", "</title",
    "<textarea>", "</textarea>", "<style>", "</style>", "</STYLE ", "</xmp/", "<xmp>", "<plaintext>",
    "<noscript>", "</noscript>", "</scrip", "</scripts", "<SCRIPT/", "&#x", "&#X1", "&#65", "&not",
    "&notin", "&lt", "&copy=", "&nGt;", "&#13;", "&#0;", "&#x80;", "<p>", "<B", "text",
];

/// The commonest attributes on real pages.
#[rustfmt::skip]
pub const COMMON_ATTRIBUTES: &[&str] = &[
    "class", "href", "id", "title", "style", "type", "src", "rel", "content", "name", "alt", "target",
    "value", "data-reactid", "role", "width",
];

#[rustfmt::skip]
pub const SPACES: &[&str] = &[" ", " ", "\n", "\r\n", "\t", "\r", "\x0C", "  ", " \r\n\t"];

/// Among them, names on both sides of eight and sixteen bytes that share their start.
#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "a", "b", "p", "id", "div", "href", "A", "class", "br", "h1", "x-y", "a:b", "aZ",
    "abcdefg", "abcdefgh", "abcdefgH", "abcdefghi", "abcdefghj", "abcdefghijklmno", "abcdefghijklmnop",
    "abcdefghijklmnopq", "abcdefghijklmnopR", "abcdefgé", "textarea1", "plaintex", "plaintexts",
    "noscripts", "noframe", "scrip", "scripts", "titl", "styles", "a\0", "a\u{fffd}", "aÉ", "a@[`{",
];

/// The elements whose content is not markup.
#[rustfmt::skip]
pub const RAW_ELEMENTS: &[&str] = &[
    "script", "title", "style", "textarea", "script", "xmp", "iframe", "noembed", "noframes",
    "noscript", "plaintext",
];

#[rustfmt::skip]
pub const LAST_START_TAGS: &[&str] = &[
    "script", "title", "a", "style", "xmp", "textarea", "SCRIPT", "h1", "abcdefghijklmnopq", "",
];

/// What can follow `&` besides a name from the table.
#[rustfmt::skip]
pub const REFERENCES: &[&str] = &[
    "amp;", "lt;", "gt;", "quot;", "nbsp;", "amp", "lt", "not", "notin;", "noti", "copy", "AMP", "Amp;",
    "gt", "quot", "nbsp", "apos;", "apos", "ampx;", "x;", "1;", ";", "", "#", "#x", "#;", "#xg", "#X;",
    "acE;", "fjlig;", "NewLine;", "CounterClockwiseContourIntegral;", "CounterClockwiseContourIntegrals;",
];

/// The values at which numeric references change their meaning.
#[rustfmt::skip]
pub const CODE_POINTS: &[u64] = &[
    0, 9, 0x0A, 0x0C, 0x0D, 0x1F, 0x20, 0x26, 0x3C, 0x7E, 0x7F, 0x80, 0x9F, 0xA0, 0x7FF, 0xD7FF, 0xD800,
    0xDFFF, 0xFDCF, 0xFDD0, 0xFDEF, 0xFEFF, 0xFFFD, 0xFFFE, 0xFFFF, 0x1FFFE, 0x10FFFF, 0xFFFF_FFFF,
    0x1_0000_0041, u64::MAX - 1,
];

#[rustfmt::skip]
pub const TARGETS: &[&str] = &[
    "go", "xml", "php", "_a-1", "XmL", "xml-stylesheet", "XML-StyleSheet", "xmlns", "xml-", "xm", "9", "-",
    "a.b", "a:b", "é", "",
];

/// Elements in which a fragment is parsed.
#[rustfmt::skip]
pub const CONTEXTS: &[&str] = &[
    "div", "table", "tr", "td", "template", "select", "svg svg", "svg desc", "math mi", "tbody", "html",
    "head", "body", "caption", "colgroup", "frameset", "form", "option", "title", "textarea", "style",
    "script", "noscript", "plaintext", "svg foreignObject", "math math", "math annotation-xml", "p", "a",
];
