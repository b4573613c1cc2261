//! A tidy table under one header row, as a data frame wants it.

use std::borrow::Cow;

use foldhash::HashMap;

use super::keys::{STACK_SEPARATOR, keep_apart};
use super::part::{Part, Shape, Value};
use crate::{Budget, LimitError};

/// The name of the column that tells the lists of one table apart.
const SECTION: &str = "section";
const WORK_OF_A_FIELD: u64 = 48;

/// One header row and the rows under it, from [`Tidy::flat`](super::Tidy::flat).
///
/// The lists of a table follow one another, and share the columns that have the same key. If they
/// have titles, a first column, `section`, gives each row's. Labels and values that stand before a
/// list are columns of each of its rows; otherwise they are a row of their own.
#[derive(Debug)]
pub struct Flat<'p, 't> {
    header: Vec<String>,
    lists: Vec<List<'p, 't>>,
    left_out: Vec<Value<'t>>,
}

#[derive(Debug)]
struct List<'p, 't> {
    part: &'p Part<'t>,
    /// For each of the part's keys, its place in the header.
    places: Vec<usize>,
    /// What all its rows have, by place.
    shared: Vec<(usize, Cow<'t, str>)>,
}

impl<'p, 't> Flat<'p, 't> {
    pub(super) fn new(parts: &'p [Part<'t>], budget: &Budget) -> Result<Self, LimitError> {
        let last_list =
            parts.iter().rposition(|part| part.shape == Shape::Columns && part.rows().len() > 0);
        let is_preamble =
            |at: usize| parts[at].shape == Shape::Labels && last_list.is_some_and(|last| at < last);
        let own_rows = || (0..parts.len()).filter(|&at| !is_preamble(at)).map(|at| &parts[at]);
        let has_sections = own_rows().count() > 1 && own_rows().any(|part| !part.titles.is_empty());

        let mut header = Vec::from_iter(has_sections.then(|| SECTION.to_owned()));
        // A label and a column of one name are two things.
        let mut known = HashMap::default();
        let (mut lists, mut preamble, mut is_used) = (Vec::new(), Vec::new(), false);
        let mut left_out = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            let is_section = has_sections && !is_preamble(at) && part.rows().len() > 0;
            left_out.extend(part.titles().filter(|_| !is_section).chain(part.notes()));
            if is_preamble(at) && std::mem::take(&mut is_used) {
                preamble.clear();
            }
            let group = is_preamble(at).then_some(preamble.len());
            let place = |key: &'p String| {
                *known.entry((key, group)).or_insert_with(|| {
                    header.push(key.clone());
                    header.len() - 1
                })
            };
            let places: Vec<_> = part.keys.iter().map(place).collect();
            if is_preamble(at) {
                preamble.extend(places.into_iter().zip(part.rows().flatten().map(|it| it.text())));
                continue;
            }
            let mut shared = preamble.clone();
            let titles: Vec<_> = part.titles().map(|title| title.text()).collect();
            shared.extend(has_sections.then(|| (0, titles.join(STACK_SEPARATOR).into())));
            let bytes: u64 = shared.iter().map(|it| it.1.len() as u64 + WORK_OF_A_FIELD).sum();
            budget.memory(bytes)?;
            budget.work(bytes.saturating_mul(8 * part.rows().len() as u64))?;
            is_used |= part.rows().len() > 0;
            lists.push(List { part, places, shared });
        }
        keep_apart(&mut header);
        if lists.len() > 1 {
            let rows: usize = lists.iter().map(|list| list.part.rows().len()).sum();
            budget.work((rows as u64).saturating_mul(header.len() as u64 * WORK_OF_A_FIELD))?;
        }
        Ok(Self { header, lists, left_out })
    }

    /// The titles and notes that are in no row.
    pub fn left_out(&self) -> impl Iterator<Item = Value<'t>> {
        self.left_out.iter().copied()
    }

    /// The names of the columns. No two are the same.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// Each row's text, with a string for each name in the header.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Cow<'_, str>>> {
        self.lists.iter().flat_map(move |list| {
            list.part.rows().map(move |values| {
                let mut row = vec![Cow::Borrowed(""); self.header.len()];
                for (place, text) in &list.shared {
                    row[*place] = Cow::Borrowed(text);
                }
                for (&place, value) in list.places.iter().zip(values) {
                    row[place] = value.text();
                }
                row
            })
        })
    }
}
