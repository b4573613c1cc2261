//! Tables as JSON objects keyed by their headers.

use std::io::{self, Write};

use foldhash::HashMap;

use super::build::WORK_OF_A_REPEAT;
use super::json::{has_escapes, write_heading, write_list, write_string};
use super::model::{Table, offset_of};
use super::outline::{Aside, Outline, Source, Titled};
use super::tidy::{Part, Shape, Tidy, TidyOptions, Value};
use crate::{Budget, Limit, LimitError, Limits};

const BETWEEN_ROWS: &[u8] = b"},{";
/// Values are written in batches of about this many bytes.
const BATCH: usize = 8 << 10;

/// Tables read as records, by way of their [`Tidy`] view: each row an object keyed by the header, a
/// table of labels and values as one object, and nested tables in place.
///
/// ```
/// use nomhtml::{Limits, dom::Document, extract};
///
/// let document = Document::parse("<table><tr><th>Part<th>Count<tr><td>hinge<td>040</table>")?;
/// let tables = extract::tables(&document, &Default::default())?;
/// let records = extract::Records::new(tables.top_level(), None, &Limits::default())?;
///
/// let mut json = Vec::new();
/// records.write_each(&mut json)?;
/// assert_eq!(json, br#"[{"Part":"hinge","Count":"040"}]"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Records<'t> {
    tables: Vec<Table<'t>>,
    /// For those tables and all within them, by [`Table::index`].
    views: HashMap<usize, Tidy<'t>>,
}

