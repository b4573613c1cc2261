use nomhtml::Limit;
use nomhtml::dom::Document;
use nomhtml::extract::{self, JsonLd, LinkFilter, LinkOptions, Resolver, Schemes};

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

#[test]
fn links_in_drawings_and_shadow_roots_count() {
    let html = b"<svg><a xlink:href=1></a><a xlink:href=x href=2></a></svg><a xlink:href=x></a>\
        <p><template shadowrootmode=open><a href=3></a></template><template><a href=x></template>\
        <a href=4>";
    assert_eq!(addresses(html, None, &Default::default()), ["1", "2", "3", "4"]);
}

#[test]
fn an_ascii_host_need_not_pass_idna() {
    let html = "<meta charset=utf-8><base href=//XN--0.example/d/><a href='../XN--b?é'></a>\
        <a href=//xn--0.é.example></a><a href='//xn--0 .example'></a><a href=//b.example>";
    let found = |filter| addresses(html.as_bytes(), Some("http://a.example"), &filter);
    let odd = "http://xn--0.example/XN--b?%C3%A9";
    assert_eq!(found(LinkFilter::default()), [odd, "http://b.example/"]);
    let hosts = vec!["xn--0.example".parse().unwrap()];
    assert_eq!(found(LinkFilter { hosts, ..Default::default() }), [odd]);
}

#[test]
fn resources_come_in_order_among_the_links() {
    let document = super::parse(
        "<meta http-equiv=Refresh content='3;url = \"1\"x'><meta http-equiv=refresh content=30>\
         <script src=2></script><a href=3><img src='' srcset=' 4,a 1x (b,c),5, 6'></a>\
         <video poster=7><source src=8></video><svg><use href=#x /><image xlink:href=9 />",
    );
    let (resolver, budget) = (Resolver::new(&document, None), document.budget());
    let links =
        extract::links_within(document.root(), &resolver, LinkOptions { resources: true }, &budget);
    let written: Vec<_> = links.map(|link| link.unwrap().href).collect();
    assert_eq!(written, ["1", "2", "3", "4,a", "5", "6", "7", "8", "9"]);
}

#[test]
fn a_long_base_is_charged_for_each_address() {
    let base = format!("<base href=http://a.example/{}/>", "x".repeat(100_000));
    let document = super::parse(&(base + &"<link rel=a href=b><a href=c>".repeat(100)));
    let limits = nomhtml::Limits { work_per_byte: 1, ..Default::default() };
    let budget = || nomhtml::Budget::new(&limits, 0);
    let resolver = Resolver::new(&document, None);
    let last =
        extract::links_within(document.root(), &resolver, Default::default(), &budget()).last();
    assert_eq!(last.unwrap().unwrap_err().limit, Limit::Work);
    assert_eq!(
        extract::metadata_within(&document, None, &budget()).unwrap_err().limit,
        Limit::Work
    );
}

#[test]
fn a_reopened_link_is_listed_for_each_copy() {
    let attributes: String = (0..50).map(|n| format!("a{n} ")).collect();
    let document = super::parse(&format!("<p><a {attributes} href=x rel=r>a<p>b"));
    let resolver = Resolver::new(&document, None);
    let links = extract::links(document.root(), &resolver).map(|it| (it.text(), it.rel(), it.href));
    assert_eq!(Vec::from_iter(links), [("a".into(), Some("r"), "x"), ("b".into(), Some("r"), "x")]);
}

#[cfg(feature = "serde")]
#[test]
fn metadata_has_every_named_tag_and_relation() {
    let document = super::parse(
        "<meta name=Author content=a><meta name=author content=b><meta property=fb:id content=c>\
         <meta property=og:type content=d><meta http-equiv=refresh content='0 new'>\
         <link rel=Alternate hreflang=nb href=nb><base href=/d/>",
    );
    let metadata = extract::metadata(&document, Some(&"http://a.example".parse().unwrap()));
    let json = serde_json::to_value(metadata).unwrap();
    assert_eq!(json["tags"].to_string(), r#"{"author":["a","b"],"fb:id":"c"}"#);
    assert_eq!(json["refresh"], "http://a.example/d/new");
    let relation = r#"[{"rel":"alternate","url":"http://a.example/d/nb","hreflang":"nb"}]"#;
    assert_eq!(json["links"].to_string(), relation);
}

#[test]
fn json_ld_is_read_through_its_wrapping() {
    for source in [
        "/*<![CDATA[*/ {\"a\":[\"//b;\\\"\\n\"]} /*]]>*/",
        "//<![CDATA[ {\"a\":[\"//b;\\\"\\n\"]} //]]>",
        "<!--\n// note\n{\"a\":[\"//b;\\\"\n\", ],};\n//-->",
    ] {
        assert_eq!(JsonLd { source }.parse().unwrap()["a"][0], "//b;\"\n", "{source}");
    }
    for source in ["", "{a:1}", "{\"a\":\"b}", "{} {}", "[1/**/2]"] {
        assert!(JsonLd { source }.parse().is_err(), "{source}");
    }
}
