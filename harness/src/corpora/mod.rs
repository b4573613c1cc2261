//! Real pages from files, folders, gzip files and WARC archives.

mod gzip;
mod http;
mod warc;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::iter;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use nomhtml::encoding::{self, Decoded, Detection};
use walkdir::WalkDir;

/// A larger document is refused, so that a small compressed file cannot fill the memory.
const LARGEST_DOCUMENT: u64 = 1 << 30;

/// One page, as it was stored or sent.
#[derive(Debug, PartialEq, Eq)]
pub struct Document {
    /// The file and, in an archive, the record.
    pub origin: String,
    /// The page, uncompressed.
    pub bytes: Vec<u8>,
    /// The encoding that its HTTP header names.
    pub charset: Option<String>,
}

impl Document {
    /// The page as a browser would decode it.
    pub fn decode(&self) -> Decoded<'_> {
        let label = self.charset.as_deref().and_then(|label| encoding::for_label(label).ok());
        encoding::decode(&self.bytes, Detection { label, ..Detection::default() })
    }
}

/// One of several equal parts of a corpus, written `I/N`. Parts count from 1; `0/N` is `N/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Whether this part has the item with this number, from 0.
    pub fn holds(self, number: u64) -> bool {
        (number + 1) % self.count == self.index % self.count
    }
}

/// The whole corpus.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (index, count) = text.split_once('/').unwrap_or_default();
        match (index.parse(), count.parse()) {
            (Ok(index), Ok(count @ 1..)) if index <= count => Ok(Self { index, count }),
            _ => Err("expected I/N with I from 1 to N, such as 2/8"),
        }
    }
}

type Documents = Box<dyn Iterator<Item = Result<Document>> + Send>;

/// The documents of a shard of these files and folders, one at a time and always in the same order.
///
/// Gzip and WARC are known by their content, not by the file's name. A file or record that cannot be
/// read is an error that names it, and those after it still come.
pub fn read(paths: &[PathBuf], shard: Shard) -> impl Iterator<Item = Result<Document>> + Send {
    let files = paths.iter().flat_map(|path| files(path));
    files.zip(0..).flat_map(move |(file, number)| {
        match file.and_then(|path| open(&path, number, shard)) {
            Ok(documents) => documents,
            Err(error) => Box::new(shard.holds(number).then_some(Err(error)).into_iter()),
        }
    })
}

/// `path` itself, or the files in and below it by name, except hidden ones.
fn files(path: &Path) -> impl Iterator<Item = Result<PathBuf>> + use<> {
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
    let is_hidden = |name: &[u8]| name.starts_with(b".");
    walk.into_iter()
        .filter_entry(move |entry| {
            entry.depth() == 0 || !is_hidden(entry.file_name().as_encoded_bytes())
        })
        .filter_map(|entry| match entry {
            // A pipe is read only if it is named: one met in a folder might never end.
            Ok(entry) if entry.depth() > 0 && !entry.file_type().is_file() => None,
            Ok(entry) => (!entry.file_type().is_dir()).then(|| Ok(entry.into_path())),
            Err(error) => Some(Err(error.into())),
        })
}

fn open(path: &Path, number: u64, shard: Shard) -> Result<Documents> {
    let origin = path.display().to_string();
    let file = File::open(path).context(origin.clone())?;
    let mut reader = uncompressed(file).context(origin.clone())?;
    // An archive may go on after a damaged first record.
    let damage = reader.fill_buf().with_context(|| origin.clone()).err();
    if reader.fill_buf().is_ok_and(|start| start.starts_with(warc::RECORD_START)) {
        let records = damage.map(Err).into_iter().chain(warc::Records::new(reader, origin));
        let pages = (records.zip(number..))
            .filter(move |(_, number)| shard.holds(*number))
            .filter_map(|(record, _)| record.and_then(warc::Record::into_page).transpose());
        return Ok(Box::new(pages));
    }
    if let Some(damage) = damage {
        return Err(damage);
    }
    if !shard.holds(number) {
        return Ok(Box::new(iter::empty()));
    }
    let document =
        Document { bytes: read_document(reader).context(origin.clone())?, origin, charset: None };
    Ok(Box::new(iter::once(Ok(document))))
}

fn uncompressed(file: File) -> io::Result<Box<dyn BufRead + Send>> {
    let mut file = BufReader::new(file);
    Ok(match file.fill_buf()?.starts_with(&gzip::MEMBER_START) {
        true => Box::new(BufReader::new(gzip::Members::new(file))),
        false => Box::new(file),
    })
}

fn read_document(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = reader.take(LARGEST_DOCUMENT + 1).read_to_end(&mut bytes)?;
    ensure!(length as u64 <= LARGEST_DOCUMENT, "past the limit of 1 GiB for one document");
    Ok(bytes)
}
