//! Chooses and prints the tables of one file.

use std::io::{self, Write};

use anyhow::Result;
use nomhtml::dom::Document;
use nomhtml::extract::{self, CellDetails, Records, Resolver, Table, TableOptions, Tables, View};
use nomhtml::select::Selector;

use super::{Args, Format, notes, outline};
use crate::batch::{Outcome, Output};
use crate::commands::view::warn_of_losses;

pub struct Job<'a> {
    pub args: &'a Args,
    pub selector: Option<&'a Selector>,
    pub lists_cells: bool,
}

impl Job<'_> {
    /// Prints nothing if a limit is passed.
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
        let tables = extract::tables(document, &options)?;
        let chosen = self.choose(&tables, output);
        match args.format() {
            _ if args.list => outline::print(&with_nested(&chosen), output)?,
            Format::Json => self.print_json(document, &chosen, view, output)?,
            Format::Records => self.print_records(&chosen, output)?,
            Format::Markdown => self.print_markdown(&with_nested(&chosen), output)?,
            Format::Csv if args.table.is_some() || args.select.is_some() => {
                args.csv.print(&chosen, output)?;
            }
            Format::Csv => (args.csv).print(&with_nested(&chosen), output)?,
        }
        warn_of_losses(document, output);
        notes::warn_of_missing_data(document, &tables, output);
        Ok(match chosen[..] {
            [] => Outcome::NothingMatched,
            _ => Outcome::Success,
        })
    }

    /// The tables that the flags choose, or else the top-level ones.
    fn choose<'t>(&self, tables: &'t Tables<'_>, output: &mut Output) -> Vec<Table<'t>> {
        let chosen: Vec<_> = match (&self.args.table, self.selector) {
            (Some(path), _) => tables.get(path).into_iter().collect(),
            (_, Some(selector)) => tables.select(selector).collect(),
            _ => tables.top_level().collect(),
        };
        if chosen.is_empty() {
            let paths = notes::paths(tables.all());
            match &self.args.table {
                _ if paths.is_empty() => output.warn("there are no tables"),
                Some(path) => output.warn(format_args!("no table {path}; there are {paths}")),
                None => output.warn(format_args!("no table matches; there are {paths}")),
            }
        }
        chosen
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
        let records = Records::new(tables.iter().copied(), self.args.header_rows, &limits)?;
        match (&self.args.table, tables) {
            (Some(_), []) => print_line("records", output, |output| output.write_all(b"[]"))?,
            (Some(_), _) => print_line("records", output, |output| records.write_each(output))?,
            (None, _) => print_line("tables", output, |output| records.write_list(output))?,
        }
        Ok(())
    }

    fn print_markdown(&self, tables: &[Table<'_>], output: &mut Output) -> io::Result<()> {
        let file = output.label().map(str::to_owned);
        if let Some(file) = &file {
            output.write_all(b"# ")?;
            extract::write_markdown_text(file, output)?;
            output.write_all(b"\n\n")?;
        }
        let has_headings = tables.len() > 1 || file.is_some();
        for &table in tables {
            if has_headings {
                write!(output, "## Table {}\n\n", table.path())?;
            }
            extract::write_markdown(table, self.args.header_rows, output)?;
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
    let file = output.label().map(serde_json::Value::from);
    if let Some(file) = &file {
        write!(output, r#"{{"file":{file},"{key}":"#)?;
    }
    write(output)?;
    output.write_all(if file.is_some() { b"}\n" } else { b"\n" })
}
