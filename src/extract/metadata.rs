//! What a page says about itself.

use encoding_rs::Encoding;
use url::Url;

use super::json_ld::JsonLd;
use super::links::Link;
use super::resolve::{Address, Resolver};
use super::resources::refresh_target;
use crate::dom::{Document, Element, Tag};
use crate::{Budget, LimitError};

/// The prefixes of the Open Graph protocol's properties.
const OPEN_GRAPH_PREFIXES: [&str; 6] = ["og", "article", "book", "music", "profile", "video"];

/// The room that an address takes, with what its JSON takes as that is built.
const ADDRESS_COPIES: u64 = 4;

/// What a page says about itself. Of several titles, descriptions or canonical links, the first
/// counts. With the feature `serde` it serialises as `nomhtml meta` prints it.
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
    /// Each `<meta>` that has a `name`, or a `property` outside Open Graph: that in lower case, with
    /// its content. They are in order and may repeat.
    pub tags: Vec<(String, &'d str)>,
    /// Where the first `<meta http-equiv=refresh>` that names an address sends the browser.
    pub refresh: Option<Address>,
    /// Each `<link>` that has a `rel` and an `href`, in order.
    pub links: Vec<Link<'d>>,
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
    metadata_within(document, location, &Budget::unlimited()).expect("the budget has no limit")
}

/// [`metadata()`], charged to a budget: a long base is repeated in every address.
///
/// # Errors
///
/// If the budget's work or memory is spent.
pub fn metadata_within<'d>(
    document: &'d Document,
    location: Option<&Url>,
    budget: &Budget,
) -> Result<Metadata<'d>, LimitError> {
    let root_language = |root: Element<'d>| root.attribute("lang").or(root.attribute("xml:lang"));
    let mut metadata = Metadata {
        title: None,
        description: None,
        language: document.root_element().and_then(root_language),
        encoding: document.encoding().map(|choice| choice.encoding),
        canonical: None,
        open_graph: Vec::new(),
        json_ld: Vec::new(),
        tags: Vec::new(),
        refresh: None,
        links: Vec::new(),
    };
    let (mut base, mut refresh, mut relations) = (None, None, Vec::new());
    for element in document.root().elements() {
        match element.html_tag() {
            Tag::Title if metadata.title.is_none() => {
                let text = element.text();
                let words: Vec<_> = text.split_ascii_whitespace().collect();
                metadata.title = Some(words.join(" "));
            }
            Tag::Base => base = base.or_else(|| element.attribute("href")),
            Tag::Meta => {
                refresh = refresh.or_else(|| refresh_target(element));
                metadata.read_meta(element, budget)?;
            }
            Tag::Link if element.has_attribute("rel") => {
                relations.extend(element.attribute("href").map(|href| (element, href)));
            }
            Tag::Script if is_json_ld(element) => {
                let source = element.texts().next().unwrap_or_default().trim_ascii();
                metadata.json_ld.push(JsonLd { source });
            }
            _ => {}
        }
    }

    let resolver = Resolver::with_base(document, location, base);
    metadata.refresh = refresh.map(|target| resolver.resolve(target));
    for (element, href) in relations {
        budget.work(resolver.work(href))?;
        let link = Link::new(element, "href", href, &resolver);
        budget.memory(ADDRESS_COPIES * link.address.as_str().len() as u64)?;
        metadata.links.push(link);
    }
    let canonical = metadata.links.iter().find(|link| is_canonical(link));
    metadata.canonical = canonical.map(|link| link.address.clone());
    Ok(metadata)
}

impl<'d> Metadata<'d> {
    fn read_meta(&mut self, meta: Element<'d>, budget: &Budget) -> Result<(), LimitError> {
        let Some(content) = meta.attribute("content") else {
            return Ok(());
        };
        let value = |attribute| meta.attribute(attribute).unwrap_or_default().trim_ascii();
        let (name, property) = (value("name"), value("property"));
        budget.memory((name.len() + property.len()) as u64)?;
        if name.eq_ignore_ascii_case("description") {
            self.description.get_or_insert(content);
        }
        if value("http-equiv").eq_ignore_ascii_case("content-language") {
            self.language.get_or_insert(content.trim_ascii());
        }
        // The protocol says `property`, but many pages write `name`.
        if let Some(key) = [property, name].into_iter().find(|key| is_open_graph(key)) {
            self.open_graph.push((key.to_ascii_lowercase(), content));
        }
        let key = if name.is_empty() && !is_open_graph(property) { property } else { name };
        if !key.is_empty() {
            self.tags.push((key.to_ascii_lowercase(), content));
        }
        Ok(())
    }
}

fn is_open_graph(key: &str) -> bool {
    key.split_once(':').is_some_and(|(prefix, _)| {
        (OPEN_GRAPH_PREFIXES.iter()).any(|known| known.eq_ignore_ascii_case(prefix))
    })
}

fn is_canonical(link: &Link<'_>) -> bool {
    let mut relations = link.rel().unwrap_or_default().split_ascii_whitespace();
    relations.any(|relation| relation.eq_ignore_ascii_case("canonical"))
}

fn is_json_ld(script: Element<'_>) -> bool {
    let media_type = script.attribute("type").unwrap_or_default();
    let essence = media_type.split(';').next().unwrap_or_default();
    (essence.trim_ascii()).eq_ignore_ascii_case("application/ld+json")
}
