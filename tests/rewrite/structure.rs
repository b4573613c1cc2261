use nomhtml::Event;
use nomhtml::rewrite::rewrite_str;

use crate::edit;

#[test]
fn an_element_goes_with_its_content_however_it_ends() {
    for (page, name, expected) in [
        ("1<div><div>2</div>3</div>4", "div", "14"),
        ("<ul><li>1<li>2</ul>3", "li", "<ul></ul>3"),
        ("<p>1<div>2</div>", "p", "<div>2</div>"),
        ("1<img src=x>2", "img", "12"),
        ("1<script>'<b>'</script>2", "script", "12"),
        ("<svg><g/>1<g><![CDATA[2]]></g>3", "g", "<svg>13"),
        ("1<div>2<a", "div", "1"),
        ("1<b></b>2<a <![CDATA[", "b", "12<a <![CDATA["),
        ("1<td>2", "td", "12"),
        ("<h1>1</h2>2", "h1", "2"),
    ] {
        assert_eq!(edit(page, name, |edit| edit.remove()), expected, "{page}");
    }
}

#[test]
fn what_a_removal_brings_together_does_not_join() {
    for (page, expected) in [
        ("<<b></b>script>", "<</>script>"),
        ("&am<b></b>p;", "&am</>p;"),
        ("\r<b></b>\n", "\r</>\n"),
        ("<b></b>日本 AT&T<b></b> 1 <<b></b> 2", "日本 AT&T 1 < 2"),
        ("é<b></b>é &amp;<b></b>x", "éé &amp;x"),
    ] {
        assert_eq!(edit(page, "b", |edit| edit.remove()), expected);
    }
}

#[test]
fn inserted_text_stays_text() {
    assert_eq!(edit("<p>", "p", |edit| edit.insert_after("<b>&\r")), "<p>&lt;b&gt;&amp;&#13;");
    assert_eq!(edit("<<p>", "p", |edit| edit.insert_before("img ")), "<&#105;mg <p>");
    let title = edit("<title>a</title>", "#text", |edit| edit.replace_text("</title>"));
    assert_eq!(title, "<title>&lt;/title&gt;</title>");
}

#[test]
fn raw_text_is_written_as_it_is() {
    let script = "<script><!-- a --></script>";
    assert_eq!(
        edit(script, "#text", |edit| edit.replace_text("a<b&&c")),
        "<script>a<b&&c</script>"
    );
    assert_eq!(
        edit(script, "script", |edit| edit.insert_after("<")),
        "<script><<!-- a --></script>"
    );
    assert_eq!(
        edit("<style></style>", "/style", |edit| edit.insert_before(">")),
        "<style>></style>"
    );
    assert_eq!(
        edit("<svg><![CDATA[a]]>", "#text", |edit| edit.insert_after("<")),
        "<svg><![CDATA[a<]]>"
    );
}

#[test]
fn markup_is_inserted_in_the_order_asked() {
    let page = edit("<p>a<img>b", "img", |edit| {
        edit.insert_html_after("</i>");
        edit.insert_html_before("<i>");
        edit.insert_before("[image]");
        edit.remove();
    });
    assert_eq!(page, "<p>a<i>[image]</i>b");
}

#[test]
fn the_closure_knows_the_open_elements() {
    let page = rewrite_str("<a>1<p>2</a>3<a>4<a>5", |event, edit| {
        if matches!(event, Event::Text(_)) && edit.context().contains("a") {
            edit.replace_text("x");
        }
    });
    assert_eq!(page.unwrap(), "<a>x<p>x</a>3<a>x<a>x");
}
