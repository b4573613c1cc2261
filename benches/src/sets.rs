//! The pages that `cargo bench` runs on.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use nomhtml_harness::bench::PageSet;

/// The folders that `NOMHTML_PAGES` lists, as `PATH` does, or else the project's own pages.
pub fn read() -> Result<Vec<PageSet>> {
    let Some(folders) = env::var_os("NOMHTML_PAGES") else {
        let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("pages");
        return Ok(vec![PageSet::read(&own)?]);
    };
    // Cargo runs a bench in its package's folder; the shell's is what a relative path means.
    let base = PathBuf::from(env::var_os("PWD").unwrap_or_default());
    env::split_paths(&folders).map(|folder| PageSet::read(&base.join(folder))).collect()
}
