//! A view of one element, and its attributes.

use std::ops::Deref;
use std::{fmt, slice};

use super::arena::ElementData;
use super::document::StoredAttribute;
use super::strings::Strings;
use super::{AttributeNamespace, Context, NameId, Namespace, Node, Tag};

/// A [`Node`] that is an element. It has all the methods of a node too.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub(super) node: Node<'a>,
    pub(super) data: &'a ElementData,
}

impl<'a> Element<'a> {
    /// The element as a node.
    #[inline]
    pub fn node(self) -> Node<'a> {
        self.node
    }

    /// The local name: in lower case, but for SVG's `foreignObject` and the like.
    #[inline]
    pub fn name(self) -> &'a str {
        self.node.document.names.get(self.data.name)
    }

    /// The [`name`](Self::name) as an integer, to compare with
    /// [`Document::name_id`](super::Document::name_id).
    #[inline]
    pub fn name_id(self) -> NameId {
        self.data.name
    }

    /// The namespace.
    #[inline]
    pub fn namespace(self) -> Namespace {
        self.data.namespace
    }

    /// The well-known name, whatever the namespace: SVG has a `title` and an `a` too.
    #[inline]
    pub fn tag(self) -> Tag {
        self.data.tag
    }

    /// The well-known name of an HTML element, and [`Tag::Other`] for any other element.
    #[inline]
    pub fn html_tag(self) -> Tag {
        if self.is_html() { self.data.tag } else { Tag::Other }
    }

    /// Whether this is the HTML element with that name.
    #[inline]
    pub fn is(self, tag: Tag) -> bool {
        self.data.is(tag)
    }

    /// Whether the element is in the HTML namespace.
    #[inline]
    pub fn is_html(self) -> bool {
        self.data.namespace == Namespace::Html
    }

    /// The attributes, in source order.
    #[inline]
    pub fn attributes(self) -> Attributes<'a> {
        Attributes {
            stored: self.node.document.attributes_of(self.data).iter(),
            strings: &self.node.document.strings,
            owner: self.data.namespace,
        }
    }

    /// The value of the attribute with this name, in any ASCII case: `href`, `viewBox`,
    /// `xlink:href`. It is `""` for an attribute written without a value.
    #[inline]
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let document = self.node.document;
        let index = self.attribute_index(name)?;
        Some(document.strings.get(document.attributes_of(self.data)[index].value))
    }

    #[inline]
    pub(super) fn attribute_index(self, name: &str) -> Option<usize> {
        let document = self.node.document;
        for (index, stored) in document.attributes_of(self.data).iter().enumerate() {
            if stored.name.len() == name.len() {
                // The first test is cheap, and the second finds nearly every name that is there.
                let (own, name) = (document.strings.get(stored.name).as_bytes(), name.as_bytes());
                let starts_alike =
                    own.first().map(|it| it | 0x20) == name.first().map(|it| it | 0x20);
                if starts_alike && (own == name || own.eq_ignore_ascii_case(name)) {
                    return Some(index);
                }
            }
        }
        None
    }

    /// For an element with attributes, a number that is the same only for its unedited copies.
    #[cfg(feature = "style")]
    #[inline]
    pub(crate) fn attributes_key(self) -> usize {
        self.node.document.attributes_of(self.data).as_ptr().addr()
    }

    /// A number for the element's attributes, if it shares them with the element that it was copied
    /// from. Elements with the same number have the same name and attributes.
    ///
    /// A formatting element that is left open is copied into every later block, so a few bytes can
    /// repeat any number of attributes. Keep what you work out from them under this number.
    #[inline]
    pub fn shared_attributes(self) -> Option<usize> {
        let ElementData { is_copy, edited, first_attribute, attribute_count, .. } = *self.data;
        (is_copy && !edited && attribute_count > 0).then_some(first_attribute as usize)
    }

    /// Whether there is an attribute with this name, in any ASCII case.
    #[inline]
    pub fn has_attribute(self, name: &str) -> bool {
        self.attribute_index(name).is_some()
    }

    /// The words of the `class` attribute.
    #[inline]
    pub fn classes(self) -> impl Iterator<Item = &'a str> + Clone {
        self.attribute("class").unwrap_or_default().split_ascii_whitespace()
    }

    /// The fragment that holds what was written inside a `template`.
    #[inline]
    pub fn template_contents(self) -> Option<Node<'a>> {
        if !self.is(Tag::Template) {
            return None;
        }
        self.node.document.view(self.node.link().contents())
    }
}

/// The context for parsing a fragment as this element's `innerHTML`.
impl From<Element<'_>> for Context {
    fn from(element: Element<'_>) -> Self {
        let mut context = Self::new(element.namespace(), element.name());
        context.encoding = element.attribute("encoding").map(str::to_owned);
        let mut ancestors = element.ancestors().filter_map(Node::as_element);
        context.in_form = ancestors.any(|ancestor| ancestor.is(Tag::Form));
        context.quirks_mode = element.document().quirks_mode();
        context
    }
}

impl<'a> Deref for Element<'a> {
    type Target = Node<'a>;

    #[inline]
    fn deref(&self) -> &Node<'a> {
        &self.node
    }
}

impl<'a> From<Element<'a>> for Node<'a> {
    #[inline]
    fn from(element: Element<'a>) -> Self {
        element.node
    }
}

impl PartialEq for Element<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for Element<'_> {}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.name())?;
        for Attribute { name, value, .. } in self.attributes() {
            write!(f, " {name}={value:?}")?;
        }
        f.write_str(">")
    }
}

/// Writes [`Node::html`].
impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_html(f)
    }
}

/// One attribute of an [`Element`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute<'a> {
    /// The name, with its prefix if it has one: `href`, `viewBox`, `xlink:href`.
    pub name: &'a str,
    /// The value.
    pub value: &'a str,
    owner: Namespace,
}

impl<'a> Attribute<'a> {
    /// The namespace, which only a few attributes of SVG and MathML elements have.
    #[inline]
    pub fn namespace(self) -> Option<AttributeNamespace> {
        self.owner.of_attribute(self.name)
    }

    /// The name without the prefix of its namespace.
    #[inline]
    pub fn local_name(self) -> &'a str {
        let split = self.namespace().and_then(|_| self.name.split_once(':'));
        split.map_or(self.name, |(_, local_name)| local_name)
    }
}

/// The iterator of [`Element::attributes`].
#[derive(Clone)]
pub struct Attributes<'a> {
    stored: slice::Iter<'a, StoredAttribute>,
    strings: &'a Strings,
    owner: Namespace,
}

impl<'a> Iterator for Attributes<'a> {
    type Item = Attribute<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Attribute<'a>> {
        let stored = self.stored.next()?;
        Some(Attribute {
            name: self.strings.get(stored.name),
            value: self.strings.get(stored.value),
            owner: self.owner,
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.stored.size_hint()
    }
}

impl ExactSizeIterator for Attributes<'_> {}

impl fmt::Debug for Attributes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
