//! A document's elements in a row, so that a query need not follow the links of the tree.
//!
//! The first query lists them, and any edit of the tree drops the list.

use std::sync::OnceLock;

use super::arena::{Data, Link};
use super::fingerprint::Mark;
use super::{Document, Element, Tag};

#[derive(Clone, Default)]
pub(super) struct LazyOrder(OnceLock<Order>);

/// The elements below the root, in document order, without the contents of templates.
#[derive(Clone)]
struct Order {
    links: Vec<Link>,
    /// Each one's [`Tag`], as a byte for `memchr` to find.
    tags: Vec<u8>,
}

impl Order {
    fn of(document: &Document) -> Self {
        let records = document.arena.records();
        let mut links = vec![Link::NONE; records.len()];
        let mut tags = vec![0; records.len()];
        let mut len = 0;
        // The siblings to come back to. The first entry ends the walk.
        let (mut pending, mut depth) = (vec![Link::NONE; 64], 1);
        let mut link = records[document.root.index()].first_child;
        while link != Link::NONE {
            // The parser mostly creates nodes in document order. Counting on that, and branching on
            // nothing else, lets the processor run ahead of the links.
            for (index, record) in (link.index()..).zip(&records[link.index()..]) {
                let tag = match &record.data {
                    Data::Element(element) => Some(element.tag),
                    _ => None,
                };
                (links[len], tags[len]) = (link, tag.unwrap_or_default() as u8);
                len += usize::from(tag.is_some());
                if depth + 2 > pending.len() {
                    pending.resize(2 * pending.len(), Link::NONE);
                }
                for next in [record.next_sibling, record.first_child] {
                    pending[depth] = next;
                    depth += usize::from(next != Link::NONE);
                }
                depth -= 1;
                link = pending[depth];
                if link.index() != index + 1 {
                    break;
                }
            }
        }
        links.truncate(len);
        tags.truncate(len);
        Self { links, tags }
    }
}

impl Document {
    /// The same elements as `root().elements()`.
    pub(crate) fn listed_elements(&self) -> Listed<'_> {
        let Order { links, tags } = self.order.0.get_or_init(|| Order::of(self));
        Listed { document: self, links, tags }
    }
}

/// The iterator of [`Document::listed_elements`].
#[derive(Clone)]
pub(crate) struct Listed<'a> {
    document: &'a Document,
    links: &'a [Link],
    tags: &'a [u8],
}

impl<'a> Listed<'a> {
    /// The next element with one of these tags.
    #[inline]
    pub(crate) fn next_of(&mut self, wanted: &TagSet) -> Option<Element<'a>> {
        let at = match wanted.few[..wanted.len.min(4)] {
            [] => None,
            [a] => memchr::memchr(a, self.tags),
            [a, b] => memchr::memchr2(a, b, self.tags),
            [a, b, c] => memchr::memchr3(a, b, c, self.tags),
            _ => self.tags.iter().position(|tag| wanted.has(*tag)),
        };
        self.take_at(at)
    }

    /// The next element that [may be called](Element::may_be_called) so.
    #[inline]
    pub(crate) fn next_called(&mut self, mark: Mark) -> Option<Element<'a>> {
        let at = self.links.iter().copied().position(self.document.may_be_called(mark));
        self.take_at(at)
    }

    #[inline]
    fn take_at(&mut self, at: Option<usize>) -> Option<Element<'a>> {
        let Some(at) = at.filter(|at| *at < self.links.len()) else {
            (self.links, self.tags) = (&[], &[]);
            return None;
        };
        let link = self.links[at];
        (self.links, self.tags) = (&self.links[at + 1..], &self.tags[at + 1..]);
        self.document.view(link)?.as_element()
    }
}

impl<'a> Iterator for Listed<'a> {
    type Item = Element<'a>;

    #[inline]
    fn next(&mut self) -> Option<Element<'a>> {
        self.take_at(Some(0))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.links.len(), Some(self.links.len()))
    }
}

impl ExactSizeIterator for Listed<'_> {}

/// Some tags. [`Tag::Other`] stands for every name that is not well known.
#[derive(Clone, Copy, Default)]
pub(crate) struct TagSet {
    bits: [u64; 4],
    /// The first ones added.
    few: [u8; 4],
    len: usize,
}

impl TagSet {
    #[inline]
    fn has(&self, tag: u8) -> bool {
        self.bits[usize::from(tag / 64)] & 1 << (tag % 64) != 0
    }
}

impl FromIterator<Tag> for TagSet {
    fn from_iter<I: IntoIterator<Item = Tag>>(tags: I) -> Self {
        const _: () = assert!(size_of::<Tag>() == 1);
        let mut set = Self::default();
        for tag in tags.into_iter().map(|tag| tag as u8) {
            if !set.has(tag) {
                set.bits[usize::from(tag / 64)] |= 1 << (tag % 64);
                set.few[set.len.min(3)] = tag;
                set.len += 1;
            }
        }
        set
    }
}
