//! `tables --format csv`.

use std::io::{self, Write};

use anyhow::{Result, bail};
use nomhtml::extract::{self, CsvOptions, Table};

use super::notes;
use crate::batch::{OutDir, Output};

#[derive(clap::Args)]
#[command(next_help_heading = "CSV", about = None, long_about = None)]
pub struct CsvArgs {
    #[command(flatten)]
    out_dir: OutDir,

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
        self.writes_files() || self.bom || self.keep_formulas
    }

    /// Prints the one table, or writes them all to files.
    pub fn print(&self, tables: &[Table<'_>], output: &mut Output) -> Result<()> {
        match (self.writes_files(), tables) {
            (_, []) => Ok(()),
            (true, _) => {
                let suffix = |table: &Table<'_>| format!("-{}.csv", table.path());
                let write = |&table: &_, file: &mut dyn Write| Ok(self.write(table, None, file)?);
                self.out_dir.write_each(output, tables, suffix, write)
            }
            (false, &[table]) => self.print_one(table, output),
            (false, _) => bail!(
                "CSV holds one table, and there are {}: {}. Choose one with --table PATH \
                 (--list describes them), or write them all with --out-dir DIR",
                tables.len(),
                notes::paths(tables.iter().copied()),
            ),
        }
    }

    fn print_one(&self, table: Table<'_>, output: &mut Output) -> Result<()> {
        let file = output.label().map(str::to_owned);
        if self.bom && file.is_some() {
            bail!("with several files, --bom needs --out-dir");
        }
        if table.nested().len() > 0 {
            let nested = notes::paths(table.nested());
            output.warn(format_args!("nested tables are not in the CSV: {nested}"));
        }
        Ok(self.write(table, file.as_deref(), output)?)
    }

    fn write(&self, table: Table<'_>, file: Option<&str>, mut out: impl Write) -> io::Result<()> {
        if self.bom {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        let options = CsvOptions { keep_formulas: self.keep_formulas, first_field: file };
        extract::write_csv(table, options, out)
    }
}
