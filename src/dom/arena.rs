//! The nodes of a document and the links between them.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::strings::Str;
use super::{NameId, Namespace, Tag};

/// Names a node of one [`Document`](super::Document), for as long as that lives. The parser numbers
/// nodes as it creates them, which is not always the order of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// A number below [`Document::id_bound`](super::Document::id_bound), to index a table with.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize
    }
}

/// A [`NodeId`] or none. None leads to a spare record, so following it needs no test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Link(u32);

impl Link {
    pub const NONE: Self = Self(0);
    pub const DOCUMENT: Self = Self(1);

    #[inline]
    pub fn id(self) -> Option<NodeId> {
        NonZeroU32::new(self.0).map(NodeId)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The contents of this template, which are always the next record.
    #[inline]
    pub fn contents(self) -> Self {
        Self(self.0 + 1)
    }

    /// The template that has these contents.
    #[inline]
    pub fn host(self) -> Self {
        Self(self.0 - 1)
    }
}

impl From<NodeId> for Link {
    #[inline]
    fn from(id: NodeId) -> Self {
        Self(id.0.get())
    }
}

/// What a node holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Data {
    Document,
    Fragment,
    TemplateContents,
    Element(ElementData),
    Text(Str),
    /// Text that was added to or replaced: an index into the document's `grown_texts`.
    GrownText(u32),
    Comment(Str),
    /// An index into the document's `parts`: the name, the public ID and the system ID.
    Doctype(u32),
    /// An index into the document's `parts`: the target and the data.
    Instruction(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ElementData {
    pub namespace: Namespace,
    pub tag: Tag,
    /// If so, `first_attribute` is an index into the document's `edited_attributes`.
    pub edited: bool,
    /// Whether it was made from another element, as a reopened formatting element is.
    pub is_copy: bool,
    pub name: NameId,
    pub first_attribute: u32,
    pub attribute_count: u32,
}

impl ElementData {
    #[inline]
    pub fn is(&self, tag: Tag) -> bool {
        self.tag == tag && self.namespace == Namespace::Html
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub parent: Link,
    pub first_child: Link,
    /// The previous sibling or, for a first child, the last one.
    previous: Link,
    pub next_sibling: Link,
    pub data: Data,
}

const _: () = assert!(size_of::<Record>() == 32);

#[derive(Clone, Debug)]
pub(super) struct Arena {
    records: Vec<Record>,
}

impl Arena {
    /// An arena that holds the document node, with room for `capacity` more.
    pub fn with_capacity(capacity: usize) -> Self {
        let mut arena = Self { records: Vec::with_capacity(capacity + 2) };
        arena.add(Data::Fragment);
        arena.add(Data::Document);
        arena
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[cfg(feature = "select")]
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    #[inline(always)]
    pub fn records_mut(&mut self) -> &mut Vec<Record> {
        &mut self.records
    }

    /// Creates a node without a parent.
    #[inline(always)]
    pub fn add(&mut self, data: Data) -> Link {
        let link = Link(u32::try_from(self.len()).expect("a document holds 2^32 nodes"));
        self.records.push(Record {
            parent: Link::NONE,
            first_child: Link::NONE,
            previous: link,
            next_sibling: Link::NONE,
            data,
        });
        link
    }

    #[inline]
    pub fn last_child(&self, parent: Link) -> Link {
        self[self[parent].first_child].previous
    }

    #[inline]
    pub fn previous_sibling(&self, node: Link) -> Link {
        let previous = self[node].previous;
        if self[previous].next_sibling == node { previous } else { Link::NONE }
    }

    /// Makes `node`, which has no parent, the last child of `parent`.
    #[inline(always)]
    pub fn append(&mut self, parent: Link, node: Link) {
        let first = &mut self[parent].first_child;
        // Whether a parent is empty cannot be predicted. An only child is its own `previous`, so
        // the same steps serve for it.
        *first = std::hint::select_unpredictable(*first == Link::NONE, node, *first);
        let first = *first;
        let last = std::mem::replace(&mut self[first].previous, node);
        self[last].next_sibling = node;
        let record = &mut self[node];
        (record.parent, record.previous, record.next_sibling) = (parent, last, Link::NONE);
    }

    /// Puts `node`, which has no parent, before `sibling`, which has one.
    pub fn insert_before(&mut self, sibling: Link, node: Link) {
        let Record { parent, previous, .. } = self[sibling];
        if self[parent].first_child == sibling {
            self[parent].first_child = node;
        } else {
            self[previous].next_sibling = node;
        }
        self[sibling].previous = node;
        let record = &mut self[node];
        (record.parent, record.previous, record.next_sibling) = (parent, previous, sibling);
    }

    /// Takes `node` from its parent, if it has one.
    pub fn detach(&mut self, node: Link) {
        let Record { parent, previous, next_sibling, .. } = self[node];
        if parent == Link::NONE {
            return;
        }
        let first = self[parent].first_child;
        if first == node {
            self[parent].first_child = next_sibling;
        } else {
            self[previous].next_sibling = next_sibling;
        }
        let follower = if next_sibling == Link::NONE { first } else { next_sibling };
        self[follower].previous = previous;
        let record = &mut self[node];
        (record.parent, record.previous, record.next_sibling) = (Link::NONE, node, Link::NONE);
    }

    /// Appends the children of `from` to `to`.
    pub fn move_children(&mut self, from: Link, to: Link) {
        while let Some(child) = self[from].first_child.id() {
            self.detach(child.into());
            self.append(to, child.into());
        }
    }
}

impl Index<Link> for Arena {
    type Output = Record;

    #[inline(always)]
    fn index(&self, link: Link) -> &Record {
        &self.records[link.index()]
    }
}

impl IndexMut<Link> for Arena {
    #[inline(always)]
    fn index_mut(&mut self, link: Link) -> &mut Record {
        &mut self.records[link.index()]
    }
}
