//! The streaming interfaces, the decoding in front of them, and the examples.

mod context;
mod encoding;
mod examples;
mod handler;
mod interfaces;
mod python;

use std::path::{Path, PathBuf};

/// The files in a folder of the material that is kept beside the project, or none if it is absent.
fn shared_files(folder: &str) -> Vec<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(folder);
    let Ok(entries) = path.read_dir() else {
        eprintln!("skipped: there is no {}", path.display());
        return Vec::new();
    };
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files.sort();
    files
}
