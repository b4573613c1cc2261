//! The input of a benchmark.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use nomhtml::encoding::{self, Detection, Encoding};

use crate::corpora::{self, Shard};

/// One document, as stored and as text.
pub struct Page {
    /// Where it is from.
    pub name: String,
    /// The bytes as stored. Speeds are given in these.
    pub bytes: Vec<u8>,
    /// The encoding of `bytes`.
    pub encoding: &'static Encoding,
    /// The decoded text, without a byte order mark.
    pub text: String,
}

impl Page {
    /// Decodes a page.
    pub fn new(name: String, bytes: Vec<u8>) -> Self {
        let decoded = encoding::decode(&bytes, Detection::default());
        Self {
            name,
            encoding: decoded.choice.encoding,
            text: decoded.text.trim_start_matches('\u{feff}').to_owned(),
            bytes,
        }
    }

    /// The text in chunks of `size` bytes, each lengthened to end with a whole character.
    #[inline]
    pub fn chunks(&self, size: usize) -> impl Iterator<Item = &str> {
        let mut rest = self.text.as_str();
        std::iter::from_fn(move || {
            let chunk;
            (chunk, rest) = rest.split_at(rest.ceil_char_boundary(size));
            (!chunk.is_empty()).then_some(chunk)
        })
    }
}

/// Pages that are timed together.
pub struct PageSet {
    /// The name in the results.
    pub name: String,
    /// The pages.
    pub pages: Vec<Page>,
}

impl PageSet {
    /// Reads the pages in and below a folder. The set takes the folder's name.
    pub fn read(folder: &Path) -> Result<Self> {
        let place = || folder.display().to_string();
        let absolute = folder.canonicalize().with_context(place)?;
        let name = folder.file_name().or(absolute.file_name());
        let paths = [folder.to_owned()];
        let pages = corpora::read(&paths, Shard::default())
            .map(|document| document.map(|document| Page::new(document.origin, document.bytes)))
            .collect::<Result<_>>()?;
        let set = Self { name: name.unwrap_or_default().to_string_lossy().into_owned(), pages };
        ensure!(set.bytes() > 0, "{}: no pages to time", place());
        Ok(set)
    }

    /// The size of all the pages as stored.
    pub fn bytes(&self) -> usize {
        self.pages.iter().map(|page| page.bytes.len()).sum()
    }
}
