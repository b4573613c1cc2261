//! Finds the attributes that repeat an earlier one's name.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::attributes::{Slot, Store};
use crate::grammar::Run;

/// Up to this many attributes, comparing each pair is quicker than hashing.
const FEW_ATTRIBUTES: usize = 16;

/// A filter over a tag's attribute names, which rules out duplicates in nearly every tag.
#[derive(Clone, Copy, Default)]
pub struct NameFilter {
    /// One bit for each name, chosen by its length and its first and last bytes. No two of the 16
    /// commonest names share one. If two names do, all the bits are set.
    seen: u64,
}

impl NameFilter {
    #[inline(always)]
    pub fn add(&mut self, text: &[u8], name: Run) {
        let [first, last] = [name.start, name.end - 1].map(|at| usize::from(text[at]));
        let bit = 1 << ((first + 9 * last + 4 * (name.end - name.start)) % 64);
        self.seen |= if self.seen & bit == 0 { bit } else { u64::MAX };
    }

    #[inline(always)]
    pub fn may_repeat(self) -> bool {
        self.seen == u64::MAX
    }
}

/// Removes duplicates. It keeps its table from one tag to the next, so as not to allocate.
#[derive(Debug, Default)]
pub struct Duplicates {
    /// The indexes of the attributes that are kept.
    kept: HashTable<usize>,
}

impl Duplicates {
    /// Keeps the first attribute of each name in the tag whose source is `source`, and shows the
    /// rest to `removed`. Yields the number of names compared or hashed.
    pub fn remove(
        &mut self,
        store: &mut Store,
        source: &str,
        mut removed: impl FnMut(Slot),
    ) -> u64 {
        let hasher = (store.slots.len() > FEW_ATTRIBUTES).then(|| {
            // Clearing costs as much as the table is large, so one huge tag must not leave it huge.
            self.kept.clear();
            self.kept.shrink_to(64 * store.slots.len(), |_| 0);
            RandomState::default()
        });
        let (mut count, mut work) = (0, 0);
        for index in 0..store.slots.len() {
            let name = |&index: &usize| store.name(index, source);
            let wanted = name(&index);
            let is_same = |other: &usize| name(other) == wanted;
            let is_repeat = if let Some(hasher) = &hasher {
                work += 1;
                let hash = |index: &usize| hasher.hash_one(name(index));
                let entry = self.kept.entry(hash(&index), is_same, hash);
                let is_repeat = matches!(entry, Entry::Occupied(_));
                entry.or_insert(count);
                is_repeat
            } else {
                work += count as u64;
                (0..count).any(|other| is_same(&other))
            };
            if is_repeat {
                removed(store.slots[index]);
            } else {
                store.slots[count] = store.slots[index];
                if let Some(&change) = store.changes.get(index) {
                    store.changes[count] = change;
                }
                count += 1;
            }
        }
        store.slots.truncate(count);
        store.changes.truncate(count);
        work
    }
}
