//! Element names as integers.

use std::sync::Arc;

use foldhash::HashMap;

use super::Tag;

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
pub(super) struct Names {
    ids: HashMap<Arc<str>, NameId>,
    names: Vec<Arc<str>>,
}

impl Names {
    #[inline]
    pub fn get(&self, id: NameId) -> &str {
        match Tag::ALL.get(id.index()) {
            Some(tag) => tag.as_str(),
            None => &self.names[id.index() - Tag::COUNT],
        }
    }

    pub fn find(&self, name: &str) -> Option<NameId> {
        match Tag::from_name(name) {
            Tag::Other => self.ids.get(name).copied(),
            tag => Some(tag.into()),
        }
    }

    pub fn intern(&mut self, name: &str) -> NameId {
        self.find(name).unwrap_or_else(|| {
            let id = NameId((Tag::COUNT + self.names.len()) as u32);
            let name = Arc::<str>::from(name);
            self.names.push(name.clone());
            self.ids.insert(name, id);
            id
        })
    }
}
