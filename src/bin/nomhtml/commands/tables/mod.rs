//! `nomhtml tables`.

mod csv;
mod notes;
mod outline;

use std::io::{self, Write};

use anyhow::{Result, bail};
use nomhtml::dom::{self, Document};
use nomhtml::extract::{
    self, CellDetails, Records, Resolver, Table, TableOptions, TablePath, Tables, Url, View,
};
use nomhtml::select::Selector;

use super::select::parse_selector;
use super::view::ViewArgs;
use crate::batch::{Inputs, Outcome, Output};

const EXAMPLES: &str = "\
Examples:
  nomhtml tables --list report.html                       Which tables are there?
  nomhtml tables --table 2.1 --format csv report.html     The first table inside the second
  nomhtml tables --select '#orders' --format records report.html
  nomhtml tables --format csv --out-dir csv/ reports/     Every table of every file

The exit status is 1 if no table is found.";

/// Print tables, nested ones too, as JSON, CSV or Markdown
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How to print the tables [default: json; with --out-dir, csv]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Print an outline instead: each table's path, size, caption and first cells
    #[arg(long, conflicts_with_all = ["format", "out_dir"])]
    list: bool,

    /// Only the table at PATH: 2.1 is the first table nested in the second
    #[arg(long, value_name = "PATH", conflicts_with = "select")]
    table: Option<TablePath>,

    /// Only the tables that match a CSS selector, such as '#orders' or '.report table'
    #[arg(long, value_name = "SELECTOR")]
    select: Option<String>,

    /// Put a spanning cell's text in its first slot only [default: in every slot]
    #[arg(long)]
    blank_spans: bool,

    /// json: also list each cell with its position, spans, attributes, links and line
    #[arg(long)]
    cells: bool,

    /// json: the page's own address, for the cells' links
    #[arg(long, value_name = "URL")]
    base: Option<Url>,

    /// records, markdown: how many rows are the header [default: as the markup suggests]
    #[arg(long, value_name = "N")]
    header_rows: Option<usize>,

    #[command(flatten)]
    view: ViewArgs,

    #[command(flatten)]
    csv: csv::CsvArgs,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A list of grids, with nested tables under "nested"
    Json,
    /// Rows as objects keyed by the header, with nested tables in place
    Records,
    /// One table, or with --out-dir a file for each
    Csv,
    /// GitHub's pipe tables
    Markdown,
}

pub fn run(args: &Args) -> Result<Outcome> {
    args.refuse_unused_flags()?;
    let selector = args.select.as_deref().map(parse_selector).transpose()?;
    let viewer = args.view.load()?;
    let limits = args.inputs.limits();
    let parse_options = dom::Options {
        repairs: true,
        limits,
        ..extract::parse_options()
    };
    args.inputs.run(|source, output| {
        let short_path = source.short_path().to_owned();
        let document = source.read_document(&parse_options)?;
        viewer.with_view(&document, |view| {
            let options = TableOptions {
                view,
                blank_spans: args.blank_spans || args.list,
                limits,
            };
            let tables = extract::tables(&document, &options)?;
            notes::warn_of_missing_data(&document, &tables, output);
            let chosen = args.choose(&tables, selector.as_ref(), output);

            match args.format() {
                _ if args.list => outline::print(&with_nested(&chosen), output)?,
                Format::Json => {
                    let lists_cells = args.cells || viewer.uses_css();
                    args.print_json(&document, &chosen, lists_cells.then_some(view), output)?;
                }
                Format::Records => args.print_records(&chosen, output)?,
                Format::Markdown => {
                    args.print_markdown(&with_nested(&chosen), output)?;
                }
                Format::Csv if args.chooses() => args.csv.print(&chosen, &short_path, output)?,
                Format::Csv => {
                    let all: Vec<_> = tables.all().collect();
                    args.csv.print(&all, &short_path, output)?;
                }
            }
            Ok(match chosen[..] {
                [] => Outcome::NothingMatched,
                _ => Outcome::Success,
            })
        })
    })
}

impl Args {
    fn format(&self) -> Format {
        let implied = self.csv.writes_files().then_some(Format::Csv);
        self.format.or(implied).unwrap_or(Format::Json)
    }

    fn refuse_unused_flags(&self) -> Result<()> {
        let format = self.format();
        if self.csv.are_given() && format != Format::Csv {
            bail!("--out-dir, --bom and --keep-formulas need --format csv");
        }
        if self.cells && format != Format::Json {
            bail!("--cells needs --format json");
        }
        if self.header_rows.is_some() && !matches!(format, Format::Records | Format::Markdown) {
            bail!("--header-rows needs --format records or markdown");
        }
        Ok(())
    }

    fn chooses(&self) -> bool {
        self.table.is_some() || self.select.is_some()
    }

    /// The tables that the flags choose, or else the top-level ones.
    fn choose<'t>(
        &self,
        tables: &'t Tables<'_>,
        selector: Option<&Selector>,
        output: &mut Output,
    ) -> Vec<Table<'t>> {
        let chosen: Vec<_> = match (&self.table, selector) {
            (Some(path), _) => tables.get(path).into_iter().collect(),
            (_, Some(selector)) => tables.select(selector).collect(),
            _ => tables.top_level().collect(),
        };
        if chosen.is_empty() {
            let paths = notes::paths(tables.all());
            match &self.table {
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
        cells_in: Option<View<'_>>,
        output: &mut Output,
    ) -> io::Result<()> {
        let resolver = cells_in.map(|_| Resolver::new(document, self.base.as_ref()));
        let details = (resolver.as_ref().zip(cells_in))
            .map(|(resolver, view)| CellDetails { resolver, view });
        print_line("tables", output, |output| {
            extract::write_json(tables.iter().copied(), details, output)
        })
    }

    fn print_records(&self, tables: &[Table<'_>], output: &mut Output) -> Result<()> {
        let limits = self.inputs.limits();
        let records = Records::new(tables.iter().copied(), self.header_rows, &limits)?;
        match (&self.table, tables) {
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
            extract::write_markdown(table, self.header_rows, output)?;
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
