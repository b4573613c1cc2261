//! A page's links.

use std::str::FromStr;

use url::{Host, ParseError, Url};

use super::lines::{Layout, Lines};
use super::view::Spacing;
use super::walk::{Step, Walk};
use super::{Address, Resolver, View};
use crate::dom::{Element, Node, Tag};

/// An `a` or `area` element with an `href`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link<'d> {
    /// The element, for its other attributes and its position.
    pub element: Element<'d>,
    /// The `href` as written.
    pub href: &'d str,
    /// Where it leads.
    pub address: Address,
}

/// The links below `root`, in order. Duplicates, fragments and hidden links are kept.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<a href=../up>Go <b>up</b></a> <a href=mailto:a@b.example>")?;
/// let location = "https://example.com/a/b".parse()?;
/// let resolver = extract::Resolver::new(&document, Some(&location));
///
/// let web = extract::LinkFilter::default();
/// let links = extract::links(document.root(), &resolver);
/// let links: Vec<_> = links.filter(|link| web.allows(&link.address)).collect();
/// assert_eq!(links.len(), 1);
/// assert_eq!(links[0].address.as_str(), "https://example.com/up");
/// assert_eq!(links[0].text(), "Go up");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn links<'d>(root: Node<'d>, resolver: &Resolver) -> impl Iterator<Item = Link<'d>> {
    (root.elements()).filter_map(|element| Link::of(element, resolver))
}

#[inline]
fn href(element: Element<'_>) -> Option<&str> {
    let can_link = matches!(element.tag(), Tag::A | Tag::Area);
    can_link.then(|| element.attribute("href"))?
}

impl<'d> Link<'d> {
    #[inline]
    pub(super) fn of(element: Element<'d>, resolver: &Resolver) -> Option<Self> {
        let href = href(element)?;
        Some(Self { element, href, address: resolver.resolve(href) })
    }

    /// The link's text on one line or, if it has none, the `alt` of the area or of its first image.
    /// A link inside this one keeps its text to itself.
    pub fn text(&self) -> String {
        let mut lines = Lines::new(Layout::OneLine);
        let mut alt = self.element.attribute("alt");
        let mut walk = Walk::below(self.element.node(), View::default());
        while let Some(step) = walk.next() {
            match step {
                Step::Open(inner, _) if href(inner).is_some() => walk.skip_children(),
                Step::Open(image, _) if image.is(Tag::Img) => alt = alt.or(image.attribute("alt")),
                _ => {}
            }
            lines.add(&step);
        }
        if lines.end_passage().is_empty() {
            lines.add_text(alt.unwrap_or_default(), Spacing::Collapse);
        }
        lines.into_string()
    }

    /// The `rel` attribute.
    pub fn rel(&self) -> Option<&'d str> {
        self.element.attribute("rel")
    }
}

/// Which links to keep. The default keeps http and https, and relative links that have no base.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LinkFilter {
    /// The schemes allowed.
    pub schemes: Schemes,
    /// The hosts allowed; if there are none, any.
    pub hosts: Vec<HostPattern>,
}

/// The schemes that a [`LinkFilter`] allows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Schemes {
    /// http and https, and relative links that have no base.
    #[default]
    Web,
    /// These, in any case and without the colon.
    Only(Vec<String>),
    /// Any, and also what is not a URL.
    All,
}

impl LinkFilter {
    /// Whether a link to `address` is kept. One whose scheme or host is unknown is on no list.
    pub fn allows(&self, address: &Address) -> bool {
        let allows_scheme = match (&self.schemes, address) {
            (Schemes::All, _) | (Schemes::Web, Address::Relative(_)) => true,
            (Schemes::Web, Address::Url(url)) => matches!(url.scheme(), "http" | "https"),
            (Schemes::Only(schemes), Address::Url(url)) => {
                (schemes.iter()).any(|scheme| scheme.eq_ignore_ascii_case(url.scheme()))
            }
            _ => false,
        };
        let is_listed =
            |host: &HostPattern| matches!(address, Address::Url(url) if host.matches(url));
        allows_scheme && (self.hosts.is_empty() || self.hosts.iter().any(is_listed))
    }
}

/// `example.com` for that host alone, or `*.example.com` for it and every host under it.
///
/// ```
/// use nomhtml::extract::HostPattern;
///
/// let pattern: HostPattern = "*.München.example".parse()?;
/// assert!(pattern.matches(&"https://www.xn--mnchen-3ya.example:8080/".parse()?));
/// assert!(!pattern.matches(&"https://münchen.example@other.example/".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostPattern {
    host: String,
    with_subdomains: bool,
}

impl HostPattern {
    /// Whether the host of `url` is one that the pattern names.
    pub fn matches(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default().trim_end_matches('.');
        match host.strip_suffix(&self.host) {
            Some("") => true,
            Some(before) => self.with_subdomains && before.ends_with('.'),
            None => false,
        }
    }
}

impl FromStr for HostPattern {
    type Err = ParseError;

    fn from_str(pattern: &str) -> Result<Self, ParseError> {
        let parent = pattern.strip_prefix("*.");
        Ok(Self {
            host: Host::parse(parent.unwrap_or(pattern).trim_end_matches('.'))?.to_string(),
            with_subdomains: parent.is_some(),
        })
    }
}
