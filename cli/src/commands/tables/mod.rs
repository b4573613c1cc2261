//! `nomhtml tables`.

mod csv;
mod job;
mod notes;
mod outline;

use anyhow::{Result, bail};
use nomhtml::LimitError;
use nomhtml::dom::{self, Document};
use nomhtml::extract::{self, TablePath};

use super::select::parse_selector;
use super::view::ViewArgs;
use crate::batch::{Inputs, Outcome};
use job::Job;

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
    let lists_cells = args.format() == Format::Json && (args.cells || viewer.uses_css());
    let options = |spans| dom::Options {
        spans,
        repairs: true,
        limits: args.inputs.limits(),
        ..extract::parse_options()
    };
    args.inputs.extract(|source, output| {
        let job = Job { args, selector: selector.as_ref(), lists_cells };
        let document = source.read_document(&options(args.list || lists_cells), output)?;
        let mut print = |document: &Document| {
            viewer.with_view(document, &output.budget(), |view| job.print(document, view, output))
        };
        match print(&document) {
            // Spans cost a tenth of the time, but an error needs them to say where it is.
            Err(error) if error.is::<LimitError>() => {
                let source = document.source().to_owned();
                drop((document, error));
                print(&Document::parse_with(&source, &options(true))?)
            }
            outcome => outcome,
        }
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
}
