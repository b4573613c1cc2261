//! Makes keys of the cells that name values.

use std::fmt::Write;

use foldhash::{HashMap, HashSet};

use super::columns::{Columns, Rows};
use super::marks::without_colon;
use super::part::{Part, Slot};
use super::sheet::Sheet;
use crate::{Budget, LimitError};

/// What joins the names of stacked headers.
pub(in crate::extract::table) const STACK_SEPARATOR: &str = " / ";
/// The key of a table that has a row to itself, under the row that it belongs to.
pub(super) const DETAILS: &str = "details";
/// The memory and work of a key, besides its text.
const COST_OF_A_KEY: u64 = 128;

/// The cells of `header` over each column, by the column's index.
pub(super) fn names(sheet: &Sheet<'_>, header: &Rows, columns: &Columns) -> Vec<(u32, Slot)> {
    let mut seen = HashSet::default();
    let lowest = header.iter().last().unwrap_or_default();
    let repeats_a_name = !lowest.iter().all(|&name| seen.insert(sheet.text(name)));
    let mut names = Vec::new();
    for row in header.iter() {
        // A spreadsheet may leave a group's name in its first cell, and the rest of them empty.
        let groups = || row.iter().map(|&name| columns.of(name)).filter(|it| it.start > 0);
        let mut steps = groups().zip(groups().skip(1)).map(|(a, b)| b.start - a.start);
        let step = steps.next().filter(|&step| steps.all(|other| other == step));
        let is_unspanned =
            repeats_a_name && !std::ptr::eq(row, lowest) && groups().all(|it| it.len() == 1);
        let step = step.filter(|_| is_unspanned && groups().next().is_some_and(|it| it.start == 1));
        for &name in row {
            let mut covered = columns.of(name);
            if let Some(step) = step.filter(|_| covered.start > 0) {
                covered.end = columns.len().min(covered.start + step);
            }
            names.extend(covered.map(|column| (column as u32, name.into())));
        }
    }
    names.sort_by_key(|name| name.0);
    names
}

/// Gives `part` its `count` keys. One that nothing names is called by `unnamed`.
pub(super) fn set_keys(
    part: &mut Part<'_>,
    count: usize,
    unnamed: impl Fn(usize) -> String,
    budget: &Budget,
) -> Result<(), LimitError> {
    let mut keys = Vec::new();
    for index in 0..count {
        let mut key = String::new();
        for name in part.names(index) {
            let text = name.text();
            // Whoever reads the records types the key, so all its gaps are plain spaces.
            let words = without_colon(&text).split_whitespace();
            for (at, word) in words.enumerate() {
                let gap = if at > 0 {
                    " "
                } else if key.is_empty() {
                    ""
                } else {
                    STACK_SEPARATOR
                };
                key.extend([gap, word]);
            }
            budget.work(16 * text.len() as u64)?;
        }
        budget.memory(2 * key.len() as u64 + COST_OF_A_KEY)?;
        budget.work(4 * COST_OF_A_KEY)?;
        keys.push(if key.is_empty() { unnamed(index) } else { key });
    }
    keep_apart(&mut keys);
    part.keys = keys;
    Ok(())
}

/// Turns `a, a, a` into `a, a (2), a (3)`, passing over a number that another key already has.
pub(super) fn keep_apart(keys: &mut [String]) {
    let mut last_number: HashMap<&str, usize> = keys.iter().map(|key| (&**key, 0)).collect();
    let mut renamed = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let mut number = last_number[&**key] + 1;
        if number > 1 {
            while last_number.contains_key(&*format!("{key} ({number})")) {
                number += 1;
            }
            renamed.push((index, number));
        }
        last_number.insert(key, number);
    }
    for (index, number) in renamed {
        _ = write!(keys[index], " ({number})");
    }
}
