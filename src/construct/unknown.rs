//! Numbers for the names that have no [`Tag`].

use super::Tag;
use super::name_table::NameTable;

/// Names are kept for their next use until they take this many bytes.
const MIN_BUDGET: usize = 16 << 10;

/// Numbers the unknown names of open elements, from [`Tag::COUNT`] up. It forgets those no longer
/// open, so that its size does not follow the document's.
#[derive(Clone, Debug, Default)]
pub(super) struct UnknownNames {
    table: NameTable,
    cost_after_sweep: usize,
}

impl UnknownNames {
    #[inline]
    pub fn find(&self, name: &str) -> Option<usize> {
        Some(Tag::COUNT + self.table.find(name)?)
    }

    pub fn name(&self, number: usize) -> &str {
        self.table.name(number - Tag::COUNT)
    }

    /// Numbers a name that [`find`](Self::find) does not know.
    pub fn add(&mut self, name: &str, is_open: impl Fn(usize) -> bool) -> usize {
        if self.table.cost() > 4 * self.cost_after_sweep + MIN_BUDGET {
            self.table.retain(|number| is_open(Tag::COUNT + number));
            self.cost_after_sweep = self.table.cost();
        }
        Tag::COUNT + self.table.add(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_open_names_and_reuses_the_numbers_of_others() {
        let mut names = UnknownNames::default();
        let open = names.add("open", |_| true);
        for index in 0..10_000 {
            let number = names.add(&format!("x-{index}"), |number| number == open);
            assert!(number != open && number < Tag::COUNT + MIN_BUDGET / 16);
        }
        assert_eq!(names.find("open"), Some(open));
        assert_eq!(names.name(open), "open");
        assert_eq!(names.find("x-0"), None);
    }
}
