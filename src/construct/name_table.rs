//! Numbers for names.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Numbers names from 0 up. They lie in one buffer, and the table keeps their hashes, so a page
/// with a million names allocates nothing for each, and never reads them again to grow.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameTable {
    entries: HashTable<Entry>,
    /// Made for the first name, since most pages have none.
    hasher: Option<RandomState>,
    text: String,
    /// Where each number's name lies in `text`.
    ranges: Vec<Range<usize>>,
    free_numbers: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u32,
    number: u32,
}

/// The table uses both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl NameTable {
    #[inline]
    pub fn name(&self, number: usize) -> &str {
        &self.text[self.ranges[number].clone()]
    }

    /// A buffer, and where in it the name lies.
    #[cfg(feature = "dom")]
    #[inline]
    pub fn locate(&self, number: usize) -> (&str, Range<usize>) {
        (&self.text, self.ranges[number].clone())
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<usize> {
        let hash = self.hasher.as_ref()?.hash_one(name) as u32;
        let is_it = |entry: &Entry| entry.hash == hash && self.name(entry.number as usize) == name;
        Some(self.entries.find(spread(hash), is_it)?.number as usize)
    }

    /// Numbers a name that [`find`](Self::find) does not know.
    pub fn add(&mut self, name: &str) -> usize {
        let hash = self.hasher.get_or_insert_default().hash_one(name) as u32;
        let number = self.free_numbers.pop().unwrap_or_else(|| {
            self.ranges.push(0..0);
            self.ranges.len() as u32 - 1
        });
        self.ranges[number as usize] = self.text.len()..self.text.len() + name.len();
        self.text.push_str(name);
        self.entries.insert_unique(spread(hash), Entry { hash, number }, |it| spread(it.hash));
        number as usize
    }

    /// Roughly how many bytes the names take.
    pub fn cost(&self) -> usize {
        self.text.len() + self.entries.len() * (size_of::<Entry>() + size_of::<Range<usize>>())
    }

    /// Forgets names, whose numbers will be given to others.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        let old_text = std::mem::take(&mut self.text);
        self.entries.retain(|&mut Entry { number, .. }| {
            let is_kept = is_kept(number as usize);
            if is_kept {
                let (range, start) = (&mut self.ranges[number as usize], self.text.len());
                self.text.push_str(&old_text[range.clone()]);
                *range = start..self.text.len();
            } else {
                self.free_numbers.push(number);
            }
            is_kept
        });
        // This takes time in proportion to the capacity.
        self.entries.shrink_to(2 * self.entries.len() + 1024, |it| spread(it.hash));
    }
}
