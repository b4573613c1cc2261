//! Finds tables by their text, by the heading before them, and through their frames.

use foldhash::{HashMap, HashSet};

use super::amount::{is_padding, trim};
use super::model::{Table, Tables};
use super::tidy::{Tidy, TidyOptions};
use crate::dom::{NodeId, Tag};
use crate::style::render::{Flow, Step, View, Walk};
use crate::{Budget, LimitError};

/// A longer line in bold is a paragraph, and a longer heading is cut here.
const LONGEST_HEADING: usize = 200;

impl Tables<'_> {
    /// The innermost tables whose own text passes `test`, in the order of [`all`](Self::all). It is
    /// given the caption, each cell, and each row with a space between its cells. Each run of white
    /// space in them is one plain space.
    ///
    /// ```
    /// use nomhtml::{dom::Document, extract};
    ///
    /// let document = Document::parse("<table><td>Net sales<table><td>Net&nbsp;sales<td>8")?;
    /// let tables = extract::tables(&document, &Default::default())?;
    /// let found = tables.matching(|text| text.contains("Net sales"));
    /// assert_eq!(found, [tables.get(&"1.1".parse()?).unwrap()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn matching(&self, mut test: impl FnMut(&str) -> bool) -> Vec<Table<'_>> {
        let mut tables: Vec<_> = self.all().collect();
        let (mut hosts, mut line) = (HashSet::default(), String::new());
        // Backwards, a table comes after all those in it.
        tables.reverse();
        tables.retain(|&table| {
            let holds_match = hosts.contains(&table);
            let is_match = !holds_match && has_match(table, &mut line, &mut test);
            hosts.extend(table.host().filter(|_| holds_match || is_match).map(|cell| cell.table()));
            is_match
        });
        tables.reverse();
        tables
    }

    /// The heading before each table. `view` must be the one that the tables were read with.
    pub fn headings(&self, view: View<'_>) -> Headings {
        let mut finder = HeadingFinder::default();
        Walk::at(self.document.root(), view).for_each(|step| finder.add(&step));
        finder.found
    }
}

fn has_match(table: Table<'_>, line: &mut String, test: &mut impl FnMut(&str) -> bool) -> bool {
    line.clear();
    if table.caption().is_some_and(|caption| test(push_words(caption, line))) {
        return true;
    }
    (0..table.height()).any(|row| {
        line.clear();
        let mut texts =
            table.row_cells(row).map(|cell| trim(cell.text())).filter(|it| !it.is_empty());
        texts.any(|text| test(push_words(text, line))) || (!line.is_empty() && test(line))
    })
}

/// Appends the words of `text`, each after a space unless it is the first, and returns them.
fn push_words<'l>(text: &str, line: &'l mut String) -> &'l str {
    let start = line.len();
    for word in text.split_whitespace() {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    line[start..].trim_start()
}

/// The headings before a document's tables, from [`Tables::headings`].
#[derive(Debug, Default)]
pub struct Headings {
    texts: Vec<String>,
    by_table: HashMap<NodeId, usize>,
}

impl Headings {
    /// The last `h1` to `h6`, or short line all in bold, before `table`. A nested table has only
    /// one that comes after the start of the table around it.
    pub fn of(&self, table: Table<'_>) -> Option<&str> {
        Some(&self.texts[*self.by_table.get(&table.element().id())?])
    }
}

#[derive(Default)]
struct HeadingFinder {
    found: Headings,
    last: Option<usize>,
    /// For each open table, the last heading before it.
    open: Vec<Option<usize>>,
    /// How many of `h1` to `h6` are open.
    depth: usize,
    line: String,
    is_plain: bool,
    /// The last bold line in this cell. Past the cell it is a label or a header, not a heading.
    in_cell: Option<String>,
}

impl HeadingFinder {
    fn add(&mut self, step: &Step<'_>) {
        match *step {
            Step::Text { text, is_bold, .. }
                if !self.is_plain && self.line.len() <= LONGEST_HEADING =>
            {
                self.is_plain = !is_bold && self.depth == 0 && !text.chars().all(is_padding);
                let text = if text.trim_ascii().is_empty() { " " } else { text };
                self.line.extend(text.chars().take(if self.is_plain {
                    0
                } else {
                    2 * LONGEST_HEADING
                }));
            }
            Step::Open(element, look) | Step::Close(element, look)
                if look.flow != Flow::Inline || element.is(Tag::Table) =>
            {
                let opens = matches!(step, Step::Open(..));
                let is_heading = matches!(
                    element.html_tag(),
                    Tag::H1 | Tag::H2 | Tag::H3 | Tag::H4 | Tag::H5 | Tag::H6
                );
                if self.depth > 0 && !is_heading && !element.is(Tag::Table) {
                    return self.line.push(' ');
                }
                self.end_line();
                match element.html_tag() {
                    Tag::Table if opens => self.open_table(element.id()),
                    Tag::Table => _ = self.open.pop(),
                    Tag::Td | Tag::Th | Tag::Caption => self.in_cell = None,
                    _ if is_heading && opens => self.depth += 1,
                    _ if is_heading => self.depth = self.depth.saturating_sub(1),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn end_line(&mut self) {
        let is_heading = self.depth > 0 || (!self.is_plain && self.line.len() <= LONGEST_HEADING);
        if is_heading && self.line.contains(char::is_alphabetic) {
            let mut text = String::new();
            push_words(&self.line, &mut text);
            match self.depth > 0 || self.open.is_empty() {
                true => self.keep(text),
                false => self.in_cell = Some(text),
            }
        }
        self.line.clear();
        self.is_plain = false;
    }

    fn keep(&mut self, text: String) {
        (self.last, self.in_cell) = (Some(self.found.texts.len()), None);
        self.found.texts.push(text);
    }

    fn open_table(&mut self, table: NodeId) {
        let own = self.in_cell.take().map(|text| {
            self.found.texts.push(text);
            self.found.texts.len() - 1
        });
        let heading = own.or(self.last.filter(|_| self.open.last() != Some(&self.last)));
        self.found.by_table.extend(heading.map(|heading| (table, heading)));
        self.open.push(self.last);
    }
}

/// The [`Tidy`] views of `tables`, each once and with the tables inside a frame in its place: what
/// to make data frames of. A table of nothing but text is left out, unless there are no others.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<table><td>Shop<tr><td><table><th>Item<th>Sum<tr><td>Bolt<td>2")?;
/// let budget = document.budget();
/// let tables = extract::tables(&document, &Default::default())?;
/// let views = extract::tidy_tables(tables.all(), |_| Default::default(), &budget)?;
/// assert_eq!(views.len(), 1);
/// assert_eq!(views[0].flat(&budget)?.header(), ["Item", "Sum"]);
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
///
/// # Errors
///
/// If `budget` runs out.
pub fn tidy_tables<'t>(
    tables: impl IntoIterator<Item = Table<'t>>,
    options: impl Fn(Table<'t>) -> TidyOptions,
    budget: &Budget,
) -> Result<Vec<Tidy<'t>>, LimitError> {
    let mut waiting: Vec<_> = tables.into_iter().collect();
    waiting.reverse();
    let (mut seen, mut views) = (HashSet::default(), Vec::new());
    while let Some(table) = waiting.pop() {
        if seen.insert(table) {
            let tidy = Tidy::new(table, &options(table), budget)?;
            match tidy.is_frame() && table.nested().len() > 0 {
                true => waiting.extend(table.nested().rev()),
                false => views.push(tidy),
            }
        }
    }
    if !views.iter().all(Tidy::is_frame) {
        views.retain(|tidy| !tidy.is_frame());
    }
    Ok(views)
}
