//! The list of active formatting elements.
//!
//! Spec: `#the-list-of-active-formatting-elements`.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use foldhash::HashMap;

use super::Tag;
use super::list::{Id, NamedList};
use super::saved::SavedAttributes;
use crate::tokenizer::StartTag;

/// How many equal elements the Noah's Ark clause allows after the last marker.
const ARK_ROOM: usize = 3;

/// The formatting elements' tags are all below this.
const TAGS: usize = Tag::U as usize + 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Entry<Node> {
    pub node: Node,
    pub tag: Tag,
    /// Where the element is on the stack, if that element's `formatting` is this entry.
    pub element: Id,
    section: u64,
    attributes: SavedAttributes,
    /// Its key in the `ark`, if it is there.
    identity: Option<Arc<Identity>>,
}

/// It is equal for entries of one section with the same tag and attributes, in any order.
type Identity = (u64, Tag, String);

/// Markers are not entries: they divide the list into sections, and each entry knows its own.
#[derive(Clone, Debug)]
pub(super) struct ActiveFormatting<Node> {
    list: NamedList<Entry<Node>, TAGS>,
    /// One more than the number of markers, so that [`Id::NONE`] is in no section.
    section: u64,
    /// Equal entries, earliest first. Working out an identity is slow, so entries are only put here
    /// once a section has more than [`ARK_ROOM`] of their tag.
    ark: Option<HashMap<Arc<Identity>, Vec<Id>>>,
    /// By tag, the attributes of an element that has no entry yet.
    aside: [SavedAttributes; TAGS],
    /// Steps taken by searches.
    pub work: u64,
}

impl<Node: Copy + Default> ActiveFormatting<Node> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            list: NamedList::new(),
            section: 1,
            ark: None,
            aside: [SavedAttributes::NONE; TAGS],
            work: 0,
        }
    }

    pub fn clear(&mut self) {
        // One by one, so that their buffers are kept.
        while self.last() != Id::NONE {
            self.remove(self.last());
        }
        self.section = 1;
        self.work = 0;
    }

    #[inline(always)]
    pub fn last(&self) -> Id {
        self.list.last()
    }

    #[inline]
    pub fn before(&self, id: Id) -> Id {
        self.list.before(id)
    }

    #[inline]
    pub fn after(&self, id: Id) -> Id {
        self.list.after(id)
    }

    #[inline(always)]
    pub fn is_after_last_marker(&self, id: Id) -> bool {
        self[id].section == self.section
    }

    /// The last entry with this tag after the last marker.
    #[inline(always)]
    pub fn find(&self, tag: Tag) -> Option<Id> {
        Some(self.list.last_named(tag as usize)).filter(|&id| self.is_after_last_marker(id))
    }

    #[inline]
    pub fn push_marker(&mut self) {
        self.section += 1;
    }

    /// Removes the last marker, which no entry may follow.
    #[inline]
    pub fn pop_marker(&mut self) {
        self.section = (self.section - 1).max(1);
    }

    /// Keeps the attributes for the next entry with this tag.
    #[inline(always)]
    pub fn set_aside(&mut self, tag: Tag, token: &StartTag<'_>) {
        self.aside[tag as usize].set(token);
    }

    /// Appends an entry for the open `element`.
    #[inline(always)]
    pub fn push(&mut self, node: Node, element: Id, tag: Tag) -> Id {
        let (id, entry) = self.list.push(tag as usize);
        (entry.node, entry.element, entry.tag, entry.section) = (node, element, tag, self.section);
        std::mem::swap(&mut entry.attributes, &mut self.aside[tag as usize]);
        id
    }

    /// The entry that has to leave because `newest` is one too many of its kind.
    ///
    /// Spec: `#noah`.
    #[inline(always)]
    pub fn surplus(&mut self, newest: Id) -> Option<Id> {
        let oldest = (0..ARK_ROOM).fold(newest, |id, _| self.list.namesake_before(id));
        if self.is_after_last_marker(oldest) { self.board_ark(newest) } else { None }
    }

    #[cold]
    fn board_ark(&mut self, newest: Id) -> Option<Id> {
        let mut waiting = Vec::new();
        let mut id = newest;
        while self.is_after_last_marker(id) && self[id].identity.is_none() {
            self.work += 1;
            waiting.push(id);
            id = self.list.namesake_before(id);
        }
        let mut surplus = None;
        for id in waiting.into_iter().rev() {
            let identity = identity(&self[id]);
            let equals = self.ark.get_or_insert_default().entry(identity.clone()).or_default();
            equals.push(id);
            surplus = (equals.len() > ARK_ROOM).then_some(equals[0]);
            self[id].identity = Some(identity);
        }
        surplus
    }

    #[inline(always)]
    pub fn remove(&mut self, id: Id) {
        let entry = self.list.remove(id);
        if entry.attributes.is_large() | entry.identity.is_some() {
            self.release(id);
        }
    }

    #[cold]
    fn release(&mut self, id: Id) {
        let Some(identity) = std::mem::take(&mut self[id]).identity else {
            return;
        };
        if let Some(ark) = &mut self.ark
            && let Some(equals) = ark.get_mut(&identity)
        {
            equals.retain(|&equal| equal != id);
            if equals.is_empty() {
                ark.remove(&identity);
            }
        }
    }

    /// Moves an entry to just after a later one.
    pub fn move_after(&mut self, id: Id, anchor: Id) {
        while self.before(id) != anchor && id != self.last() {
            self.work += 1;
            self.list.swap_with_next(id);
        }
    }
}

fn identity<Node>(entry: &Entry<Node>) -> Arc<Identity> {
    Arc::new((entry.section, entry.tag, entry.attributes.spelling()))
}

impl<Node> Index<Id> for ActiveFormatting<Node> {
    type Output = Entry<Node>;

    #[inline(always)]
    fn index(&self, id: Id) -> &Entry<Node> {
        &self.list[id]
    }
}

impl<Node> IndexMut<Id> for ActiveFormatting<Node> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Entry<Node> {
        &mut self.list[id]
    }
}
