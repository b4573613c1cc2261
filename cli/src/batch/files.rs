//! Turns the arguments into a list of files.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use nomhtml::encoding::{Detection, decode};
use walkdir::WalkDir;

/// The path that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

pub struct Files {
    /// In the order given. An error is a folder that could not be listed.
    pub paths: Vec<Result<PathBuf>>,
    /// Whether results say which file they are from. A folder or a list always does, so that the
    /// format does not depend on how many files it happens to hold.
    pub are_labelled: bool,
}

impl Files {
    /// How many leading folders all the paths have in common.
    pub fn shared_depth(&self) -> usize {
        let folders = || self.paths.iter().flatten().filter_map(|path| path.parent());
        let first = folders().next().unwrap_or(Path::new(""));
        let shared = |folder: &Path| first.iter().zip(folder).take_while(|(a, b)| a == b).count();
        folders().map(shared).min().unwrap_or(0)
    }
}

pub fn find(arguments: &[PathBuf], list: Option<&Path>) -> Result<Files> {
    let mut named = arguments.to_vec();
    if let Some(list) = list {
        named.extend(read_list(list).with_context(|| display_name(list))?);
    } else if named.is_empty() {
        named.push(STANDARD_INPUT.into());
    }
    let given = named.iter().map(PathBuf::as_path).chain(list);
    if given.filter(|path| *path == STANDARD_INPUT).count() > 1 {
        bail!("standard input is named twice, and can be read only once");
    }
    let mut files = Files { paths: Vec::new(), are_labelled: named.len() > 1 || list.is_some() };
    for path in named {
        if path != *STANDARD_INPUT && path.is_dir() {
            files.are_labelled = true;
            files.paths.extend(in_folder(&path));
        } else {
            files.paths.push(Ok(path));
        }
    }
    Ok(files)
}

/// A file's name in messages and results.
pub fn display_name(path: &Path) -> String {
    if path == STANDARD_INPUT { "(standard input)".into() } else { path.display().to_string() }
}

/// Every file in and below `folder`, by name, except hidden ones.
fn in_folder(folder: &Path) -> Vec<Result<PathBuf>> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let paths: Vec<_> = entries
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden())
        .filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
            Err(error) => Some(Err(anyhow!("{error}"))),
        })
        .collect();
    if paths.is_empty() {
        return vec![Err(anyhow!("{}: the folder has no files", folder.display()))];
    }
    paths
}

fn read_list(list: &Path) -> Result<Vec<PathBuf>> {
    let mut bytes = Vec::new();
    if list == STANDARD_INPUT {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = fs::read(list)?;
    }
    let text = decode(&bytes, Detection::default()).text;
    let lines = text.trim_start_matches('\u{FEFF}').split(['\r', '\n']);
    Ok(lines.filter(|line| !line.is_empty()).map(PathBuf::from).collect())
}
