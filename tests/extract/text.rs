use nomhtml::extract::{self, ElementSet, Loss, View};
use nomhtml::select::Selector;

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
    ("<svg>x<desc>x</desc><text>a<tspan>b</tspan></text><a>x<text>c", "ab\nc"),
    ("<svg><defs><text>x</defs><switch><text systemLanguage=xx>x</text><text>a</text><text>x", "a"),
    ("a<p style='display:none;display:block block'>x", "a"),
    // Numbers that are shown apart.
    (
        "7<sup>3</sup> 7<sup>−3</sup> cm<sup>3</sup> 2<sup>nd</sup> 7<sup>[3]</sup>",
        "7^3 7^−3 cm3 2nd 7[3]",
    ),
    ("7<sup>1</sup><sup>2</sup>5 <sup>1</sup>5 7<sup></sup>5 7<b>5</b>", "7^12 5 1 5 75 75"),
    ("101<sub>2</sub> H<sub>2</sub>O 3<sup>1</sup>/<sub>4</sub>", "101_2 H2O 3 1/4"),
    (
        "8<i style=vertical-align:super>2</i> <i style='text-decoration:red line-through'>8</i>6",
        "8^2 8 6",
    ),
    (
        "<s>$8</s>$6, <del>8 €</del>6 €, $<s>8</s>. 6<s>8</s> c<s>a</s>t",
        "$8 $6, 8 € 6 €, $8. 6 8 cat",
    ),
    ("8<span style='position:relative;top:-2.5pt;vertical-align:baseline'>2</span>5", "8^2 5"),
    ("8<i style='position:relative;top:-1px'>2</i><i style='top:-4px'>5</i>", "825"),
    ("<button>1</button><button>2</button>", "1 2"),
    ("a <math><mn>3</mn><mfrac><mn> 1 </mn><mn>4</mn></mfrac></math> b", "a 3 1/4 b"),
    ("<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msup><mi>x</mi><mn>2", "(a+1)/x^2"),
    ("<math><semantics><msqrt><mn>2</mn></msqrt><annotation>x", "√(2)"),
    ("<ruby>山<rp>(</rp><rt> やま </rt><rp>)</rp>川<rt></rt></ruby>", "山(やま)川"),
    // Lists.
    ("<ol start=-1><li>a<li hidden>x<li><p>b<li value=7>c<li><li>d", "-1. a\n\n0. b\n\n7. c\n9. d"),
    ("<ol reversed type=I><li>a<li><ol type=a start=27><li>b</ol><li>c", "III. a\nII. aa. b\nI. c"),
    ("<ol><li>a<ul><li>b</ul><li style=display:block>c<li>d", "1. a\nb\nc\n2. d"),
    ("<ol style=list-style:none><li>a</ol><ul style=list-style-type:lower-roman><li>b", "a\ni. b"),
    // Rows and frames.
    ("<table><tr><td><td><p>a<p>b<td>c<br>d<td><tr><td><tr><td><p>e<td>f", "\ta b\tc d\t\ne\tf"),
    ("<table><tr><th>a<th>b<tr><td><ul><li>c<li>d</ul><td><pre>e\nf</pre>", "a\tb\nc d\te f"),
    ("<table><td>a<td><h1>b</h1>c<td>d</table>e", "a\n\nb\n\nc\nd\ne"),
    ("<table><td><p>a<p>b</table>", "a\n\nb"),
    ("<table><td>a<td><table><td>b<td>c</table><td>d", "a\nb\tc\nd"),
    ("<div style=display:table-cell>a</div><div style=display:table-cell>b</div>", "a\tb"),
    // Controls.
    ("a<select>x<option disabled>x<option>b<option>x</select>c<input value=x>", "a b c"),
    ("<select><option selected>x<option selected hidden label=a>x</select>", "a"),
    ("<select multiple><option selected>a<option>x<optgroup><option selected>b", "a, b"),
    // Shadow roots.
    (
        "<x-y>b<i slot=n>a</i><i slot=no>x</i><template shadowrootmode=open><style>x</style>\
         <p><slot name=n>x</slot></p><slot></slot><slot name=n>d</slot></template>c",
        "a\n\nbcd",
    ),
    (
        "<div><template shadowrootmode=closed><x-y><template shadowrootmode=open>a<slot></slot>c\
         </template><slot></slot></x-y></template>b</div><ul><template shadowrootmode=open>x",
        "abc",
    ),
];

