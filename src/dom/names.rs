//! Element names as integers.

use std::ops::Range;

use super::Tag;
use crate::construct::NameTable;

/// An element's name as an integer: within one document, equal names have equal IDs. The ID of a
/// well-known name is the same in every document, and is made from its [`Tag`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameId(u32);

impl NameId {
    /// A small number, to index a table with.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// No element has the ID of [`Tag::Other`].
impl From<Tag> for NameId {
    #[inline]
    fn from(tag: Tag) -> Self {
        Self(tag as u32)
    }
}

/// The names in a document that no [`Tag`] spells.
#[derive(Clone, Debug, Default)]
pub(super) struct Names(NameTable);

impl Names {
    #[inline]
    pub fn get(&self, id: NameId) -> &str {
        match Tag::ALL.get(id.index()) {
            Some(tag) => tag.as_str(),
            None => self.0.name(id.index() - Tag::COUNT),
        }
    }

    /// A buffer, and where in it the name lies.
    #[inline(always)]
    pub fn locate(&self, id: NameId) -> (&str, Range<usize>) {
        match Tag::ALL.get(id.index()) {
            Some(tag) => (tag.padded(), 0..tag.as_str().len()),
            None => self.0.locate(id.index() - Tag::COUNT),
        }
    }

    pub fn find(&self, name: &str) -> Option<NameId> {
        match Tag::from_name(name) {
            Tag::Other => self.0.find(name).map(Self::id),
            tag => Some(tag.into()),
        }
    }

    /// The ID of a name that no [`Tag`] spells.
    pub fn intern_unknown(&mut self, name: &str) -> NameId {
        Self::id(self.0.find(name).unwrap_or_else(|| self.0.add(name)))
    }

    pub fn intern(&mut self, name: &str) -> NameId {
        self.find(name).unwrap_or_else(|| Self::id(self.0.add(name)))
    }

    fn id(number: usize) -> NameId {
        NameId((Tag::COUNT + number) as u32)
    }
}
