//! Reading and writing a document.

use nomhtml::dom::{AttributeNamespace, Document, Edge, Namespace, Node, NodeKind, Parser, Tag};

use crate::first;

fn labels<'a>(nodes: impl Iterator<Item = Node<'a>>) -> String {
    nodes.map(label).collect::<Vec<_>>().join(" ")
}

fn label(node: Node<'_>) -> &str {
    node.as_element().map(|element| element.name()).or(node.as_text()).unwrap_or("#")
}

#[test]
fn documents_and_parsers_cross_threads() {
    fn is_send_and_sync<T: Send + Sync>() {}
    fn is_send<T: Send>() {}
    is_send_and_sync::<Document>();
    is_send_and_sync::<Node<'_>>();
    is_send::<Parser>();
}

#[test]
fn relatives() {
    let document = Document::parse("<p>1<b>2</b>3<i></i></p>4").unwrap();
    let (p, b, i) = (first(&document, Tag::P), first(&document, Tag::B), first(&document, Tag::I));
    assert_eq!(labels(p.children()), "1 b 3 i");
    assert_eq!(labels(p.children().rev()), "i 3 b 1");
    assert_eq!(labels(p.descendants()), "1 b 2 3 i");
    assert_eq!(labels(b.ancestors()), "p body html #");
    assert_eq!(labels(b.next_siblings()), "3 i");
    assert_eq!(labels(i.previous_siblings()), "3 b 1");
    assert_eq!((b.next_element(), i.previous_element()), (Some(i), Some(b)));
    assert_eq!((i.first_child(), i.last_child()), (None, None));
    assert_eq!(p.text(), "123");

    let mut descendants = document.body().unwrap().descendants();
    descendants.next();
    descendants.skip_children();
    assert_eq!(labels(descendants), "4");
}

#[test]
fn template_contents_are_entered_only_on_request() {
    let document = Document::parse("<template>a</template>").unwrap();
    let template = first(&document, Tag::Template);
    let edges = |walk: &mut dyn Iterator<Item = Edge<'_>>| {
        let describe = |edge| match edge {
            Edge::Open(node) => format!("({}", label(node)),
            Edge::Close(_) => ")".to_owned(),
        };
        walk.map(describe).collect::<String>()
    };
    assert_eq!(edges(&mut template.traverse()), "(template)");
    assert_eq!(edges(&mut template.traverse().with_template_contents()), "(template(#(a)))");
    let contents = template.template_contents().unwrap();
    assert_eq!((contents.parent(), contents.host()), (None, Some(template)));
    assert_eq!((template.text(), template.inner_html()), (String::new(), "a".to_owned()));
}

#[test]
fn names_and_attributes() {
    let html =
        "<My-Tag CLASS='a  b' hidden xlink:href=1><svg VIEWBOX=2 xlink:href=3><title><CLIPPATH>";
    let document = Document::parse(html).unwrap();
    let custom = first(&document, Tag::Other);
    assert_eq!(document.name_id("my-tag"), Some(custom.name_id()));
    assert_eq!(document.name_id("My-Tag"), None);
    assert_eq!(custom.classes().collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!((custom.attribute("HIDDEN"), custom.attribute("id")), (Some(""), None));
    assert_eq!(custom.attributes().last().unwrap().local_name(), "xlink:href");

    let svg = first(&document, Tag::Svg).attributes();
    let svg: Vec<_> = svg.map(|it| (it.namespace(), it.local_name(), it.value)).collect();
    assert_eq!(svg, [(None, "viewBox", "2"), (Some(AttributeNamespace::XLink), "href", "3")]);
    let title = first(&document, Tag::Title);
    assert_eq!((title.namespace(), title.html_tag()), (Namespace::Svg, Tag::Other));
    assert_eq!(title.name_id(), Tag::Title.into());
}

#[test]
fn every_kind_of_node_is_dumped() {
    let html = "<!doctype a PUBLIC 'b'><!--c--><?d e><template z=1 y=2><math xml:lang=f>g";
    let document = Document::parse(html).unwrap();
    let doctype = NodeKind::Doctype { name: "a", public_id: "b", system_id: "" };
    assert_eq!(document.root().first_child().unwrap().kind(), doctype);
    let expected = r#"| <!DOCTYPE a "b" "">
| <!-- c -->
| <?d e?>
| <html>
|   <head>
|     <template>
|       y="2"
|       z="1"
|       content
|         <math math>
|           xml lang="f"
|           "g"
|   <body>
"#;
    assert_eq!(document.root().dump(), expected);
}

#[test]
fn escaping_equals_the_standards_replacements() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..5000 {
        let character = |_| match random.u8(..8) {
            0 => random.choice(['&', '<', '>', '"', '\u{A0}', '©', 'à']).unwrap(),
            _ => random.choice("abc'=?#$%\u{1}\u{E20}".chars().collect::<Vec<_>>()).unwrap(),
        };
        let text: String = (0..case % 40).map(character).collect();
        let in_text = [("&", "&amp;"), ("\u{A0}", "&nbsp;"), ("<", "&lt;"), (">", "&gt;")]
            .iter()
            .fold(text.clone(), |text, (from, to)| text.replace(from, to));
        let in_attribute = in_text.replace('"', "&quot;");

        let mut document = Document::default();
        let p = document.create_element(Namespace::Html, "p").unwrap();
        let child = document.create_text(&text);
        document.append(p, child).unwrap();
        document.set_attribute(p, "a", &text).unwrap();
        assert_eq!(document.node(p).html(), format!("<p a=\"{in_attribute}\">{in_text}</p>"));
    }
}

#[test]
fn only_html_raw_text_is_written_unescaped() {
    let html = "<script>a<b</script><svg><script>a&lt;b</script><br></svg>";
    let fragment = Document::parse_fragment(html, "div").unwrap();
    assert_eq!(fragment.to_string(), "<script>a<b</script><svg><script>a&lt;b</script></svg><br>");
}

#[test]
fn bytes_are_decoded_whole_or_in_chunks() {
    let bytes = b"<meta charset=gbk><p>\xD6\xD0\xCE\xC4";
    let mut parser = nomhtml::dom::ByteParser::default();
    for byte in bytes.chunks(1) {
        parser.feed(byte).unwrap();
    }
    for document in [parser.finish().unwrap(), Document::parse_bytes(bytes).unwrap()] {
        assert_eq!(document.root().text(), "中文");
        assert_eq!(document.encoding().unwrap().encoding.name(), "GBK");
    }
}
