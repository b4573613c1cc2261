//! Numbers for the names that have no [`Tag`].

use foldhash::HashMap;

use super::Tag;

/// What a name costs in memory besides its bytes, roughly.
const OVERHEAD: usize = 48;

/// Names are kept for their next use until they cost this much.
const MIN_BUDGET: usize = 16 << 10;

/// Numbers the unknown names of open elements, from [`Tag::COUNT`] up. It forgets those no longer
/// open, so that its size does not follow the document's.
#[derive(Clone, Debug, Default)]
pub(super) struct UnknownNames {
    numbers: HashMap<Box<str>, usize>,
    free_numbers: Vec<usize>,
    cost: usize,
    cost_after_sweep: usize,
}

impl UnknownNames {
    #[inline]
    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// Numbers a name that [`find`](Self::find) does not know.
    pub fn add(&mut self, name: &str, is_open: impl Fn(usize) -> bool) -> usize {
        if self.cost > 2 * self.cost_after_sweep + MIN_BUDGET {
            self.sweep(is_open);
        }
        let number = self.free_numbers.pop().unwrap_or(Tag::COUNT + self.numbers.len());
        self.numbers.insert(name.into(), number);
        self.cost += name.len() + OVERHEAD;
        number
    }

    fn sweep(&mut self, is_open: impl Fn(usize) -> bool) {
        for (name, number) in self.numbers.extract_if(|_, number| !is_open(*number)) {
            self.free_numbers.push(number);
            self.cost -= name.len() + OVERHEAD;
        }
        // A sweep takes time in proportion to the capacity.
        self.numbers.shrink_to(2 * self.numbers.len() + MIN_BUDGET / OVERHEAD);
        self.cost_after_sweep = self.cost;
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
            assert!(number != open && number < Tag::COUNT + MIN_BUDGET / OVERHEAD);
        }
        assert_eq!(names.find("open"), Some(open));
        assert_eq!(names.find("x-0"), None);
    }
}
