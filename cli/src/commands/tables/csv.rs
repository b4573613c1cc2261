//! `tables --format csv`.

use std::io::Write;

use anyhow::{Result, bail};
use nomhtml::Budget;
use nomhtml::extract::{self, CsvOptions, Table, Tidy};

use super::notes;
use crate::batch::{OutDir, Output};

#[derive(clap::Args)]
#[command(next_help_heading = "CSV", about = None, long_about = None)]
pub struct CsvArgs {
    #[command(flatten)]
    out_dir: OutDir,

    /// Write what a reader would copy out, under one header row [default: the grid as it is]
    #[arg(long)]
    pub tidy: bool,

    /// Start with a byte order mark, without which Excel does not read UTF-8
    #[arg(long)]
    bom: bool,

    /// Leave cells such as =A1 as they are [default: a leading ' keeps them text]
    #[arg(long)]
    keep_formulas: bool,
}

impl CsvArgs {
    pub fn writes_files(&self) -> bool {
        self.out_dir.is_given()
    }

    pub fn are_given(&self) -> bool {
        self.writes_files() || self.tidy || self.bom || self.keep_formulas
    }

    pub fn print_grids(&self, tables: &[Table<'_>], output: &mut Output) -> Result<()> {
        self.print(
            tables,
            |&table| table,
            output,
            |&table, options, out| Ok(extract::write_csv(table, options, out)?),
        )
    }

    pub fn print_tidy(
        &self,
        views: &[Tidy<'_>],
        budget: &Budget,
        output: &mut Output,
    ) -> Result<()> {
        self.print(views, Tidy::table, output, |tidy, options, out| {
            Ok(extract::write_flat_csv(&tidy.flat(budget)?, options, out)?)
        })?;
        let mut left_out = Vec::new();
        for tidy in views {
            left_out.extend(tidy.flat(budget)?.left_out());
        }
        notes::warn_of_text_beside(&left_out, output);
        Ok(())
    }

    /// Prints the one item, or writes them all to files named after the page.
    fn print<'t, T>(
        &self,
        items: &[T],
        table: impl Fn(&T) -> Table<'t>,
        output: &mut Output,
        write: impl Fn(&T, CsvOptions<'_>, &mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let write = |item: &T, file: Option<&str>, out: &mut dyn Write| {
            if self.bom {
                out.write_all("\u{FEFF}".as_bytes())?;
            }
            write(item, CsvOptions { keep_formulas: self.keep_formulas, first_field: file }, out)
        };
        match (self.writes_files(), items) {
            (_, []) => Ok(()),
            (true, _) => {
                let suffix = |item: &T| format!("-{}.csv", table(item).path());
                self.out_dir.write_each(output, items, suffix, |item, file| write(item, None, file))
            }
            (false, [item]) => {
                let file = output.label().map(str::to_owned);
                if self.bom && file.is_some() {
                    bail!("with several files, --bom needs --out-dir");
                }
                if table(item).nested().len() > 0 {
                    let nested = notes::paths(table(item).nested());
                    let kind = "nested tables are not in the CSV";
                    output.warn_of(kind, format_args!("{kind}: {nested}"));
                }
                write(item, file.as_deref(), output)
            }
            (false, _) => bail!(
                "CSV holds one table, and there are {}: {}. Choose one with --table PATH \
                 (--list describes them), or write them all with --out-dir DIR",
                items.len(),
                notes::paths(items.iter().map(table)),
            ),
        }
    }
}
