//! The text and the attributes of many matches, without reading the same bytes again for each.

use std::ops::Range;

use foldhash::HashMap;

use crate::dom::{Edge, Element, NodeId};

/// Gives each element's [`text`](crate::dom::Node::text). Where elements lie in one another and
/// are asked for in document order, they come to share one walk and one buffer.
///
/// ```
/// use nomhtml::{dom::Document, select::{Selector, Texts}};
///
/// let document = Document::parse("<p>a\n  <b>b</b></p>")?;
/// let (selector, mut texts) = (Selector::parse("p, b")?, Texts::squeezed());
/// let found: Vec<_> = document.select(&selector).map(|it| texts.of(it).to_owned()).collect();
/// assert_eq!(found, ["a b", "b"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Texts<'d> {
    squeezes: bool,
    /// The last element that was walked, and its text.
    outer: Option<Element<'d>>,
    all: String,
    /// It and, once walks repeat each other, the elements in it, in document order.
    ranges: Vec<(NodeId, Range<usize>)>,
    /// The index of the one that was asked for last.
    last: usize,
    /// The nodes and the bytes that all walks have passed.
    walked: usize,
}

impl<'d> Texts<'d> {
    /// One that trims each text, and turns each run of ASCII white space into one space.
    pub fn squeezed() -> Self {
        Self { squeezes: true, ..Self::default() }
    }

    /// The element's text.
    pub fn of(&mut self, element: Element<'d>) -> &str {
        let is_near = self.outer.is_some_and(|it| std::ptr::eq(it.document(), element.document()));
        match self.ranges[self.last..].iter().position(|(id, _)| *id == element.id()) {
            Some(further) if is_near => self.last += further,
            _ => self.walk(element),
        }
        let text = &self.all[self.ranges[self.last].1.clone()];
        if self.squeezes { text.trim_ascii() } else { text }
    }

    fn walk(&mut self, outer: Element<'d>) {
        (self.outer, self.last) = (Some(outer), 0);
        self.all.clear();
        self.ranges.clear();
        let document = outer.document();
        if self.walked <= document.id_bound() + document.source().len() {
            let bytes: usize = outer.texts().map(str::len).sum();
            self.all.reserve_exact(bytes);
            outer.texts().for_each(|text| self.push(text));
            self.walked += bytes + outer.descendants().count();
            return self.ranges.push((outer.id(), 0..self.all.len()));
        }
        // Until an element closes, the end of its range is the index of its parent.
        let mut open = 0;
        for edge in outer.traverse() {
            match edge {
                Edge::Open(node) if let Some(text) = node.as_text() => self.push(text),
                Edge::Open(node) if node.as_element().is_some() => {
                    // A long list is not left to double.
                    if self.ranges.len() == 1 << 16 {
                        self.ranges.reserve_exact(outer.elements().count());
                    }
                    self.ranges.push((node.id(), self.all.len()..open));
                    open = self.ranges.len() - 1;
                }
                Edge::Close(node) if node.as_element().is_some() => {
                    open = std::mem::replace(&mut self.ranges[open].1.end, self.all.len());
                }
                _ => {}
            }
        }
    }

    fn push(&mut self, text: &str) {
        if !self.squeezes {
            return self.all.push_str(text);
        }
        for (index, word) in text.split(|it: char| it.is_ascii_whitespace()).enumerate() {
            if index > 0 && !self.all.ends_with(' ') {
                self.all.push(' ');
            }
            self.all.push_str(word);
        }
    }
}

/// Gives one [`attribute`](Element::attribute) of many elements of a document. It looks only once
/// through the attributes that [copies share](Element::shared_attributes).
#[derive(Clone, Debug)]
pub struct AttributeValues<'n, 'd> {
    name: &'n str,
    of_copies: HashMap<usize, Option<&'d str>>,
}

impl<'n, 'd> AttributeValues<'n, 'd> {
    /// For the attribute with this name, in any ASCII case.
    pub fn new(name: &'n str) -> Self {
        Self { name, of_copies: HashMap::default() }
    }

    /// The element's value, if it has the attribute.
    #[inline]
    pub fn of(&mut self, element: Element<'d>) -> Option<&'d str> {
        let find = || element.attribute(self.name);
        match element.shared_attributes() {
            Some(row) => *self.of_copies.entry(row).or_insert_with(find),
            None => find(),
        }
    }
}
