//! Finds the attributes that repeat an earlier one's name.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::attributes::Slot;
use crate::grammar::Run;

/// Up to this many attributes, comparing each pair is quicker than hashing.
const FEW_ATTRIBUTES: usize = 16;

/// A filter over a tag's attribute names, which rules out duplicates in nearly every tag.
#[derive(Default)]
pub struct NameFilter {
    /// One bit for each name, chosen by its length and its first and last bytes. No two of the 16
    /// commonest names share one.
    seen: u64,
    pub may_repeat: bool,
}

impl NameFilter {
    #[inline(always)]
    pub fn add(&mut self, text: &[u8], name: Run) {
        let byte = |at| text.get(at).map_or(0, |&byte| usize::from(byte));
        let bit = 1
            << ((byte(name.start)
                + 9 * byte(name.end.wrapping_sub(1))
                + 4 * (name.end - name.start))
                % 64);
        if self.seen & bit != 0 {
            std::hint::cold_path();
            self.may_repeat = true;
        }
        self.seen |= bit;
    }
}

/// Removes duplicates. It keeps its table from one tag to the next, so as not to allocate.
#[derive(Default)]
pub struct Duplicates {
    kept: HashTable<Slot>,
}

impl Duplicates {
    /// Keeps the first attribute of each name, and shows the rest to `removed`. Yields the number
    /// of names compared or hashed.
    pub fn remove<'a>(
        &mut self,
        slots: &mut Vec<Slot>,
        name: impl Fn(&Slot) -> &'a str,
        mut removed: impl FnMut(Slot),
    ) -> u64 {
        let hasher = (slots.len() > FEW_ATTRIBUTES).then(|| {
            // Clearing costs as much as the table is large, so one huge tag must not leave it huge.
            self.kept.clear();
            self.kept.shrink_to(64 * slots.len(), |_| 0);
            RandomState::default()
        });
        let (mut count, mut work) = (0, 0);
        for index in 0..slots.len() {
            let (slot, wanted) = (slots[index], name(&slots[index]));
            let is_same = |other: &Slot| name(other) == wanted;
            let is_repeat = if let Some(hasher) = &hasher {
                work += 1;
                let entry = self
                    .kept
                    .entry(hasher.hash_one(wanted), is_same, |slot| hasher.hash_one(name(slot)));
                let is_repeat = matches!(entry, Entry::Occupied(_));
                entry.or_insert(slot);
                is_repeat
            } else {
                work += count as u64;
                slots[..count].iter().any(is_same)
            };
            if is_repeat {
                removed(slot);
            } else {
                slots[count] = slot;
                count += 1;
            }
        }
        slots.truncate(count);
        work
    }
}
