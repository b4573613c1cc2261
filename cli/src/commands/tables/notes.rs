//! What `tables` says on standard error.

use nomhtml::dom::Document;
use nomhtml::extract::{self, Table, Tables};

use crate::batch::Output;
use crate::commands::wording::counted;

/// How many warnings of one kind a file gets.
const MAX_WARNINGS: usize = 10;
/// How many paths a message lists.
const MAX_PATHS: usize = 50;

/// Says what is in the source, but in no grid.
pub fn warn_of_missing_data(document: &Document, tables: &Tables<'_>, output: &mut Output) {
    let spills = extract::spills(document);
    for spill in spills.iter().take(MAX_WARNINGS) {
        let line = spill.repair.position.line;
        output.warn(format_args!("line {line}: {spill}"));
    }
    if let Some(more @ 1..) = spills.len().checked_sub(MAX_WARNINGS) {
        output.warn(format_args!("{more} more like these; `nomhtml check` lists them"));
    }

    let hidden = tables.left_out();
    let counts = [(hidden.tables, "table"), (hidden.rows, "row"), (hidden.cells, "cell")];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
    if !counts.is_empty() {
        let counts = counts.join(", ");
        output.warn(format_args!("left out as hidden: {counts}; --hidden keeps them"));
    }
}

/// `1, 2, 2.1`.
pub fn paths<'t>(mut tables: impl Iterator<Item = Table<'t>>) -> String {
    let first = tables.by_ref().take(MAX_PATHS);
    let first: Vec<_> = first.map(|table| table.path().to_string()).collect();
    match tables.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
