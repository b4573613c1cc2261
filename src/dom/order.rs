//! A document's elements in a row, so that a query need not follow the links of the tree.
//!
//! The first query lists them, and any edit of the tree drops the list.

use std::slice;
use std::sync::OnceLock;

use super::arena::{Data, Link};
use super::fingerprint::Mark;
use super::{Document, Element, Tag};

const END: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct LazyOrder(OnceLock<Order>);

/// The elements below the root, in document order, without the contents of templates.
#[derive(Clone)]
struct Order {
    links: Vec<Link>,
    /// For each, the index of the next with the same [`Tag`], or `END`.
    next_alike: Vec<u32>,
    /// For each tag, the index of the first element that has it, or `END`.
    first: Box<[u32; 256]>,
}

impl Order {
    fn of(document: &Document) -> Self {
        let records = document.arena.records();
        let mut links = vec![Link::NONE; records.len()];
        let mut tags = vec![0_u8; records.len()];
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
        links.shrink_to_fit();
        const _: () = assert!(size_of::<Tag>() == 1);
        let (mut next_alike, mut first) = (vec![END; len], Box::new([END; 256]));
        for (index, (next, tag)) in next_alike.iter_mut().zip(&tags[..len]).enumerate().rev() {
            *next = std::mem::replace(&mut first[usize::from(*tag)], index as u32);
        }
        Self { links, next_alike, first }
    }
}

impl Document {
    fn order(&self) -> &Order {
        self.order.0.get_or_init(|| Order::of(self))
    }

    /// The same elements as `root().elements()`.
    pub(crate) fn listed_elements(&self) -> Listed<'_> {
        Listed { document: self, links: self.order().links.iter() }
    }

    /// Those of them that have one of these tags. [`Tag::Other`] stands for all other names.
    pub(crate) fn elements_tagged(&self, tags: impl IntoIterator<Item = Tag>) -> Tagged<'_> {
        let order = self.order();
        let firsts = tags.into_iter().map(|tag| order.first[tag as usize]);
        let mut cursors: Vec<_> = firsts.filter(|first| *first != END).collect();
        cursors.sort_unstable();
        cursors.dedup();
        Tagged { document: self, order, cursors }
    }
}

/// The iterator of [`Document::listed_elements`].
pub(crate) struct Listed<'a> {
    document: &'a Document,
    links: slice::Iter<'a, Link>,
}

impl<'a> Listed<'a> {
    /// The next element that [may be called](Element::may_be_called) so.
    #[inline]
    pub(crate) fn next_called(&mut self, mark: Mark) -> Option<Element<'a>> {
        let may_be_called = self.document.may_be_called(mark);
        self.document.view(*self.links.find(|link| may_be_called(**link))?)?.as_element()
    }
}

impl<'a> Iterator for Listed<'a> {
    type Item = Element<'a>;

    #[inline]
    fn next(&mut self) -> Option<Element<'a>> {
        self.document.view(*self.links.next()?)?.as_element()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.links.size_hint()
    }
}

impl ExactSizeIterator for Listed<'_> {}

/// The iterator of [`Document::elements_tagged`].
pub(crate) struct Tagged<'a> {
    document: &'a Document,
    order: &'a Order,
    /// The index of the next element with each tag.
    cursors: Vec<u32>,
}

impl<'a> Iterator for Tagged<'a> {
    type Item = Element<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Element<'a>> {
        let cursor = self.cursors.iter_mut().min()?;
        let index = *cursor as usize;
        *cursor = *self.order.next_alike.get(index)?;
        self.document.view(self.order.links[index])?.as_element()
    }
}
