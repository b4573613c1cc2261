use nomhtml::rewrite::{Edit, Refusal, RewriteError, Rewriter};

use crate::try_edit;

#[track_caller]
fn refusal(page: &str, target: &str, change: impl Fn(&mut Edit<'_>)) -> Refusal {
    try_edit(page.as_bytes(), target, change).unwrap_err()
}

#[test]
fn raw_text_cannot_be_made_to_end_elsewhere() {
    let breaks = Refusal::BreaksRawText;
    assert_eq!(
        refusal("<script>a</script>", "#text", |edit| edit.replace_text("</SCRIPT>")),
        breaks
    );
    assert_eq!(
        refusal("<script></script>", "script", |edit| edit.insert_after("<!--<script>")),
        breaks
    );
    assert_eq!(refusal("<style></sty</style>", "/style", |edit| edit.insert_before("le>")), breaks);
    assert_eq!(refusal("<svg><![CDATA[]]]]>", "#text", |edit| edit.insert_after(">")), breaks);
    let fallback = "<noscript><style>a</style></noscript>";
    assert_eq!(refusal(fallback, "#text", |edit| edit.replace_text("</noscript><img>")), breaks);
    assert_eq!(refusal("<xmp></style></xmp>", "xmp", |edit| edit.rename("style")), breaks);
    assert_eq!(refusal("<title></title>", "title", |edit| edit.insert_html_after("<b>")), breaks);
}

#[test]
fn text_cannot_be_turned_into_markup() {
    let changes = Refusal::ChangesReading;
    assert_eq!(refusal("<style><img></style>", "style", |edit| edit.rename("div")), changes);
    assert_eq!(refusal("<div><style><img>", "div", |edit| edit.rename("svg")), changes);
    assert_eq!(refusal("<svg><br><style><img>", "br", |edit| edit.remove()), changes);
    assert_eq!(refusal("<svg><![CDATA[><img>]]>", "svg", |edit| edit.rename("p")), changes);
    assert_eq!(refusal("<style></style>a", "/style", |edit| edit.remove()), changes);
    let rename_and_insert = |edit: &mut Edit<'_>| {
        edit.rename("textarea");
        edit.insert_html_after("</b>");
    };
    assert_eq!(refusal("<p><img>", "p", rename_and_insert), changes);
    let font = "<svg><font color=red><style><img>";
    assert_eq!(refusal(font, "font", |edit| edit.remove_attribute("color")), changes);
}

#[test]
fn an_edit_far_into_a_page_is_checked_against_all_before_it() {
    let filler = "<g></g>".repeat(7_000);
    let page = format!("<svg>{filler}<br><style><img>");
    assert_eq!(refusal(&page, "br", |edit| edit.remove()), Refusal::ChangesReading);
    let page = format!("<svg></svg>{filler}<br><style><img>");
    assert_eq!(crate::edit(&page, "br", |edit| edit.remove()), page.replace("<br>", ""));
}

#[test]
fn nothing_is_inserted_into_unfinished_markup() {
    let unfinished = Refusal::Unfinished;
    assert_eq!(refusal("<p>", "p", |edit| edit.insert_html_after("<a b='")), unfinished);
    assert_eq!(refusal("<p>", "p", |edit| edit.insert_html_after("<script>")), unfinished);
    assert_eq!(refusal("<!-- >", "#comment", |edit| edit.insert_after("a")), unfinished);
    assert_eq!(refusal("a</", "#text", |edit| edit.insert_after("a")), unfinished);
}

#[test]
fn names_and_characters_must_be_writable() {
    assert_eq!(refusal("<p>", "p", |edit| edit.rename("p onclick")), Refusal::InvalidName);
    assert_eq!(refusal("<p>", "p", |edit| edit.rename("1")), Refusal::InvalidName);
    assert_eq!(refusal("<p>", "p", |edit| edit.set_attribute("a>", "")), Refusal::InvalidName);
    assert_eq!(
        refusal("<p>", "p", |edit| edit.set_attribute("a", "\0")),
        Refusal::Unwritable('\0')
    );
    assert_eq!(refusal("a", "#text", |edit| edit.set_attribute("a", "")), Refusal::WrongEvent);
}

#[test]
fn what_is_refused_is_never_written() {
    let mut output = Vec::new();
    let mut rewriter = Rewriter::new(&mut output, |event, edit| {
        if crate::name(event) == "script" {
            edit.insert_after("</script><img>");
        }
    });
    rewriter.feed("\u{FEFF}<p><script>a".as_bytes()).unwrap();
    rewriter.feed(&[b' '; 5000]).unwrap();
    for chunk in ["</script>", "more"] {
        let error = rewriter.feed(chunk.as_bytes()).unwrap_err();
        assert!(matches!(error, RewriteError::Refused { offset: 5015, .. }), "{error}");
    }
    drop(rewriter);
    assert_eq!(output, "\u{FEFF}<p><script>".as_bytes());
}
