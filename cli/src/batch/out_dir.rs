//! Writes results to files, each of which is whole or absent.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use nomhtml::Budget;

use super::files::hash;
use super::output::Output;
use super::printer::{BLOCK, outlast_reader};

/// The most bytes in a file's name, on the common file systems.
const LONGEST_NAME: usize = 255;
/// What a file is charged as output besides its bytes: the least that it takes on a disk.
const DISK_BLOCK: u64 = 4096;

/// The flags of a command that can write files.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct OutDir {
    /// Write the results to files in DIR, named after the inputs, and print their names
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,

    /// Replace files that are already in DIR
    #[arg(long, requires = "out_dir")]
    force: bool,
}

impl OutDir {
    pub fn is_given(&self) -> bool {
        self.out_dir.is_some()
    }

    /// Writes a file for each of `parts`, named after the page and then `suffix`, and prints its
    /// name. Without `--force`, none is written if one exists.
    ///
    /// A suffix is an extension, after a dash and a label without dashes if there are several.
    pub fn write_each<T>(
        &self,
        output: &mut Output,
        parts: &[T],
        suffix: impl Fn(&T) -> String,
        mut write: impl FnMut(&T, &mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        outlast_reader();
        let stem = self.out_dir.as_deref().unwrap_or(Path::new("")).join(output.stem());
        let budget = output.budget();
        budget.output(DISK_BLOCK.saturating_mul(parts.len() as u64))?;
        let paths = || parts.iter().map(|part| with_suffix(&stem, &suffix(part)));
        if let Some(taken) = paths().find(|path| !self.force && path.exists()) {
            bail!("{} exists; --force replaces it", taken.display());
        }
        let folder = stem.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        for (part, path) in parts.iter().zip(paths()) {
            (self.write_whole(folder, &path, &budget, |file| write(part, file)))
                .with_context(|| path.display().to_string())?;
            output.write_all(path.as_os_str().as_encoded_bytes())?;
            output.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Writes under a hidden name and then renames, so that a kill or a full disk cuts no file.
    fn write_whole(
        &self,
        folder: &Path,
        path: &Path,
        budget: &Budget,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        // Opened by us, because the library's own files can be read only by their owner.
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().prefix(".nomhtml-").make_in(folder, create)?;
        let mut file = BufWriter::with_capacity(BLOCK, budget.charging(draft.as_file()));
        write(&mut file)?;
        file.into_inner().map_err(io::IntoInnerError::into_error)?;
        let renamed = if self.force { draft.persist(path) } else { draft.persist_noclobber(path) };
        Ok(renamed.map(drop).map_err(|failure| failure.error)?)
    }
}

/// A name that would be too long keeps its start and its extension, around a hash of the whole.
fn with_suffix(stem: &Path, suffix: &str) -> PathBuf {
    let mut name = stem.file_name().unwrap_or_default().to_owned();
    name.push(suffix);
    if name.len() > LONGEST_NAME {
        let end = format!("~{:016x}{}", hash(&name), &suffix[suffix.rfind('.').unwrap_or(0)..]);
        let start = name.to_string_lossy();
        let start = &start[..start.floor_char_boundary(LONGEST_NAME - end.len())];
        name = OsString::from(format!("{start}{end}"));
    }
    stem.with_file_name(name)
}
