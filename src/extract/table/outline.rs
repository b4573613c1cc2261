//! Looks through frames: the lists of some tables in reading order, each with the text above it.

use std::borrow::Cow;

use super::model::Table;
use super::tidy::{Part, Shape, Tidy, Value};

/// Text that is neither a key nor a value, and the table that it is in.
#[derive(Debug)]
pub(super) struct Aside<'a> {
    pub table: Table<'a>,
    pub text: Cow<'a, str>,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Cell,
    Caption,
    /// A header that has no rows.
    Header,
}

/// A part that has keys, and its titles.
#[derive(Debug)]
pub(super) struct Titled<'a> {
    pub table: Table<'a>,
    pub titles: Vec<Aside<'a>>,
    pub part: &'a Part<'a>,
}

#[derive(Debug, Default)]
pub(super) struct Outline<'a> {
    pub lists: Vec<Titled<'a>>,
    /// Footnotes, the text after the last list, and the names in a header that has no rows.
    pub notes: Vec<Aside<'a>>,
}

enum Item<'a> {
    Table(Table<'a>),
    Part(Table<'a>, &'a Part<'a>),
    Block(Table<'a>, Value<'a>),
}

impl<'a> Outline<'a> {
    /// The caption of `described` is left out, as the caller gives it.
    pub fn of(
        tables: impl DoubleEndedIterator<Item = Table<'a>>,
        described: Option<Table<'a>>,
        tidy: impl Fn(Table<'a>) -> &'a Tidy<'a>,
    ) -> Self {
        let mut waiting: Vec<_> = tables.rev().map(Item::Table).collect();
        let (mut outline, mut texts, mut is_framed) =
            (Self::default(), Vec::new(), waiting.len() > 1);
        while let Some(item) = waiting.pop() {
            let (Item::Table(table) | Item::Part(table, _) | Item::Block(table, _)) = item;
            let aside =
                |value: Value<'a>| Aside { table, text: value.text(), source: Source::Cell };
            match item {
                Item::Table(_) => {
                    let caption =
                        table.caption().filter(|it| !it.is_empty() && described != Some(table));
                    texts.extend(caption.map(|it| Aside {
                        table,
                        text: it.into(),
                        source: Source::Caption,
                    }));
                    waiting
                        .extend(tidy(table).parts().iter().rev().map(|it| Item::Part(table, it)));
                }
                Item::Block(_, value) => {
                    texts.extend(Some(aside(value)).filter(|it| !it.text.is_empty()));
                    waiting.extend(value.tables().rev().map(Item::Table));
                    is_framed |= value.has_tables();
                }
                Item::Part(_, part) if part.shape() == Shape::Blocks => {
                    let start = waiting.len();
                    waiting.extend(part.rows().flatten().map(|value| Item::Block(table, value)));
                    waiting[start..].reverse();
                }
                Item::Part(_, part) => {
                    texts.extend(part.titles().map(aside));
                    let unused = if part.rows().len() == 0 { part.keys().len() } else { 0 };
                    let names = (0..unused).flat_map(|key| part.names(key)).map(aside);
                    // In a frame, one `th` alone is a banner.
                    if unused == 1 && is_framed {
                        texts.extend(names);
                    } else {
                        outline
                            .notes
                            .extend(names.map(|it| Aside { source: Source::Header, ..it }));
                        outline.lists.push(Titled {
                            table,
                            titles: std::mem::take(&mut texts),
                            part,
                        });
                    }
                    outline.notes.extend(part.notes().map(aside));
                }
            }
        }
        outline.notes.append(&mut texts);
        outline
    }
}
