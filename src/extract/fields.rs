//! Several named values from each item of a page, such as a product's title, price and address.

use std::fmt;
use std::str::FromStr;

use super::resolve::{Address, Resolver};
use super::text::text_within;
use crate::dom::Element;
use crate::select::{Selector, SelectorError};
use crate::style::render::View;
use crate::{Budget, LimitError};

/// The attributes whose value is one address.
const ADDRESSES: [&str; 10] = [
    "action",
    "background",
    "cite",
    "data",
    "data-src",
    "formaction",
    "href",
    "poster",
    "src",
    "xlink:href",
];

/// The work of starting a query and a walk for text.
const WORK_PER_VALUE: u64 = 300;

/// One value to take from each item: the visible text, or an attribute, of the first element in
/// the item that a selector matches.
///
/// It is written `NAME=SELECTOR` or `NAME=SELECTOR@ATTRIBUTE`. With no selector, as in `id=@id`,
/// the value is the item's own.
///
/// ```
/// use nomhtml::extract::{Field, Resolver};
/// use nomhtml::{dom::Document, select::Selector};
///
/// let document = Document::parse("<li><a href=/lamp>Lamp</a> <b>19</b><li>Oar")?;
/// let resolver = Resolver::new(&document, Some(&"https://shop.example/".parse()?));
/// let (url, budget) = ("url=a@href".parse::<Field>()?, document.budget());
/// let mut urls = Vec::new();
/// for item in document.select(&Selector::parse("li")?) {
///     urls.push(url.value(item, &resolver, &budget)?);
/// }
/// assert_eq!(urls, [Some("https://shop.example/lamp".to_owned()), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    name: String,
    selector: Option<Selector>,
    attribute: Option<String>,
}

impl Field {
    /// A field whose `source` is `SELECTOR` or `SELECTOR@ATTRIBUTE`.
    pub fn new(name: &str, source: &str) -> Result<Self, InvalidField> {
        // An `@` in a selector is escaped, or has a quote or a bracket after it.
        let is_attribute = |(before, after): &(&str, &str)| {
            !before.ends_with('\\')
                && !after.trim().is_empty()
                && !after.contains(['"', '\'', ']', ')'])
        };
        let split = source.rsplit_once('@').filter(is_attribute);
        let selector = match split.map_or(source, |(selector, _)| selector).trim() {
            "" | ":scope" => None,
            text => Some(Selector::parse(text).map_err(InvalidField::Selector)?),
        };
        let attribute = split.map(|(_, attribute)| attribute.trim().to_owned());
        Ok(Self { name: name.to_owned(), selector, attribute })
    }

    /// The field's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The field's value in `item`. There is none if nothing matches, or if the first match lacks
    /// the attribute. An address is [resolved](Resolver::resolve_attribute).
    ///
    /// # Errors
    ///
    /// If the budget is spent, as it can be where items lie in one another.
    pub fn value(
        &self,
        item: Element<'_>,
        resolver: &Resolver,
        budget: &Budget,
    ) -> Result<Option<String>, LimitError> {
        budget.work(WORK_PER_VALUE)?;
        let found = match &self.selector {
            Some(selector) => selector.select_within(item, budget).next().transpose()?,
            None => Some(item),
        };
        let Some(element) = found else { return Ok(None) };
        let Some(name) = &self.attribute else {
            return text_within(element.node(), View::default(), budget).map(Some);
        };
        budget.work(4 * element.attributes().len() as u64)?;
        element.attribute(name).map(|it| resolver.resolve_attribute(name, it, budget)).transpose()
    }
}

impl Resolver {
    /// The whole URL, if the attribute is one that holds an address, such as `href` or `src`, and
    /// its value can be resolved. Otherwise the value as it is.
    ///
    /// # Errors
    ///
    /// If the budget's work is spent.
    pub fn resolve_attribute(
        &self,
        name: &str,
        value: &str,
        budget: &Budget,
    ) -> Result<String, LimitError> {
        if !ADDRESSES.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            return Ok(value.to_owned());
        }
        budget.work(self.work(value))?;
        Ok(match self.resolve(value) {
            Address::Relative(_) | Address::Invalid(_) => value.to_owned(),
            address => address.as_str().to_owned(),
        })
    }
}

impl FromStr for Field {
    type Err = InvalidField;

    fn from_str(field: &str) -> Result<Self, InvalidField> {
        // In `a[rel=next]` the `=` is the selector's.
        let is_name = |name: &str| !name.trim().is_empty() && !name.contains('[');
        let split = field.split_once('=').filter(|(name, _)| is_name(name));
        let (name, source) = split.ok_or(InvalidField::NoName)?;
        Self::new(name.trim(), source)
    }
}

/// Why a text is not a [`Field`].
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum InvalidField {
    /// It does not start with a name and `=`.
    NoName,
    /// Its selector is invalid.
    Selector(SelectorError),
}

impl fmt::Display for InvalidField {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoName => out.write_str("write NAME=SELECTOR or NAME=SELECTOR@ATTRIBUTE"),
            Self::Selector(error) => write!(out, "invalid selector: {error}"),
        }
    }
}

impl std::error::Error for InvalidField {}
