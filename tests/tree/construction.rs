//! One case for each kind of rule. The expected trees are those of Chromium 156.

use nomhtml::dom::{Context, Document, Options, QuirksMode, Tag};

use crate::{first, parse_in_chunks};

/// The HTML of the tree, which has to be the same for whole and for chunked input.
fn tree(html: &str, options: &Options) -> String {
    let whole = Document::parse_with(html, options).unwrap();
    let chunked = parse_in_chunks(html, 1, options).unwrap();
    assert_eq!(whole.root().dump(), chunked.root().dump(), "{html:?}");
    whole.to_string()
}

/// Where `expected` leaves them out, the tree has a plain `html`, `head` and `body`.
#[track_caller]
fn check(html: &str, expected: &str) {
    let tree = tree(html, &Options::default());
    let body = tree.strip_prefix("<html><head></head><body>");
    let body = body.and_then(|body| body.strip_suffix("</body></html>"));
    assert_eq!(body.unwrap_or(&tree), expected);
}

#[track_caller]
fn check_inside(context: &str, html: &str, expected: &str) {
    let options = Options { context: Some(context.into()), ..Options::default() };
    assert_eq!(tree(html, &options), expected);
}

#[test]
fn implied_tags() {
    check("<p>a<p>b<div>c", "<p>a</p><p>b</p><div>c</div>");
    check(
        "<ul><li>a<div><li>b<ul><li>c</ul><li>d",
        "<ul><li>a<div></div></li><li>b<ul><li>c</li></ul></li><li>d</li></ul>",
    );
    check("<dl><dt>a<dd>b<dt>c", "<dl><dt>a</dt><dd>b</dd><dt>c</dt></dl>");
    check("<h1>a<h2>b</h1>c", "<h1>a</h1><h2>b</h2>c");
    check("<ruby>a<rb>b<rtc><rt>c<rp>d", "<ruby>a<rb>b</rb><rtc><rt>c</rt><rp>d</rp></rtc></ruby>");
    check("<body></p></br><image src=x>", r#"<p></p><br><img src="x">"#);
    check("<button>a<button>b", "<button>a</button><button>b</button>");
    check("<span><div></span>a", "<span><div>a</div></span>");
    check("<x-a><x-b></x-a>a", "<x-a><x-b></x-b></x-a>a");
    check("<form><div><form>a</form>b</div>c", "<form><div>ab</div></form>c");
    check("<pre>\n\na</pre><textarea>\nb</textarea>", "<pre>\na</pre><textarea>b</textarea>");
    check("<p><table>", "<p><table></table></p>");
    check(
        "<!doctype html><p><table>",
        "<!DOCTYPE html><html><head></head><body><p></p><table></table></body></html>",
    );
}

#[test]
fn selectedcontent_follows_the_order_of_parsing() {
    let texts = |html, context: Option<&str>| {
        let options = Options { context: context.map(Context::from), ..Options::default() };
        let document = Document::parse_with(html, &options).unwrap();
        first(&document, Tag::Selectedcontent).texts().collect::<Vec<_>>().join("|")
    };
    let after = "<select><option>a</option><selectedcontent>b";
    assert_eq!(texts(after, None), "ab");
    assert_eq!(texts(after, Some("div")), "b");
    assert_eq!(texts("<select><option>a</option><selectedcontent><table>b", None), "ab");
    let patched = "<select><option>a</option><selectedcontent><?start name='p'><template for=p>b";
    assert_eq!(texts(patched, None), "a|b");
    assert_eq!(texts("<select><selectedcontent></selectedcontent><option>a", Some("div")), "a");
    assert_eq!(texts("<select><selectedcontent>x<option>a</option>b", None), "b");
    assert_eq!(texts("<select><selectedcontent><option>a</option>b", Some("div")), "ab");
    assert_eq!(texts("<select><option>a</option><selectedcontent><option>b", None), "a|b");
}

#[test]
fn selectedcontent_under_misnested_formatting_and_patches() {
    let shown = |html: &str| {
        let document = Document::parse(&format!("<select>{html}")).unwrap();
        first(&document, Tag::Selectedcontent).inner_html()
    };
    let target = "<selectedcontent></selectedcontent>";
    assert_eq!(shown(&format!("{target}<a><option>x<p>y</a>z")), "x<p>y</p>");
    assert_eq!(shown(&format!("{target}<a><option>x<b><p>y</a>z")), "x<b></b>");
    assert_eq!(shown(&format!("{target}<a><div><option>x<option>y</a>")), "y");
    assert_eq!(shown(&format!("{target}<a><div><span><option>x<option>y</a>")), "x");
    assert_eq!(shown("<option>x</option><a><p><selectedcontent>y</a>"), "x");
    assert_eq!(shown("<a><p><selectedcontent>y</a>"), "");
    assert_eq!(shown("<selectedcontent><a><div><option>x<a>"), "x");
    let patched = "<option><?marker name='m'></option><template for=m>x</template>";
    assert_eq!(shown(&format!("{target}{patched}")), "x");
    let between = patched.replace("</option>", &format!("</option>{target}"));
    assert_eq!(shown(&between), "<?marker name='m'?>");
    assert_eq!(shown(&format!("{patched}{target}")), "x");
}

#[test]
fn formatting_elements() {
    check("<b>1<p>2</b>3", "<b>1</b><p><b>2</b>3</p>");
    check("<b>1<i>2<p>3</b>4</i>5", "<b>1<i>2</i></b><i></i><p><i><b>3</b>4</i>5</p>");
    check(
        "<a><b><i><u><s><div>1</a>2",
        "<a><b><i><u><s></s></u></i></b></a><i><u><s><div><a>1</a>2</div></s></u></i>",
    );
    check("<p><b><b><b><b></p>x", "<p><b><b><b><b></b></b></b></b></p><b><b><b>x</b></b></b>");
    check(
        "<p><b a=1 c=2><b c=2 a=1><b a=2><b a=1 c=2><b a='1' c=2></p>x",
        r#"<p><b a="1" c="2"><b c="2" a="1"><b a="2"><b a="1" c="2"><b a="1" c="2"></b></b></b></b></b></p><b c="2" a="1"><b a="2"><b a="1" c="2"><b a="1" c="2">x</b></b></b></b>"#,
    );
    check(
        "<p><b><b><object><b><b></object></p>x",
        "<p><b><b><object><b><b></b></b></object></b></b></p><b><b>x</b></b>",
    );
    check("<a>1<table><a>2</table>3", "<a>1<a>2</a><table></table></a><a>3</a>");
    check("<nobr>1<nobr>2", "<nobr>1</nobr><nobr>2</nobr>");
    check("<b><table><object></table></b>x", "<b><object></object><table></table></b>x");
}

#[test]
fn tables() {
    check(
        "<table>a<tr> <td>b</tr>c d</table>",
        "ac d<table><tbody><tr> <td>b</td></tr></tbody></table>",
    );
    check(
        "<table><b>a<tr><td>b</table>c",
        "<b>a</b><table><tbody><tr><td>b</td></tr></tbody></table><b>c</b>",
    );
    check(
        "<table><col><caption>a<td>b",
        "<table><colgroup><col></colgroup><caption>a</caption><tbody><tr><td>b</td></tr></tbody></table>",
    );
    check(
        "<table><input type=HIDDEN><input><form><tr>",
        r#"<input><table><input type="HIDDEN"><form></form><tbody><tr></tr></tbody></table>"#,
    );
    check(
        "<table><tr><table><tr>",
        "<table><tbody><tr></tr></tbody></table><table><tbody><tr></tr></tbody></table>",
    );
    check("<table> <!doctype a>x", "x<table> </table>");
}

#[test]
fn foreign_content() {
    check(
        "<svg viewbox=1 xlink:href=a><clippath/><foreignobject><p>a</p></FOREIGNOBJECT><g><p>b",
        r#"<svg viewBox="1" xlink:href="a"><clipPath></clipPath><foreignObject><p>a</p></foreignObject><g></g></svg><p>b</p>"#,
    );
    check(
        "<math definitionurl=a><mi><b>a</b><mglyph></mi><annotation-xml><svg>",
        r#"<math definitionURL="a"><mi><b>a</b><mglyph></mglyph></mi><annotation-xml><svg></svg></annotation-xml></math>"#,
    );
    check("<svg><style><b>a", "<svg><style></style></svg><b>a</b>");
    check(
        "<svg><![CDATA[<b>]]><font></font><font size=1>",
        r#"<svg>&lt;b&gt;<font></font></svg><font size="1"></font>"#,
    );
    check("<span><svg><desc></span>x", "<span><svg><desc>x</desc></svg></span>");
    check(
        "<math><annotation-xml encoding=text/html></p>",
        r#"<math><annotation-xml encoding="text/html"><p></p></annotation-xml></math>"#,
    );
    check(
        "<svg><g><desc><form><svg></form></g>x",
        "<svg><g><desc><form><svg></svg></form></desc></g>x</svg>",
    );
    check("<svg>a\0b", "<svg>a\u{FFFD}b</svg>");
}

#[test]
fn templates_and_selects() {
    check("<body><template><td>a<tr></template>b", "<template><td>a</td></template>b");
    check("<body><template><col>a b<style><b>", "<template><col> </template>");
    check("<body><template><table><form>", "<template><table><form></form></table></template>");
    check(
        "<select><option>a<optgroup><option>b<hr><input>c",
        "<select><option>a</option><optgroup><option>b</option></optgroup><hr></select><input>c",
    );
    check(
        "<select><div><option>a</div><select>b",
        "<select><div><option>a</option></div></select>b",
    );
    check(
        "<select><button><selectedcontent>x</button><option disabled>a<option><b>b</b><option>c",
        r#"<select><button><selectedcontent><b>b</b></selectedcontent></button><option disabled="">a</option><option><b>b</b></option><option>c</option></select>"#,
    );
    check(
        "<select><selectedcontent></selectedcontent><option selected>a<option selected>b",
        r#"<select><selectedcontent>b</selectedcontent><option selected="">a</option><option selected="">b</option></select>"#,
    );
    check(
        "<select><option>a</option><selectedcontent>x",
        "<select><option>a</option><selectedcontent>ax</selectedcontent></select>",
    );
    check(
        "<select multiple><selectedcontent>x</selectedcontent><option selected>a",
        r#"<select multiple=""><selectedcontent>x</selectedcontent><option selected="">a</option></select>"#,
    );
    check(
        "<select size=2><selectedcontent>x</selectedcontent><option>a",
        r#"<select size="2"><selectedcontent>x</selectedcontent><option>a</option></select>"#,
    );
}

#[test]
fn around_the_body() {
    check(
        "<title>a</title></head> <meta> x</body> y</html><!--c-->",
        "<html><head><title>a</title><meta></head>  <body>x y</body></html><!--c-->",
    );
    check(
        "<html a=1><body b=2><html a=3 c=4><body d=5>",
        r#"<html a="1" c="4"><head></head><body b="2" d="5"></body></html>"#,
    );
    check(
        "<noscript><link>a</noscript>",
        "<html><head><noscript><link></noscript></head><body>a</body></html>",
    );
    check(
        "<template></template><div><frameset>",
        "<html><head><template></template></head><frameset></frameset></html>",
    );
    check(
        "<frameset>a b<frame></frameset><noframes><p>",
        "<html><head></head><frameset> <frame></frameset><noframes><p></noframes></html>",
    );
    check("<?a b?><body><?c>", "<?a b?><html><head></head><body><?c ?></body></html>");
}

#[test]
fn fragments() {
    check_inside("tr", "<td>a<td>b</tr>c", "<td>a</td><td>bc</td>");
    check_inside("table", "a<tr>", "a<tbody><tr></tr></tbody>");
    check_inside("td", "<td>a</td>b", "ab");
    check_inside("template", "<tr><td>a", "<tr><td>a</td></tr>");
    check_inside("textarea", "<b>&amp;</textarea>", "&lt;b&gt;&amp;&lt;/textarea&gt;");
    check_inside("form", "<form>a", "a");
    check_inside("html", "<title>a</title>b", "<head><title>a</title></head><body>b</body>");
    check_inside("svg svg", "<g/><p>a", "<g></g><p>a</p>");
    check_inside("math mi", "<b>a", "<b>a</b>");
}

/// Here Chromium departs from the standard.
#[test]
fn rules_that_chromium_lacks() {
    check_inside("select", "<input><option>", "<option></option>");
    check("<li><b></li></body> ", "<li><b></b></li><b> </b>");
}

#[test]
fn a_context_can_be_taken_from_an_element() {
    let document = Document::parse("<form><div>").unwrap();
    let context = Context::from(first(&document, Tag::Div));
    let fragment = Document::parse_fragment("<form><p><table>", context).unwrap();
    assert_eq!(fragment.to_string(), "<p><table></table></p>");
}

#[test]
fn scripting_makes_noscript_text() {
    let parse = |scripting| {
        let options = Options { scripting, ..Options::default() };
        let document = Document::parse_with("<body><noscript><b>&lt;", &options).unwrap();
        let noscript = first(&document, Tag::Noscript);
        [noscript.text(), noscript.inner_html()]
    };
    assert_eq!(parse(false), ["<", "<b>&lt;</b>"]);
    assert_eq!(parse(true), ["<b>&lt;", "<b>&lt;"]);
}

#[test]
fn the_doctype_chooses_the_quirks_mode() {
    use QuirksMode::*;
    for (doctype, expected) in [
        ("html", NoQuirks),
        ("HTML SYSTEM 'about:legacy-compat'", NoQuirks),
        ("html PUBLIC '-//W3C//DTD HTML 4.01//EN'", NoQuirks),
        ("html PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN' 'x'", LimitedQuirks),
        ("html PUBLIC '-//w3c//dtd xhtml 1.0 frameset//EN'", LimitedQuirks),
        ("html PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN' ''", Quirks),
        ("html PUBLIC '+//Silmaril//dtd html Pro v0r11 19970101//'", Quirks),
        ("html PUBLIC 'html'", Quirks),
        ("html x", Quirks),
        ("svg", Quirks),
    ] {
        let document = Document::parse(&format!("<!doctype {doctype}>")).unwrap();
        assert_eq!(document.quirks_mode(), expected, "{doctype}");
    }
    assert_eq!(Document::parse("").unwrap().quirks_mode(), Quirks);
}
