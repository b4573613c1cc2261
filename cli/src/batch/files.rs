//! Turns the arguments into a list of files.

use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use nomhtml::archive::files_in;
use nomhtml::encoding::{Detection, Encoding, decode};

/// The path that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// One file to read.
pub struct Entry {
    pub path: PathBuf,
    /// A relative path that no other file of the run has, to name the files that are made from it.
    pub stem: PathBuf,
    /// Whether results say which file they are from. A folder or a list always does, so that the
    /// format does not depend on how many files it happens to hold.
    pub is_labelled: bool,
    /// Whether it was found in a folder, and not asked for by name.
    pub is_in_folder: bool,
}

impl Entry {
    pub fn is_named_warc(&self) -> bool {
        let name = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        name.windows(5).any(|part| part.eq_ignore_ascii_case(b".warc"))
    }
}

/// The files in the order given. An error is the message for a folder that cannot be read.
pub fn find(arguments: &[PathBuf], list: Option<&Path>) -> Result<Vec<Result<Entry, String>>> {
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
    let has_several = named.len() > 1 || list.is_some();
    let entry = |path, is_in_folder| Entry {
        path,
        stem: PathBuf::new(),
        is_labelled: has_several || is_in_folder,
        is_in_folder,
    };
    let mut entries = Vec::new();
    for path in named {
        if path == *STANDARD_INPUT || !path.is_dir() {
            entries.push(Ok(entry(path, false)));
            continue;
        }
        let before = entries.len();
        let files = files_in(&path).map(|file| file.map_err(|error| error.to_string()));
        entries.extend(files.map(|file| Ok(entry(file?, true))));
        if entries.len() == before {
            entries.push(Err(format!("{}: the folder has no files", path.display())));
        }
    }
    give_stems(&mut entries);
    Ok(entries)
}

/// A file's name in messages and results.
pub fn display_name(path: &Path) -> String {
    if path == STANDARD_INPUT { "(standard input)".into() } else { path.display().to_string() }
}

/// A stem is the path without the folders that all have in common, and with `~N` if that is taken.
/// Joined to a folder, it stays inside it.
fn give_stems(entries: &mut [Result<Entry, String>]) {
    let folders = || entries.iter().flatten().filter_map(|entry| entry.path.parent());
    let first = folders().next().unwrap_or(Path::new(""));
    let shared = |folder: &Path| first.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let shared_depth = folders().map(shared).min().unwrap_or(0);
    let mut taken = HashSet::new();
    for Entry { path, stem, .. } in entries.iter_mut().flatten() {
        let parts = path.components().skip(shared_depth).filter_map(|part| match part {
            Component::Normal(_) if *path == *STANDARD_INPUT => Some("stdin".as_ref()),
            Component::Normal(name) => Some(name),
            Component::CurDir => None,
            Component::ParentDir => Some("_up".as_ref()),
            Component::RootDir | Component::Prefix(_) => Some("_root".as_ref()),
        });
        *stem = parts.collect();
        // Many file systems do not tell upper from lower case.
        while !taken.insert(hash(&stem.to_string_lossy().to_lowercase())) {
            stem.as_mut_os_string().push(format!("~{}", taken.len() + 1));
        }
    }
}

/// The same in every run.
pub fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Names are bytes, unless the list has a byte order mark. With a NUL, only that separates them.
fn read_list(list: &Path) -> Result<Vec<PathBuf>> {
    let mut bytes = Vec::new();
    if list == STANDARD_INPUT {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = fs::read(list)?;
    }
    // Only Unix has names that are not Unicode.
    if Encoding::for_bom(&bytes).is_some() || cfg!(not(unix)) {
        let text = decode(&bytes, Detection::default()).text;
        bytes = text.trim_start_matches('\u{FEFF}').into();
    }
    let separators: &[u8] = if bytes.contains(&0) { b"\0" } else { b"\r\n" };
    let names = bytes.split(|byte| separators.contains(byte)).filter(|name| !name.is_empty());
    #[cfg(unix)]
    let path = |name| <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into();
    #[cfg(not(unix))]
    let path = |name| String::from_utf8_lossy(name).into_owned().into();
    Ok(names.map(path).collect())
}

/// `nomhtml tokens . > out` would otherwise read its own output until the disk is full.
#[cfg(unix)]
pub fn refuse_standard_output(path: &Path) -> io::Result<()> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    use std::sync::LazyLock;

    static OUTPUT: LazyLock<Option<(u64, u64)>> = LazyLock::new(|| {
        let file = fs::File::from(io::stdout().as_fd().try_clone_to_owned().ok()?);
        let metadata = file.metadata().ok()?;
        metadata.is_file().then(|| (metadata.dev(), metadata.ino()))
    });
    if OUTPUT.is_some() && *OUTPUT == fs::metadata(path).ok().map(|it| (it.dev(), it.ino())) {
        return Err(io::Error::other("not read, because the results are being written to it"));
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn refuse_standard_output(_: &Path) -> io::Result<()> {
    Ok(())
}
