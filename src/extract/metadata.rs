//! What a page says about itself.

use encoding_rs::Encoding;
use url::Url;

use super::{Address, Resolver};
use crate::dom::{Document, Element, Tag};

/// The prefixes of the Open Graph protocol's properties.
const OPEN_GRAPH_PREFIXES: [&str; 6] = ["og", "article", "book", "music", "profile", "video"];

/// What a page says about itself. Of several titles, descriptions or canonical links, the first
/// counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata<'d> {
    /// The `title` element's text, with its white space collapsed.
    pub title: Option<String>,
    /// From `<meta name=description>`.
    pub description: Option<&'d str>,
    /// The root's `lang` or, failing that, its `xml:lang` or a `Content-Language` in a `<meta>`.
    pub language: Option<&'d str>,
    /// The encoding in which the page was read, if it was parsed from bytes.
    pub encoding: Option<&'static Encoding>,
    /// From `<link rel=canonical>`.
    pub canonical: Option<Address>,
    /// Each Open Graph property, in lower case, with its content. They are in order and may repeat.
    pub open_graph: Vec<(String, &'d str)>,
    /// The JSON-LD blocks, in order.
    pub json_ld: Vec<JsonLd<'d>>,
}

/// A `<script type="application/ld+json">`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JsonLd<'d> {
    /// The script's text.
    pub source: &'d str,
}

impl JsonLd<'_> {
    /// The block as JSON. Many a page has one that is not.
    pub fn parse(self) -> serde_json::Result<serde_json::Value> {
        serde_json::from_str(self.source)
    }
}

/// The metadata of a document that came from `location`.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<title> Tide\n tables </title><meta property=og:type content=x>")?;
/// let metadata = extract::metadata(&document, None);
/// assert_eq!(metadata.title.as_deref(), Some("Tide tables"));
/// assert_eq!(metadata.description, None);
/// assert_eq!(metadata.open_graph, [("og:type".into(), "x")]);
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
pub fn metadata<'d>(document: &'d Document, location: Option<&Url>) -> Metadata<'d> {
    let root_language = |root: Element<'d>| root.attribute("lang").or(root.attribute("xml:lang"));
    let mut metadata = Metadata {
        title: None,
        description: None,
        language: document.root_element().and_then(root_language),
        encoding: document.encoding().map(|choice| choice.encoding),
        canonical: None,
        open_graph: Vec::new(),
        json_ld: Vec::new(),
    };
    for element in document.root().elements() {
        match element.html_tag() {
            Tag::Title if metadata.title.is_none() => {
                let text = element.text();
                let words: Vec<_> = text.split_ascii_whitespace().collect();
                metadata.title = Some(words.join(" "));
            }
            Tag::Meta => metadata.read_meta(element),
            Tag::Link if metadata.canonical.is_none() && is_canonical(element) => {
                let resolve = |href| Resolver::new(document, location).resolve(href);
                metadata.canonical = element.attribute("href").map(resolve);
            }
            Tag::Script if is_json_ld(element) => {
                let source = element.texts().next().unwrap_or_default().trim_ascii();
                metadata.json_ld.push(JsonLd { source });
            }
            _ => {}
        }
    }
    metadata
}

impl<'d> Metadata<'d> {
    fn read_meta(&mut self, meta: Element<'d>) {
        let Some(content) = meta.attribute("content") else {
            return;
        };
        let value = |attribute| meta.attribute(attribute).unwrap_or_default();
        if value("name").eq_ignore_ascii_case("description") {
            self.description.get_or_insert(content);
        }
        if value("http-equiv").eq_ignore_ascii_case("content-language") {
            self.language.get_or_insert(content.trim_ascii());
        }
        // The protocol says `property`, but many pages write `name`.
        let mut keys = [value("property"), value("name")].into_iter();
        if let Some(key) = keys.find(|key| is_open_graph(key)) {
            self.open_graph.push((key.to_ascii_lowercase(), content));
        }
    }
}

fn is_open_graph(key: &str) -> bool {
    key.split_once(':').is_some_and(|(prefix, _)| {
        (OPEN_GRAPH_PREFIXES.iter()).any(|known| known.eq_ignore_ascii_case(prefix))
    })
}

fn is_canonical(link: Element<'_>) -> bool {
    let mut relations = (link.attribute("rel").unwrap_or_default()).split_ascii_whitespace();
    relations.any(|relation| relation.eq_ignore_ascii_case("canonical"))
}

fn is_json_ld(script: Element<'_>) -> bool {
    let media_type = script.attribute("type").unwrap_or_default();
    let essence = media_type.split(';').next().unwrap_or_default();
    (essence.trim_ascii()).eq_ignore_ascii_case("application/ld+json")
}
