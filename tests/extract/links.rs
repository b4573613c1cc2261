use nomhtml::dom::Document;
use nomhtml::extract::{self, LinkFilter, Resolver, Schemes};

fn addresses(html: &[u8], base: Option<&str>, filter: &LinkFilter) -> Vec<String> {
    let document = Document::parse_bytes(html).unwrap();
    let base = base.map(|base| base.parse().unwrap());
    let resolver = Resolver::new(&document, base.as_ref());
    let addresses = extract::links(document.root(), &resolver).map(|link| link.address);
    let allowed = addresses.filter(|address| filter.allows(address));
    allowed.map(|address| address.to_string()).collect()
}

#[test]
fn the_first_usable_base_governs_every_link() {
    for (bases, expected) in [
        ("<base target=t><base href=sub/><base href=/no/>", "http://a.example/d/sub/x"),
        ("<base href='http://['><base href=/no/>", "http://a.example/d/x"),
        ("<base href=javascript:0>", "http://a.example/d/x"),
        ("<svg><base href=/no/></svg><template><base href=/no/>", "http://a.example/d/x"),
    ] {
        let html = format!("<area href=x hidden>{bases}");
        let found = addresses(html.as_bytes(), Some("http://a.example/d/"), &Default::default());
        assert_eq!(found, [expected], "{bases}");
    }
}

#[test]
fn without_a_base_relative_links_stay_as_written_on_one_line() {
    let html = b"<a href=' ../a\nb '></a><a href=HTTP://A.example></a><a href='http://['></a>";
    let filter = |schemes| LinkFilter { schemes, hosts: Vec::new() };
    assert_eq!(addresses(html, None, &filter(Schemes::Web)), ["../ab", "http://a.example/"]);
    assert_eq!(addresses(html, None, &filter(Schemes::All))[2], "http://[");
    assert_eq!(addresses(html, None, &filter(Schemes::Only(vec!["HTTP".into()]))).len(), 1);
}

#[test]
fn only_the_query_is_in_the_encoding_of_the_page() {
    let link = "<a href='http://a.example/&#x4e2d;?&#x4e2d;&#x1f600;#&#x4e2d;'>";
    for (label, query) in [
        ("shift_jis", "%92%86%26%23128512%3B"),
        ("iso-2022-jp", "%1B$BCf%1B(B%26%23128512%3B"),
        ("utf-16", "%E4%B8%AD%F0%9F%98%80"),
    ] {
        let html = format!("<meta charset={label}>{link}");
        let expected = format!("http://a.example/%E4%B8%AD?{query}#%E4%B8%AD");
        assert_eq!(addresses(html.as_bytes(), None, &Default::default()), [expected]);
    }
}

#[test]
fn link_text_falls_back_on_alt_and_stops_at_an_inner_link() {
    let html = "<a href=1>&nbsp;<img alt=' Home '></a><a href=2>a<p>b<object><a href=3>c";
    let document = super::parse(html);
    let resolver = Resolver::new(&document, None);
    let texts = extract::links(document.root(), &resolver).map(|link| link.text());
    assert_eq!(Vec::from_iter(texts), ["Home", "a b", "c"]);
}

#[test]
fn the_title_is_the_first_in_html() {
    let document = super::parse("<svg><title>x</title></svg><title> a\n b\u{a0}</title><title>x");
    let title = extract::metadata(&document, None).title;
    assert_eq!(title.as_deref(), Some("a b\u{a0}"));
}
