use nomhtml::rewrite::Refusal;

use crate::try_edit;

#[test]
fn an_edit_lands_after_bytes_that_decode_to_another_length() {
    for before in [
        &b"<meta charset=windows-1252>\x80\xE9<a title=\xE9"[..],
        b"<meta charset=shift_jis>\x83\x5C\xB1\x81<a title=\x93\xFA",
        b"<meta charset=gb18030>\x81\x30\x81\x30\x81\x30<a title=\xD6\xD0",
        b"\xEF\xBB\xBF\xFF\xE2\x82<a title=\xC3",
    ] {
        let page = [before, b" href=x>\xFE"].concat();
        let edited = try_edit(&page, "a", |edit| edit.set_attribute("href", "y"));
        assert_eq!(edited.unwrap(), [before, b" href=\"y\">\xFE"].concat());
    }
}

#[test]
fn new_text_is_in_the_page_s_encoding_or_is_references() {
    for (page, added) in [
        ("<meta charset=utf-8><p>", "é日¥".as_bytes()),
        ("<meta charset=latin1><p>", b"\xE9&#26085;\xA5"),
        ("<meta charset=shift_jis><p>", b"&#233;\x93\xFA&#165;"),
        ("<p>", b"&#233;&#26085;&#165;"),
    ] {
        let edited = try_edit(page.as_bytes(), "p", |edit| edit.insert_after("é日¥"));
        assert_eq!(edited.unwrap(), [page.as_bytes(), added].concat());
    }
    let script =
        try_edit(b"<meta charset=latin1><script>", "script", |edit| edit.insert_after("日"));
    assert_eq!(script, Err(Refusal::Unwritable('日')));
}

#[test]
fn half_a_character_does_not_swallow_what_follows_it() {
    let page = b"<meta charset=shift_jis>\x83<b></b>A";
    let inserted = try_edit(page, "b", |edit| edit.insert_before("A"));
    assert_eq!(inserted.unwrap(), b"<meta charset=shift_jis>\x83&#65;<b></b>A");
    assert_eq!(
        try_edit(page, "b", |edit| edit.remove()).unwrap(),
        b"<meta charset=shift_jis>\x83</>A"
    );
}

#[test]
fn utf_16_is_copied_but_not_edited() {
    let page = b"\xFF\xFE<\0p\0>\0a\0";
    assert_eq!(try_edit(page, "b", |edit| edit.remove()).unwrap(), page);
    assert_eq!(try_edit(page, "p", |edit| edit.remove()), Err(Refusal::Encoding));
}
