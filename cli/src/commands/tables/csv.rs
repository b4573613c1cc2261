//! `tables --format csv`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use nomhtml::extract::{self, CsvOptions, Table};

use super::notes;
use crate::batch::Output;

#[derive(clap::Args)]
#[command(next_help_heading = "CSV", about = None, long_about = None)]
pub struct CsvArgs {
    /// Write each table to a file in DIR, such as report.html-2.1.csv, and print its name
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,

    /// Replace files that are already in DIR
    #[arg(long, requires = "out_dir")]
    force: bool,

    /// Start with a byte order mark, without which Excel does not read UTF-8
    #[arg(long)]
    bom: bool,

    /// Leave cells such as =A1 as they are [default: a leading ' keeps them text]
    #[arg(long)]
    keep_formulas: bool,
}

impl CsvArgs {
    pub fn writes_files(&self) -> bool {
        self.out_dir.is_some()
    }

    pub fn are_given(&self) -> bool {
        self.writes_files() || self.bom || self.keep_formulas
    }

    /// Prints the one table, or writes them all to files named after `source`.
    pub fn print(&self, tables: &[Table<'_>], source: &Path, output: &mut Output) -> Result<()> {
        match (&self.out_dir, tables) {
            (_, []) => Ok(()),
            (Some(folder), _) => self.write_files(tables, &folder.join(source), output),
            (None, &[table]) => self.print_one(table, output),
            (None, _) => bail!(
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

    /// A table's path has no dash, so no two pairs of file and table get the same name.
    fn write_files(&self, tables: &[Table<'_>], stem: &Path, output: &mut Output) -> Result<()> {
        let name = |table: &Table<'_>| {
            let mut name = stem.to_owned();
            (name.as_mut_os_string()).push(format!("-{}.csv", table.path()));
            name
        };
        let paths: Vec<_> = tables.iter().map(name).collect();
        if let Some(taken) = paths.iter().find(|path| !self.force && path.exists()) {
            bail!("{} exists; --force replaces it", taken.display());
        }
        if let Some(folder) = stem.parent() {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        for (&table, path) in tables.iter().zip(&paths) {
            let file = match self.force {
                true => File::create(path),
                false => File::create_new(path),
            };
            (file.and_then(|file| self.write(table, None, file)))
                .with_context(|| path.display().to_string())?;
            writeln!(output, "{}", path.display())?;
        }
        Ok(())
    }

    fn write(&self, table: Table<'_>, file: Option<&str>, mut out: impl Write) -> io::Result<()> {
        if self.bom {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        let options = CsvOptions { keep_formulas: self.keep_formulas, first_field: file };
        extract::write_csv(table, options, out)
    }
}
