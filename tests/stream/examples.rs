//! Runs the code in `examples`.

#![allow(dead_code, reason = "each example has a `main`")]

#[path = "../../examples/async_feed.rs"]
mod async_feed;
#[path = "../../examples/events.rs"]
mod events;
#[path = "../../examples/links.rs"]
mod links;
#[path = "../../examples/raw_references.rs"]
mod raw_references;
#[path = "../../examples/size_cap.rs"]
mod size_cap;
#[path = "../../examples/template_holes.rs"]
mod template_holes;
#[path = "../../examples/title.rs"]
mod title;
#[path = "../../examples/visible_text.rs"]
mod visible_text;

use std::io::{self, Read};

use nomhtml::{Limit, ReadError};

const PAGE: &str = "<!DOCTYPE html><title>Fish &amp; chips</title>
<meta NAME=Description content='A menu'><script>let a = '<a href=no>'</script>
<h1>Men&uuml;</h1><p><b>Co</b>d: <a href='/cod?a&amp;b'>&#163;9</a><img src=cod.png>";

#[test]
fn events() {
    let mut output = Vec::new();
    events::print_events(&b"<p id=a>x</p><!--c-->"[..], &mut output).unwrap();
    let expected = "start   p {\"id\": Some(\"a\")}\ntext    \"x\"\nend     p\ncomment \"c\"\n";
    assert_eq!(String::from_utf8(output).unwrap(), expected);
}

#[test]
fn template_holes() {
    let html =
        r#"<a href={{ url }} title="é {{ f("x") }}">{{ a <b }}<</></a><style><p>{{c}}</style>"#;
    let mut output = Vec::new();
    template_holes::list(html, &mut output).unwrap();
    let expected = r#"tag a
  href = hole(url)
  title = "é " hole(f("x"))
hole(a <b)
"<"
markup </a>
tag style
"<p>"
hole(c)
markup </style>
"#;
    assert_eq!(String::from_utf8(output).unwrap(), expected);
}

#[test]
fn links() {
    assert_eq!(links::links(PAGE).unwrap(), ["/cod?a&b"]);
}

#[test]
fn visible_text() {
    assert_eq!(visible_text::visible_text(PAGE.as_bytes()).unwrap(), "Menü Cod: £9");
}

#[test]
fn title_stops_reading() {
    let summary = title::summarise(PAGE.as_bytes().chain(io::repeat(b' '))).unwrap();
    assert_eq!(summary.title.unwrap(), "Fish & chips");
    assert_eq!(summary.description.unwrap(), "A menu");
}

#[test]
fn size_cap() {
    assert_eq!(size_cap::count_tags(PAGE.as_bytes(), 1000).unwrap(), 8);
    let endless = size_cap::count_tags(io::repeat(b'x'), 1000);
    assert!(matches!(endless, Err(ReadError::Limit(error)) if error.limit == Limit::TotalBytes));
}

#[test]
fn async_feed_can_move_between_threads() {
    let future = async_feed::image_sources(PAGE.as_bytes());
    let thread = std::thread::spawn(|| futures_lite::future::block_on(future));
    assert_eq!(thread.join().unwrap().unwrap(), ["cod.png"]);
}

#[test]
fn raw_references() {
    let mut output = Vec::new();
    raw_references::print_references(PAGE.as_bytes(), &mut output).unwrap();
    let expected = "1:28 &amp; is \"&\"\n3:8 &uuml; is \"ü\"\n3:57 &#163; is \"£\"\n";
    assert_eq!(String::from_utf8(output).unwrap(), expected);
}