impl<'t> Records<'t> {
    /// Finds the keys of `tables` and of the tables in them. `header_rows` says how many rows of
    /// each of `tables` are its header; without it, and in nested tables, the table decides.
    ///
    /// # Errors
    ///
    /// If the keys, which are written again for each row, would pass [`Limits::repeated_bytes`], or
    /// the work would pass the document's [`Budget`].
    pub fn new(
        tables: impl IntoIterator<Item = Table<'t>>,
        header_rows: Option<usize>,
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let tables: Vec<_> = tables.into_iter().collect();
        let chosen: foldhash::HashSet<_> = tables.iter().map(|table| table.index()).collect();
        let options = |table: Table<'_>| TidyOptions {
            header_rows: header_rows.filter(|_| chosen.contains(&table.index())),
        };
        let input_len = tables.first().map_or(0, |table| table.input_len());
        Self::new_within(tables, options, limits, &Budget::new(limits, input_len))
    }

    /// As [`new`](Self::new), with `options` for each table at any depth, as part of a larger job.
    ///
    /// # Errors
    ///
    /// If the keys would pass [`Limits::repeated_bytes`], or `budget` runs out.
    pub fn new_within(
        tables: impl IntoIterator<Item = Table<'t>>,
        options: impl Fn(Table<'t>) -> TidyOptions,
        limits: &Limits,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let tables: Vec<_> = tables.into_iter().collect();
        let (mut views, mut repeated) = (HashMap::default(), 0_u64);
        for table in tables.iter().flat_map(|table| table.with_descendants()) {
            // A table that is inside several of `tables` is written for each.
            budget.work(64 * (1 + table.cells().len() as u64))?;
            if views.contains_key(&table.index()) {
                continue;
            }
            let tidy = Tidy::new(table, &options(table), budget)?;
            repeated = tidy.parts().iter().map(repeated_bytes).fold(repeated, u64::saturating_add);
            if repeated > limits.repeated_bytes {
                let (max, offset) = (limits.repeated_bytes, offset_of(table.element()));
                return Err(LimitError { limit: Limit::RepeatedBytes, max, offset });
            }
            views.insert(table.index(), tidy);
        }
        budget.work(repeated.saturating_mul(WORK_OF_A_REPEAT))?;
        Ok(Self { tables, views })
    }

    /// Writes a JSON list with a `{"path", "caption", "titles", "records", "notes"}` for each table.
    /// The notes are `{"path", "text"}`: all other text in it and in the tables that it holds.
    pub fn write_list(&self, out: &mut impl Write) -> io::Result<()> {
        write_list(&self.tables, out, |&table, out| self.write_described(table, out))
    }

    /// Writes one JSON value for each table, with a line break between two: its records alone or,
    /// if it has titles or notes, the object that [`write_list`](Self::write_list) gives.
    pub fn write_each(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, &table) in self.tables.iter().enumerate() {
            out.write_all(if index > 0 { b"\n" } else { b"" })?;
            match self.has_text_beside(table)? {
                true => self.write_described(table, out)?,
                false => drop(self.write_bare(table, out)?),
            }
        }
        Ok(())
    }

    fn has_text_beside(&self, table: Table<'t>) -> io::Result<bool> {
        let is_plain = |part: &Part<'_>| {
            part.shape() != Shape::Blocks && part.titles().len() + part.notes().len() == 0
        };
        let may_have = |it: Table<'t>| {
            (it != table && it.caption().is_some())
                || !self.views[&it.index()].parts().iter().all(is_plain)
        };
        Ok(table.with_descendants().any(may_have)
            && self
                .write_bare(table, &mut io::sink())?
                .iter()
                .any(|it| it.source != Source::Header))
    }

    /// Writes the records, and returns the text that has no place in them.
    fn write_bare(&self, table: Table<'t>, out: &mut impl Write) -> io::Result<Vec<Aside<'_>>> {
        let mut writer = Writer::new(self, out);
        let outline = writer.outline([table].into_iter(), Some(table));
        writer.open(outline, false)?;
        writer.run()
    }

    fn write_described(&self, table: Table<'t>, out: &mut impl Write) -> io::Result<()> {
        let mut writer = Writer::new(self, out);
        writer.open_described(table)?;
        let notes = writer.run()?;
        out.write_all(br#","notes":"#)?;
        write_list(notes, out, |note, out| {
            write!(out, r#"{{"path":"{}","text":"#, note.table.path())?;
            write_string(&note.text, out)?;
            out.write_all(b"}")
        })?;
        out.write_all(b"}")
    }
}

/// The bytes of a header's keys, times the rows.
fn repeated_bytes(part: &Part<'_>) -> u64 {
    let bytes: u64 = part.keys().iter().map(|key| key.len() as u64).sum();
    if part.shape() == Shape::Columns && part.has_header() {
        bytes.saturating_mul(part.rows().len() as u64)
    } else {
        0
    }
}

/// What is left to write, kept on a stack because tables nest.
enum Step<'a> {
    Punctuation(&'static str),
    /// A part's values from this one on, counting along its rows, and its keys as JSON.
    Values(&'a Part<'a>, usize, Vec<Vec<u8>>),
    /// One of several lists, with its path and titles.
    Titled(Titled<'a>),
    /// A table with its path, caption and titles.
    Described(Table<'a>),
}

struct Writer<'a, 'o, W> {
    records: &'a Records<'a>,
    steps: Vec<Step<'a>>,
    notes: Vec<Aside<'a>>,
    json: Vec<u8>,
    out: &'o mut W,
}

impl<'a, 'o, W: Write> Writer<'a, 'o, W> {
    fn new(records: &'a Records<'a>, out: &'o mut W) -> Self {
        Self { records, steps: Vec::new(), notes: Vec::new(), json: Vec::new(), out }
    }

    fn outline(
        &self,
        tables: impl DoubleEndedIterator<Item = Table<'a>>,
        described: Option<Table<'a>>,
    ) -> Outline<'a> {
        let views = &self.records.views;
        Outline::of(tables, described, |table| &views[&table.index()])
    }

    /// Takes the steps, and returns the text that had no place in them.
    fn run(mut self) -> io::Result<Vec<Aside<'a>>> {
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Punctuation(text) => self.out.write_all(text.as_bytes())?,
                Step::Values(part, from, keys) => self.write_values(part, from, keys)?,
                Step::Titled(Titled { table, titles, part }) => {
                    write!(self.out, r#"{{"path":"{}""#, table.path())?;
                    self.write_titles(&titles)?;
                    self.steps.push(Step::Punctuation("}"));
                    self.push_values(part)?;
                }
                Step::Described(table) => {
                    self.steps.push(Step::Punctuation("}"));
                    self.open_described(table)?;
                }
            }
        }
        Ok(self.notes)
    }

    fn write_titles(&mut self, titles: &[Aside<'_>]) -> io::Result<()> {
        self.out.write_all(br#","titles":"#)?;
        write_list(titles, self.out, |title, out| write_string(&title.text, out))?;
        self.out.write_all(br#","records":"#)
    }

    fn open_described(&mut self, table: Table<'a>) -> io::Result<()> {
        let mut outline = self.outline([table].into_iter(), Some(table));
        write_heading(table, self.out)?;
        match &mut outline.lists[..] {
            [only] => self.write_titles(&std::mem::take(&mut only.titles))?,
            _ => self.write_titles(&[])?,
        }
        self.open(outline, false)
    }

    /// One list is written bare, so that a title or a frame does not change the shape of the data.
    fn open(&mut self, mut outline: Outline<'a>, is_in_cell: bool) -> io::Result<()> {
        match &mut outline.lists[..] {
            [] => {
                let texts: Vec<_> =
                    outline.notes.extract_if(.., |it| it.source != Source::Caption).collect();
                match &texts[..] {
                    [only] if is_in_cell => write_string(&only.text, self.out)?,
                    _ => write_list(texts, self.out, |it, out| write_string(&it.text, out))?,
                }
            }
            [only] => {
                self.notes.append(&mut only.titles);
                self.push_values(only.part)?;
            }
            _ => self.push_list(outline.lists.into_iter().map(Step::Titled)),
        }
        self.notes.append(&mut outline.notes);
        Ok(())
    }

    fn push_list(&mut self, items: impl DoubleEndedIterator<Item = Step<'a>>) {
        self.steps.push(Step::Punctuation("]"));
        for (index, item) in items.rev().enumerate() {
            self.steps.extend((index > 0).then_some(Step::Punctuation(",")));
            self.steps.push(item);
        }
        self.steps.push(Step::Punctuation("["));
    }

    /// Each key is escaped once, together with the punctuation around it.
    fn push_values(&mut self, part: &'a Part<'a>) -> io::Result<()> {
        let mut keys = Vec::with_capacity(part.keys().len());
        for key in part.keys() {
            let mut json = Vec::with_capacity(key.len() + 8);
            json.extend(if keys.is_empty() { BETWEEN_ROWS } else { b"," });
            write_string(key, &mut json)?;
            json.push(b':');
            keys.push(json);
        }
        self.steps.push(Step::Values(part, 0, keys));
        Ok(())
    }

    /// Writes values up to the part's end, or to one with tables in it. That value and the rest are
    /// left as steps.
    fn write_values(
        &mut self,
        part: &'a Part<'a>,
        from: usize,
        keys: Vec<Vec<u8>>,
    ) -> io::Result<()> {
        let is_list = part.shape() == Shape::Columns;
        if part.rows().len() == 0 {
            return self.out.write_all(b"[]");
        }
        // Only a list that is most of its table pays for a pass over the table.
        let is_plain = from == 0
            && part.rows().len() > part.table().height() / 2
            && !has_escapes(part.table());
        let (mut index, mut column) = (from, from % keys.len());
        let mut json = std::mem::take(&mut self.json);
        json.clear();
        let nested = loop {
            let Some(value) = part.value(index) else {
                json.extend_from_slice(if is_list { b"}]" } else { b"}" });
                break None;
            };
            if index == 0 {
                json.extend_from_slice(if is_list { b"[{" } else { b"{" });
            }
            json.extend_from_slice(
                &keys[column][if index == 0 { BETWEEN_ROWS.len() } else { 0 }..],
            );
            (index, column) = (index + 1, if column + 1 == keys.len() { 0 } else { column + 1 });
            if value.has_tables() {
                break Some(value);
            } else if is_plain {
                json.push(b'"');
                json.extend_from_slice(value.text().as_bytes());
                json.push(b'"');
            } else {
                write_string(&value.text(), &mut json)?;
            }
            if json.len() >= BATCH {
                self.out.write_all(&json)?;
                json.clear();
            }
        };
        self.out.write_all(&json)?;
        self.json = json;
        nested.map_or(Ok(()), |value| {
            self.steps.push(Step::Values(part, index, keys));
            self.open_nested(value)
        })
    }

    /// Tables alone in their cell are the value itself. Any text needs an object to keep it.
    fn open_nested(&mut self, value: Value<'a>) -> io::Result<()> {
        let text = value.text();
        if text.is_empty() {
            return self.open(self.outline(value.tables(), None), true);
        }
        self.steps.push(Step::Punctuation("}"));
        self.push_list(value.tables().map(Step::Described));
        self.out.write_all(br#"{"text":"#)?;
        write_string(&text, self.out)?;
        self.out.write_all(br#","tables":"#)
    }
}
