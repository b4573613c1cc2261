//! A page's links, and the resources that it loads.

use super::lines::{Layout, Lines};
use super::resolve::{Address, Resolver};
use super::resources;
use crate::dom::{Element, Namespace, Node, Tag};
use crate::style::render::{Memo, Spacing, Step, View, Walk, shadow};
use crate::{Budget, LimitError};

/// An `a` or `area` element with an `href` or, from [`links_within`], perhaps a resource.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link<'d> {
    /// The element, for its other attributes and its position.
    pub element: Element<'d>,
    /// The name of the attribute that holds the address.
    pub attribute: &'d str,
    /// The address as written.
    pub href: &'d str,
    /// Where it leads.
    pub address: Address,
    rel: Option<&'d str>,
    alt: Option<&'d str>,
}

/// What [`links_within`] lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkOptions {
    /// Whether to list also what the page loads or names: images and each address of a `srcset`,
    /// media, scripts, frames, `link` elements and the target of a refresh.
    pub resources: bool,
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
    let mut found = Finder::default();
    shadow::elements(root).filter_map(move |element| found.link(element, resolver))
}

/// [`links`], perhaps with resources, and charged to a budget: a long base is repeated in every
/// address. The iterator ends after an error.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<a href=/big><img srcset='a.png 1x, b.png 2x'></a>")?;
/// let (resolver, budget) = (extract::Resolver::new(&document, None), document.budget());
/// let options = extract::LinkOptions { resources: true };
/// let links = extract::links_within(document.root(), &resolver, options, &budget);
/// let written: Result<Vec<_>, _> = links.map(|link| link.map(|link| link.href)).collect();
/// assert_eq!(written?, ["/big", "a.png", "b.png"]);
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
pub fn links_within<'d>(
    root: Node<'d>,
    resolver: &Resolver,
    options: LinkOptions,
    budget: &Budget,
) -> impl Iterator<Item = Result<Link<'d>, LimitError>> {
    let (mut elements, mut found) = (shadow::elements(root), Finder::default());
    let (mut waiting, mut is_spent) = (Vec::new(), false);
    std::iter::from_fn(move || {
        let link = loop {
            if is_spent {
                return None;
            }
            if let Some((element, attribute, href)) = waiting.pop() {
                break Link::new(element, attribute, href, resolver);
            }
            let element = elements.next()?;
            if let Some(link) = found.link(element, resolver) {
                break link;
            }
            if options.resources {
                resources::each(element, |name, href| waiting.push((element, name, href)));
                waiting.reverse();
            }
        };
        let charged = budget.work(resolver.work(link.href));
        is_spent = charged.is_err();
        Some(charged.map(|()| link))
    })
}

/// Finds links, once for all the copies of a reopened `a`.
#[derive(Default)]
pub(super) struct Finder<'d>(Memo<Option<Link<'d>>>);

impl<'d> Finder<'d> {
    #[inline(always)]
    pub fn link(&mut self, element: Element<'d>, resolver: &Resolver) -> Option<Link<'d>> {
        if !is_anchor(element) || element.attributes().len() == 0 {
            return None;
        }
        let link = self.0.get(element, || {
            let link = Link::of(element, resolver);
            let parsed = link.as_ref().map_or(0, |link| link.href.len());
            (link, parsed)
        });
        link.map(|link| Link { element, ..link })
    }
}

#[inline]
fn is_anchor(element: Element<'_>) -> bool {
    matches!(element.tag(), Tag::A | Tag::Area)
}

/// The name and the value of the attribute that makes `element` a link.
#[inline]
pub(super) fn href(element: Element<'_>) -> Option<(&'static str, &str)> {
    let named = |name| Some((name, element.attribute(name)?));
    let in_svg = || named("xlink:href").filter(|_| element.namespace() == Namespace::Svg);
    is_anchor(element).then(|| named("href").or_else(in_svg))?
}

impl<'d> Link<'d> {
    #[inline]
    fn of(element: Element<'d>, resolver: &Resolver) -> Option<Self> {
        href(element).map(|(attribute, href)| Self::new(element, attribute, href, resolver))
    }

    #[inline]
    pub(super) fn new(
        element: Element<'d>,
        attribute: &'d str,
        href: &'d str,
        resolver: &Resolver,
    ) -> Self {
        // These are read for each address of a `srcset`, so there is a bound.
        let most = if is_anchor(element) { usize::MAX } else { 64 };
        let (mut rel, mut alt) = (None, None);
        for attribute in element.attributes().take(most) {
            match attribute.name {
                "rel" => rel = Some(attribute.value),
                "alt" => alt = Some(attribute.value),
                _ => {}
            }
        }
        Self { element, attribute, href, address: resolver.resolve(href), rel, alt }
    }

    /// The link's text on one line or, if it has none, the `alt` of the area or of its first image.
    /// A link inside this one keeps its text to itself.
    pub fn text(&self) -> String {
        self.text_within(&Budget::unlimited()).expect("the budget has no limit")
    }

    /// [`text`](Self::text), charged to a budget.
    ///
    /// # Errors
    ///
    /// If the budget's work is spent.
    pub fn text_within(&self, budget: &Budget) -> Result<String, LimitError> {
        let (mut lines, mut alt) = (Lines::new(Layout::OneLine), self.alt);
        if is_anchor(self.element) {
            let mut walk = Walk::at(self.element.node(), View::default());
            walk.next();
            while let Some(step) = walk.next() {
                match step {
                    Step::Open(inner, _) if href(inner).is_some() => walk.skip_children(),
                    Step::Open(image, _) if image.is(Tag::Img) => {
                        alt = alt.or_else(|| image.attribute("alt"));
                    }
                    _ => {}
                }
                lines.add(&step);
            }
            budget.work(walk.work())?;
        }
        if lines.end_passage().is_empty() {
            budget.work(alt.map_or(0, str::len) as u64)?;
            lines.add_text(alt.unwrap_or_default(), Spacing::Collapse);
        }
        Ok(lines.into_string())
    }

    /// The `rel` attribute.
    pub fn rel(&self) -> Option<&'d str> {
        self.rel
    }
}
