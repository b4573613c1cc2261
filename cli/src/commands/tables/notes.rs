//! What `tables` says on standard error.

use nomhtml::dom::Document;
use nomhtml::extract::{self, Table, Tables, Value};

use super::outline::shortened;
use crate::batch::Output;
use crate::commands::wording::counted;

const SPILLS: &str = "text or cells were moved out of a table";
/// How many warnings of one kind a file gets.
const MAX_WARNINGS: usize = 10;
/// How many paths a message lists.
const MAX_PATHS: usize = 50;
/// How many texts a message quotes, and how much of each.
const MAX_QUOTES: usize = 3;
const CHARACTERS_OF_A_QUOTE: usize = 60;

/// Says what is in the source, but in no grid.
pub fn warn_of_missing_data(document: &Document, tables: &Tables<'_>, output: &mut Output) {
    let spills = extract::spills(document);
    for spill in spills.iter().take(MAX_WARNINGS) {
        let line = spill.repair.position.line;
        output.warn_of(SPILLS, format_args!("line {line}: {spill}"));
    }
    if let Some(more @ 1..) = spills.len().checked_sub(MAX_WARNINGS) {
        output.warn_of(SPILLS, format_args!("{more} more like these; `nomhtml check` lists them"));
    }

    let hidden = tables.left_out();
    let counts = [(hidden.tables, "table"), (hidden.rows, "row"), (hidden.cells, "cell")];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
    if !counts.is_empty() {
        let counts = counts.join(", ");
        output.warn_of(
            "hidden tables, rows or cells were left out",
            format_args!("left out as hidden: {counts}; --hidden keeps them"),
        );
    }
}

/// Quotes the first of the titles and notes that a CSV file has no place for.
pub fn warn_of_text_beside(texts: &[Value<'_>], output: &mut Output) {
    const KIND: &str = "titles and notes are not in the CSV";
    let quote =
        |text: &Value<'_>| format!("\"{}\"", shortened(&text.text(), CHARACTERS_OF_A_QUOTE));
    let quotes = Vec::from_iter(texts.iter().take(MAX_QUOTES).map(quote)).join(", ");
    let more = if texts.len() > MAX_QUOTES { ", …" } else { "" };
    if !texts.is_empty() {
        output.warn_of(KIND, format_args!("{KIND}: {quotes}{more}; --format records has them"));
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
