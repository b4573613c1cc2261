//! Real pages from files, folders and archives.

use std::iter;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};
use nomhtml::archive::{self, Error, Page, Pages};
use nomhtml::encoding::{self, Decoded, Detection, Encoding};

/// One page, as it was stored or sent.
#[derive(Debug, PartialEq, Eq)]
pub struct Document {
    /// The file and, in an archive, the record.
    pub origin: String,
    /// The page, uncompressed.
    pub bytes: Vec<u8>,
    /// The encoding that its container names.
    pub charset: Option<&'static Encoding>,
}

impl Document {
    /// The page as a browser would decode it.
    pub fn decode(&self) -> Decoded<'_> {
        encoding::decode(&self.bytes, Detection { label: self.charset, ..Detection::default() })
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
/// Containers are known by their content, not by the file's name. A file or record that cannot be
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

/// `path` itself, or the files in and below it.
fn files(path: &Path) -> Box<dyn Iterator<Item = Result<PathBuf>> + Send> {
    match path.is_dir() {
        true => Box::new(archive::files_in(path).map(|file| Ok(file?))),
        false => Box::new(iter::once(Ok(path.to_owned()))),
    }
}

fn open(path: &Path, number: u64, shard: Shard) -> Result<Documents> {
    let file = path.display().to_string();
    let pages = Pages::open(path, archive::Options::default()).context(file.clone())?;
    let pages = pages.filter(|page| !matches!(page, Err(Error::NotAPage(_))));
    let ours = pages.zip(number..).filter(move |(_, number)| shard.holds(*number));
    Ok(Box::new(ours.map(move |(page, _)| document(page.context(file.clone())?, &file))))
}

/// Any bytes are a case, so a page is taken even if it looks binary.
fn document(page: Page, file: &str) -> Result<Document> {
    let origin = match page.number() {
        Some(number) => format!("{file}: record {number} {}", page.address().unwrap_or_default()),
        None => file.to_owned(),
    };
    let (origin, charset) = (origin.trim_end().to_owned(), page.charset());
    Ok(Document { bytes: page.into_bytes().context(origin.clone())?, origin, charset })
}
