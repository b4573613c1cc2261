//! The flags of `tables`.

use anyhow::{Result, bail};
use nomhtml::extract::TablePath;

use super::csv::CsvArgs;
use super::headers::HeaderRows;
use super::pattern::Pattern;
use crate::batch::Inputs;
use crate::commands::view::ViewArgs;

const EXAMPLES: &str = "\
Examples:
  nomhtml tables --list report.html                       Which tables are there?
  nomhtml tables --table 2.1 --format csv report.html     The first table inside the second
  nomhtml tables --select '#orders' --format records report.html
  nomhtml tables --match 'Net sales' --format csv --tidy filings/
  nomhtml tables --format csv --out-dir csv/ reports/     Every table of every file

The exit status is 1 if no table is found.";

/// Print tables, nested ones too, as JSON, CSV or Markdown
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How to print the tables [default: json; with --out-dir or --tidy, csv]
    #[arg(long, value_enum)]
    pub format: Option<Format>,

    /// Print an outline instead: each table's path, size, heading, caption and first cells
    #[arg(long, conflicts_with_all = ["format", "out_dir", "tidy"])]
    pub list: bool,

    /// Only the table at PATH: 2.1 is the first table nested in the second
    #[arg(long, value_name = "PATH", conflicts_with = "select")]
    pub table: Option<TablePath>,

    /// Only the tables that match a CSS selector, such as '#orders' or '.report table'
    #[arg(long, value_name = "SELECTOR")]
    pub select: Option<String>,

    /// Only the innermost tables whose own text or caption holds PATTERN, as it is written or as a
    /// regular expression: '$7,400', 'Sales|Revenue', '(?i)^total$'
    #[arg(long = "match", value_name = "PATTERN", conflicts_with = "table")]
    pub pattern: Option<Pattern>,

    /// Put a spanning cell's text in its first slot only [default: in every slot]
    #[arg(long)]
    pub blank_spans: bool,

    /// json: also list each cell with its position, spans, attributes, links and line
    #[arg(long)]
    pub cells: bool,

    /// records, markdown, --tidy: how many rows are the header, of the chosen tables or of those at
    /// PATH, such as '2.*=1'; may be repeated [default: as each table suggests]
    #[arg(long, value_name = "[PATH=]N")]
    pub header_rows: Vec<HeaderRows>,

    #[command(flatten)]
    pub view: ViewArgs,

    #[command(flatten)]
    pub csv: CsvArgs,

    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A list of grids, with nested tables under "nested"
    Json,
    /// Rows as objects keyed by the header, with nested tables in place
    Records,
    /// One table, or with --out-dir a file for each
    Csv,
    /// GitHub's pipe tables
    Markdown,
}

impl Args {
    pub fn format(&self) -> Format {
        let implied = (self.csv.writes_files() || self.csv.tidy).then_some(Format::Csv);
        self.format.or(implied).unwrap_or(Format::Json)
    }

    pub fn refuse_unused_flags(&self) -> Result<()> {
        let format = self.format();
        if self.csv.are_given() && format != Format::Csv {
            bail!("--out-dir, --tidy, --bom and --keep-formulas need --format csv");
        }
        if self.cells && format != Format::Json {
            bail!("--cells needs --format json");
        }
        let is_tidy = matches!(format, Format::Records | Format::Markdown) || self.csv.tidy;
        if !self.header_rows.is_empty() && !is_tidy {
            bail!("--header-rows needs --format records or markdown, or --tidy");
        }
        Ok(())
    }
}
