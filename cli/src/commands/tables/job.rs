//! Chooses and prints the tables of one file.

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::Result;
use nomhtml::dom::Document;
use nomhtml::extract::{
    self, CellDetails, Records, Resolver, Table, TableOptions, Tables, Tidy, TidyOptions, View,
};
use nomhtml::select::Selector;
use nomhtml::{Budget, LimitError};

use super::args::{Args, Format};
use super::{headers, notes, outline};
use crate::batch::{Outcome, Output};
use crate::commands::view::{matches, warn_of_losses};

pub struct Job<'a> {
    pub args: &'a Args,
    pub selector: Option<&'a Selector>,
    pub lists_cells: bool,
    pub budget: &'a Budget,
}

impl Job<'_> {
    pub fn print(
        &self,
        document: &Document,
        view: View<'_>,
        output: &mut Output,
    ) -> Result<Outcome> {
        let args = self.args;
        let options = TableOptions {
            view,
            blank_spans: args.blank_spans || args.list,
            limits: args.inputs.limits(),
        };
        let tables = extract::tables_within(document, &options, self.budget)?;
        let chosen = self.choose(document, &tables, output)?;
        match args.format() {
            _ if args.list => {
                outline::print(&with_nested(&chosen), &tables.headings(view), output)?
            }
            Format::Json => self.print_json(document, &chosen, view, output)?,
            Format::Records => self.print_records(&chosen, output)?,
            Format::Markdown => self.print_markdown(&with_nested(&chosen), output)?,
            Format::Csv if self.is_choosing() => self.print_csv(&chosen, output)?,
            Format::Csv => self.print_csv(&with_nested(&chosen), output)?,
        }
        warn_of_losses(document, output);
        notes::warn_of_missing_data(document, &tables, output);
        Ok(match chosen[..] {
            [] => Outcome::NothingMatched,
            _ => Outcome::Success,
        })
    }

    fn is_choosing(&self) -> bool {
        self.args.table.is_some() || self.selector.is_some() || self.args.pattern.is_some()
    }

    /// The tables that the flags choose, or else the top-level ones.
    fn choose<'t>(
        &self,
        document: &Document,
        tables: &'t Tables<'_>,
        output: &mut Output,
    ) -> Result<Vec<Table<'t>>, LimitError> {
        let mut chosen: Vec<_> = match (&self.args.table, &self.args.pattern) {
            (Some(path), _) => tables.get(path).into_iter().collect(),
            (_, Some(pattern)) => tables.matching(|text| pattern.is_match(text)),
            _ if self.selector.is_some() => tables.all().collect(),
            _ => tables.top_level().collect(),
        };
        if let Some(selector) = self.selector {
            let selected = matches(std::slice::from_ref(selector), document, self.budget)?;
            chosen.retain(|table| selected.contains(table.element()));
        }
        if chosen.is_empty() {
            let paths = notes::paths(tables.all());
            let hint = self.args.pattern.as_ref().map_or("", |pattern| pattern.hint());
            match &self.args.table {
                _ if paths.is_empty() => {
                    output.warn_of("there are no tables", "there are no tables")
                }
                Some(path) => output.warn_of(
                    "no table has that path",
                    format_args!("no table {path}; there are {paths}"),
                ),
                None => output.warn_of(
                    "no table matches",
                    format_args!("no table matches{hint}; there are {paths}"),
                ),
            }
        }
        Ok(chosen)
    }

    /// What `--header-rows` says of each table.
    fn tidy_options<'t>(&self, chosen: &[Table<'t>]) -> impl Fn(Table<'t>) -> TidyOptions {
        let chosen: HashSet<_> = chosen.iter().map(|table| table.element().id()).collect();
        move |table| {
            headers::options(&self.args.header_rows, table, chosen.contains(&table.element().id()))
        }
    }

    fn print_csv(&self, tables: &[Table<'_>], output: &mut Output) -> Result<()> {
        if !self.args.csv.tidy {
            return self.args.csv.print_grids(tables, output);
        }
        let views =
            extract::tidy_tables(tables.iter().copied(), self.tidy_options(tables), self.budget)?;
        self.args.csv.print_tidy(&views, self.budget, output)
    }

    fn print_json(
        &self,
        document: &Document,
        tables: &[Table<'_>],
        view: View<'_>,
        output: &mut Output,
    ) -> io::Result<()> {
        let resolver = (self.lists_cells).then(|| Resolver::new(document, output.base().as_ref()));
        let details = (resolver.as_ref()).map(|resolver| CellDetails { resolver, view });
        print_line("tables", output, |output| {
            extract::write_json(tables.iter().copied(), details, output)
        })
    }

    fn print_records(&self, tables: &[Table<'_>], output: &mut Output) -> Result<()> {
        let limits = self.args.inputs.limits();
        let records = Records::new_within(
            tables.iter().copied(),
            self.tidy_options(tables),
            &limits,
            self.budget,
        )?;
        match (&self.args.table, tables) {
            (Some(_), []) => print_line("records", output, |output| output.write_all(b"[]"))?,
            (Some(_), _) => print_line("records", output, |output| records.write_each(output))?,
            (None, _) => print_line("tables", output, |output| records.write_list(output))?,
        }
        Ok(())
    }

    fn print_markdown(&self, tables: &[Table<'_>], output: &mut Output) -> Result<()> {
        let file = output.label().map(str::to_owned);
        if let Some(file) = &file {
            output.write_all(b"# ")?;
            extract::write_markdown_text(file, output)?;
            output.write_all(b"\n\n")?;
        }
        let has_headings = tables.len() > 1 || file.is_some();
        let options = self.tidy_options(tables);
        for &table in tables {
            let tidy = Tidy::new(table, &options(table), self.budget)?;
            if has_headings {
                write!(output, "## Table {}\n\n", table.path())?;
            }
            extract::write_tidy_markdown(&tidy, output)?;
            if has_headings {
                output.write_all(b"\n")?;
            }
        }
        Ok(())
    }
}

/// The `chosen` tables and those within them, each once.
fn with_nested<'t>(chosen: &[Table<'t>]) -> Vec<Table<'t>> {
    let mut all = Vec::new();
    let mut chosen = chosen.iter().peekable();
    while let Some(outer) = chosen.next() {
        for table in outer.with_descendants() {
            chosen.next_if_eq(&&table);
            all.push(table);
        }
    }
    all
}

/// Prints one line of JSON; with several files, under `key` in an object that names the file.
fn print_line(
    key: &str,
    output: &mut Output,
    write: impl FnOnce(&mut Output) -> io::Result<()>,
) -> io::Result<()> {
    let label = output.json_label();
    if !label.is_empty() {
        write!(output, r#"{{{label}"{key}":"#)?;
    }
    write(output)?;
    output.write_all(if label.is_empty() { b"\n" } else { b"}\n" })
}
