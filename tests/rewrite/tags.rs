use crate::edit;

#[test]
fn a_value_is_replaced_where_it_stands() {
    for (page, expected) in [
        ("<A  HREF = 'x' id=1>", "<A  HREF = '&#39;\"&amp;&lt;' id=1>"),
        ("<a href=\"\"id=1>", "<a href=\"'&quot;&amp;&lt;\"id=1>"),
        ("<a href=x/>", "<a href=\"'&quot;&amp;&lt;\">"),
        ("<a href/>", "<a href=\"'&quot;&amp;&lt;\"/>"),
        ("<a href=>", "<a href=\"'&quot;&amp;&lt;\">"),
    ] {
        assert_eq!(edit(page, "a", |edit| edit.set_attribute("href", "'\"&<")), expected);
    }
}

#[test]
fn a_new_attribute_follows_the_others() {
    for (page, expected) in [
        ("<a>", "<a n=\"1\">"),
        ("<a b={{x}}\r\n/>", "<a b={{x}} n=\"1\"\r\n/>"),
        ("<a b='c'>", "<a b='c' n=\"1\">"),
        ("<a b c=>", "<a b n=\"1\" c=>"),
    ] {
        assert_eq!(edit(page, "a", |edit| edit.set_attribute("n", "1")), expected);
    }
}

#[test]
fn the_last_change_to_an_attribute_counts() {
    let page = edit("<a x=1 y=2>", "a", |edit| {
        edit.set_attribute("zoomAndPan", "3");
        edit.set_attribute("x", "4");
        edit.remove_attribute("X");
        edit.remove_attribute("y");
        edit.set_attribute("y", "5");
        edit.set_attribute("b", "6");
    });
    assert_eq!(page, r#"<a y="5" zoomAndPan="3" b="6">"#);
}

#[test]
fn removing_an_attribute_joins_nothing_and_uncovers_no_duplicate() {
    for (page, expected) in [
        ("<a b=1 c B='2' c>", "<a c c>"),
        ("<a b='1'c>", "<a c>"),
        ("<a x=1 b/>", "<a x=1 />"),
        ("<a x b='1' =y>", "<a x/ =y>"),
        ("<a /b>", "<a>"),
    ] {
        assert_eq!(edit(page, "a", |edit| edit.remove_attribute("b")), expected);
    }
}

#[test]
fn a_renamed_element_takes_its_own_end_tag_along() {
    for (page, expected) in [
        ("<B x>1<i></i></B ></b>", "<strong x>1<i></i></strong ></b>"),
        ("<b><b></b></b>", "<strong><strong></strong></strong>"),
        ("<p><b>1<p>2</b>3", "<p><strong>1<p>2</strong>3"),
        ("<b>1<p>2</b>3", "<strong>1<p>2</strong>3"),
    ] {
        assert_eq!(edit(page, "b", |edit| edit.rename("strong")), expected);
    }
    assert_eq!(edit("<body>a</body>", "body", |edit| edit.rename("div")), "<div>a</div>");
    assert_eq!(edit("<h1>a</h2>b", "h1", |edit| edit.rename("div")), "<div>a</div>b");
    assert_eq!(edit("<xmp>a</XMP>", "xmp", |edit| edit.rename("style")), "<style>a</style>");
}