#[test]
fn text_is_what_a_reader_sees() {
    for &(html, expected) in CASES {
        let text = extract::text(parse(html).root(), View::default());
        assert_eq!(text, expected, "{html}");
    }
}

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

#[test]
fn written_text_is_the_same_however_long() {
    let long = format!("<p>{}<pre>{}", "é  7<sup>2</sup>\n".repeat(20_000), " é\n".repeat(50_000));
    for html in CASES.iter().map(|case| case.0).chain([&*long]) {
        let (document, mut written) = (parse(html), Vec::new());
        extract::write_text(document.root(), View::default(), &mut written).unwrap();
        let text = extract::text(document.root(), View::default());
        assert!(written == (text + "\n").as_bytes(), "{html:.80}");
    }
}

#[test]
fn an_element_asked_for_counts_as_shown() {
    for (html, expected) in [
        ("<p id=a hidden>a</p>x", "a"),
        ("<textarea id=a>a</textarea>", "a"),
        ("<select id=a><option>x<option selected>a</select>", "a"),
        ("<pre><code id=a>a\n  b</code>", "a\n  b"),
        ("<table><tr id=a><td><p>a<td><p>b<tr><td>x", "a\tb"),
    ] {
        let document = parse(html);
        let root = Selector::parse("#a").unwrap().first(document.root()).unwrap();
        assert_eq!(extract::text(root.node(), View::default()), expected, "{html}");
    }
}

#[test]
fn a_view_keeps_and_removes_elements() {
    let document = parse("x<b>a<b>b</b><i>x</i></b><b hidden>x</b><i><b>x</b></i><b>c</b>");
    let set =
        |selector| ElementSet::from_iter(document.select(&Selector::parse(selector).unwrap()));
    let (kept, removed) = (set("b"), set("i"));
    let view = View::default().only(&kept).without(&removed);
    assert_eq!(extract::text(document.root(), view), "ab\nc");
}

#[test]
fn a_cell_gives_its_controls_or_else_its_images() {
    for (cell, expected) in [
        ("<input value=' 3 '><input type=HIDDEN value=x><input type=password value=x>", "3"),
        ("<input type=radio checked>a<input type=checkbox>b", "[x] a [ ] b"),
        ("<textarea>a\nb</textarea><input value=x hidden>", "a\nb"),
        ("&nbsp;<a><img alt=a></a><img alt=x hidden><input type=image alt=b>", "a b"),
        ("<img alt=x>a", "a"),
        ("<img alt=x><table></table>", ""),
        ("<ol><li>a<li>b</ol>", "1. a\n2. b"),
    ] {
        let document = parse(&format!("<table><td>{cell}<td>"));
        let tables = extract::tables(&document, &Default::default()).unwrap();
        let row: Vec<_> = tables.all().next().unwrap().rows().flatten().collect();
        assert_eq!(row, [expected, ""], "{cell}");
    }
}

#[test]
fn lost_content_is_reported_with_its_line() {
    let article = "Some words that only a script would show. ".repeat(3);
    for (html, expected) in [
        (&*format!("a\n<p hidden>{article}"), Some("line 2: the page hides 99%")),
        (&format!("a\n\n<p style=visibility:hidden>{article}"), Some("line 3: the page hides")),
        (&format!("{article}<p hidden>{article}"), None),
        (&format!("a<p hidden><script>{article}</script>"), None),
        ("\n<FRAMESET><FRAME SRC=a.htm><FRAME SRC=b.htm>", Some("line 2: this is a frameset")),
        ("a\n<p class='b>c</p>", Some("line 2: a quote")),
        ("a\n<!-- b <p>c", Some("line 2: a comment")),
        ("\n<title>a</head><p>b", Some("line 2: <title>")),
        ("a<p class='cut sho", None),
        ("a<script>if (b < c) cut", None),
    ] {
        let document = parse(html);
        let hidden = extract::write_text(document.root(), View::default(), &mut Vec::new());
        let losses = [extract::losses(&document), Vec::from_iter(hidden.unwrap())].concat();
        let messages: Vec<_> = losses.iter().map(Loss::to_string).collect();
        assert_eq!(messages.len(), usize::from(expected.is_some()), "{html}");
        assert!(
            messages.iter().zip(expected).all(|(it, start)| it.starts_with(start)),
            "{messages:?}"
        );
    }
}
