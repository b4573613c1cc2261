//! Gives a table that only goes on from the one before, as after a page break, that table's keys.

use super::part::{Part, Shape};
use super::view::Tidy;
use crate::extract::table::model::Table;
use crate::{Budget, LimitError};

/// The memory and work of a copied key, besides its text.
const COST_OF_A_KEY: u64 = 64;

impl Tidy<'_> {
    /// Takes over the keys that the table before ends with, if this one has none and they fit.
    pub(super) fn carry_on(&mut self, budget: &Budget) -> Result<(), LimitError> {
        if !self.parts.first().is_some_and(|part| part.may_continue) {
            return Ok(());
        }
        // Each table of a run is read once for all those after it, and nothing recurses.
        let before = std::iter::successors(self.table.continues(), |it| it.continues());
        let unread = Vec::from_iter(before.take_while(|it| it.data.last_keys.get().is_none()));
        for table in unread.into_iter().rev() {
            let mut tidy = Tidy::keeping(table, &Default::default(), budget, |_| false)?;
            take_keys(tidy.parts.first_mut(), table, budget)?;
            let last = tidy.parts.pop().filter(|it| it.shape == Shape::Columns && it.has_header());
            table.data.last_keys.get_or_init(|| last.map(|part| part.keys).unwrap_or_default());
        }
        take_keys(self.parts.first_mut(), self.table, budget)
    }
}

fn take_keys(
    part: Option<&mut Part<'_>>,
    table: Table<'_>,
    budget: &Budget,
) -> Result<(), LimitError> {
    if let Some(part) = part.filter(|part| part.may_continue)
        && let Some(keys) = table.continues().and_then(|before| before.data.last_keys.get())
        && keys.len() == part.keys.len()
    {
        budget.memory(keys.iter().map(|key| key.len() as u64 + COST_OF_A_KEY).sum())?;
        (part.keys, part.is_continued) = (keys.clone(), true);
    }
    Ok(())
}
