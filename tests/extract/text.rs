use nomhtml::extract::{self, View};

use super::parse;

/// Each page, with its text.
const CASES: &[(&str, &str)] = &[
    ("<h1>a</h1><p>b<br>c</p><div>d</div><div>e</div>", "a\n\nb\nc\n\nd\ne"),
    (" a \t <b> b</b>c\n<br> d \x0b ", "a bc\nd \x0b"),
    ("a<br><br>b<div><br></div>", "a\n\nb"),
    ("<table><tr><td>a<td><td>b<tr><td>c</table>", "a\t\tb\nc"),
    ("a<pre>\n  b  c\n\n\t<i>d</i>\n</pre>e", "a\n\n  b  c\n\n\td\n\ne"),
    ("<p style='white-space:pre-line'>a  b \n c", "a b\nc"),
    ("a<i hidden=false>x</i><i style='DISPLAY:none'>x</i><i aria-hidden>b", "ab"),
    ("<p hidden style=display:block>a<p hidden=until-found style=display:block>x", "a"),
    ("a<i style=display:block>b</i><div style=display:inline>c</div>d", "a\nb\ncd"),
    ("<div style=display:flex><i>a</i><i>b</i></div>c<i style=float:left>d", "a\nb\nc\nd"),
    ("a<i style=visibility:hidden>x<b style=visibility:visible>b", "ab"),
    ("<head><noscript><p>x</noscript></head><noscript><p>x</noscript>a", "a"),
    ("a<video>x</video><canvas>x</canvas><textarea>x</textarea><title>x</title>", "a"),
    ("<dialog>x</dialog><dialog open>a</dialog><p popover>x", "a"),
    ("<details>x<summary>a</summary><p>x</details><details open>b", "a\nb"),
    ("a<select>x<option>b<option>c</select><ruby>d<rp>x</rp><rt>e", "a\nb\nc\nde"),
    ("<svg>x<desc>x</desc><text>a<tspan>b</tspan></text><a>x<text>c", "ab\nc"),
    ("<math><semantics><mrow><mn>1</mn><mn>2</mn></mrow><annotation>x", "1\n2"),
];

#[test]
fn text_is_what_a_reader_sees() {
    for &(html, expected) in CASES {
        let text = extract::text(parse(html).root(), View::default());
        assert_eq!(text, expected, "{html}");
    }
}

#[cfg(feature = "style")]
#[test]
fn the_cascade_agrees_where_there_is_no_style_sheet() {
    for &(html, expected) in CASES {
        let document = parse(html);
        let styles = nomhtml::style::Styles::compute(&document, &Default::default());
        let text = extract::text(document.root(), View::default().with_styles(&styles));
        assert_eq!(text, expected, "{html}");
    }
}

#[test]
fn hidden_text_can_be_kept_but_scripts_cannot() {
    let document = parse("<p hidden>a<script>x</script><dialog>x</dialog><details>b");
    let text = extract::text(document.root(), View::default().keep_hidden(true));
    assert_eq!(text, "a\n\nb");
}

#[test]
fn depth_does_not_overflow_the_stack() {
    let document = parse(&"<div>a".repeat(200_000));
    assert_eq!(extract::text(document.root(), View::default()).len(), 399_999);
}

/// Read anew for each copy, this style would take minutes.
#[test]
fn a_long_style_applies_to_each_copy_of_its_element() {
    let style = "a:b;".repeat(100_000);
    let copies = "<p>x</p>".repeat(20_000);
    let document = parse(&format!("<p><b style={style}display:none></p>{copies}</b><b id=b>a"));
    assert_eq!(extract::text(document.root(), View::default()), "a");
}
