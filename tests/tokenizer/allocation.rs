//! Events borrow, and a warm tokenizer allocates nothing.

use std::borrow::Cow;

use nomhtml::Event;
use nomhtml::construct::Browser;
use nomhtml::tokenizer::{Config, Tokenizer};

#[test]
fn a_warm_tokenizer_does_not_allocate() {
    let many: String = (0..40).map(|number| format!(" A{}", number % 30)).collect();
    let page = format!("<!DOCTYPE html><TITLE>a &amp; b</TITLE>\r\n<p{many}><a href='?a&amp;b' a\0 href>c</>d</a><!--\0--><?go now?><script><!--\r--></script>").repeat(20);
    let mut tokenizer = Tokenizer::new(Config::default(), Browser::default());
    let mut events = 0;
    let mut parse = || {
        for chunk in page.as_bytes().chunks(100) {
            tokenizer.feed(str::from_utf8(chunk).unwrap(), |_| events += 1).unwrap();
        }
    };
    assert!(allocation_counter::measure(&mut parse).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut parse).count_total, 0);
    assert!(events > 400);
}

#[test]
fn only_text_that_decoding_changes_is_copied() {
    let is_borrowed =
        |event| matches!(event, Ok(Event::Text(text)) if matches!(text.data, Cow::Borrowed(_)));
    for (html, expected) in
        [("a", true), ("a & b", true), ("a < b", true), ("a &lt; b", false), ("a\rb", false)]
    {
        assert_eq!(
            nomhtml::events(html).map(is_borrowed).collect::<Vec<_>>(),
            [expected],
            "{html}"
        );
    }
}

#[test]
fn a_small_document_without_attributes_takes_one_allocation() {
    let bare = "<!DOCTYPE html><title>a</title><p>b</p>";
    let full = "<html>\n<head><title>a</title></head>\n<body><h1>b</h1></body>\n</html>\n";
    for html in [bare, full, "a <b>c</b>"] {
        let parse = || nomhtml::Parser::default().parse(html, |_| ()).unwrap();
        assert_eq!(allocation_counter::measure(parse).count_total, 1, "{html}");
    }
}
