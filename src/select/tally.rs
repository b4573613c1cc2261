//! What matching has cost since it was last charged to a budget.
//!
//! A step is too small to charge on its own, and an error would have to pass through every test.
//! So the matcher only counts, knows when to give up, and is asked for the bill afterwards.

use crate::{Budget, LimitError};

/// A step looks at one node, or makes one test. It costs this much of a budget's work.
const WORK_PER_STEP: u64 = 6;

/// Looking something up in a hash table.
pub(super) const LOOKUP_STEPS: u64 = 2;

/// Adding to a hash table that has outgrown the processor's cache.
const INSERTION_STEPS: u64 = 32;

pub(super) struct Tally {
    pub(super) steps: u64,
    pub(super) bytes: u64,
    steps_left: u64,
    bytes_left: u64,
}

/// One that is never overdrawn.
impl Default for Tally {
    fn default() -> Self {
        Self { steps: 0, bytes: 0, steps_left: u64::MAX, bytes_left: u64::MAX }
    }
}

impl Tally {
    pub(super) fn within(budget: &Budget) -> Self {
        let (allowed, spent) = (budget.allowed(), budget.spent());
        Self {
            steps_left: allowed.work.saturating_sub(spent.work) / WORK_PER_STEP,
            bytes_left: allowed.memory.saturating_sub(spent.memory),
            ..Self::default()
        }
    }

    /// Counts a new entry of a hash table, which holds its old and its new room while it grows.
    pub(super) fn add_entry<T>(&mut self) {
        self.steps += INSERTION_STEPS;
        self.bytes += 4 * size_of::<T>() as u64;
    }

    /// If so, [`settle`](Self::settle) will fail, and no answer matters any more.
    #[inline]
    pub(super) fn is_overdrawn(&self) -> bool {
        self.steps > self.steps_left || self.bytes > self.bytes_left
    }

    /// Charges the budget, and starts again from what that has left.
    #[inline]
    pub(super) fn settle(&mut self, budget: &Budget) -> Result<(), LimitError> {
        budget.work(self.steps * WORK_PER_STEP)?;
        budget.memory(self.bytes)?;
        *self = Self::within(budget);
        Ok(())
    }
}
