//! The pages for which Chromium's answers are recorded.

use std::fs;
use std::path::{Path, PathBuf};

/// Those in `tests/SUITE/cases`, in order.
pub fn pages(suite: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/{suite}/cases"));
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = files.filter(|path| path.extension().unwrap() == "html").collect();
    pages.sort();
    assert!(!pages.is_empty());
    pages
}
