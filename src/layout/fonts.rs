//! The fonts that text may be set in.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use fontique::{Blob, Collection, CollectionOptions, FamilyId};

use super::typesetter::Typesetter;

/// A set of fonts, of which there is at least one. Make it once, and share it among pages and
/// threads: it remembers the words that it has measured.
pub struct Fonts {
    collection: Collection,
    /// What text is set in when the families that it names are missing.
    last_resorts: Vec<FamilyId>,
    idle: Mutex<Vec<Typesetter>>,
}

/// Why there are no [`Fonts`].
#[derive(Debug)]
#[non_exhaustive]
pub enum FontError {
    /// The system has no font, or none was given.
    NoFont,
    /// A file could not be read.
    Unreadable(PathBuf, io::Error),
    /// Bytes, from this file if they have one, hold no TrueType or OpenType font.
    NotAFont(Option<PathBuf>),
}

impl Fonts {
    /// The fonts that are installed.
    pub fn system() -> Result<Self, FontError> {
        let mut collection = Collection::default();
        if collection.family_ids().next().is_none() {
            // A small container may have fonts, and no fontconfig to list them.
            collection.load_fonts_from_paths(["/usr/share/fonts", "/usr/local/share/fonts"]);
        }
        let first = collection.family_names().min().map(str::to_owned);
        let names = ["DejaVu Sans"].into_iter().chain(first.as_deref());
        let last_resorts = names.filter_map(|name| collection.family_id(name)).collect();
        Self::new(collection, last_resorts)
    }

    /// The fonts in these files, and no others. The first stands in for any that a page names and
    /// that is not among them.
    pub fn from_files(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, FontError> {
        Self::register(paths.into_iter().map(|path| {
            let path = path.as_ref().to_owned();
            match std::fs::read(&path) {
                Ok(bytes) => Ok((bytes.into(), Some(path))),
                Err(error) => Err(FontError::Unreadable(path, error)),
            }
        }))
    }

    /// The same, given the files' contents.
    pub fn from_bytes(
        files: impl IntoIterator<Item: AsRef<[u8]> + Send + Sync + 'static>,
    ) -> Result<Self, FontError> {
        Self::register(files.into_iter().map(|bytes| Ok((Blob::new(Arc::new(bytes)), None))))
    }

    fn register(
        files: impl Iterator<Item = Result<(Blob<u8>, Option<PathBuf>), FontError>>,
    ) -> Result<Self, FontError> {
        let mut collection =
            Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut families = Vec::new();
        for file in files {
            let (bytes, path) = file?;
            let found = collection.register_fonts(bytes, None);
            if found.is_empty() {
                return Err(FontError::NotAFont(path));
            }
            families.extend(found.into_iter().map(|(family, _)| family));
        }
        Self::new(collection, families)
    }

    fn new(collection: Collection, last_resorts: Vec<FamilyId>) -> Result<Self, FontError> {
        if last_resorts.is_empty() {
            return Err(FontError::NoFont);
        }
        Ok(Self { collection, last_resorts, idle: Mutex::default() })
    }

    /// Lends a typesetter to `job`.
    pub(super) fn with_typesetter<T>(&self, job: impl FnOnce(&mut Typesetter) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let used = idle().pop();
        let mut typesetter = used
            .unwrap_or_else(|| Typesetter::new(self.collection.clone(), self.last_resorts.clone()));
        let result = job(&mut typesetter);
        if !typesetter.is_full() {
            idle().push(typesetter);
        }
        result
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Fonts").finish_non_exhaustive()
    }
}

impl fmt::Display for FontError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFont => {
                out.write_str("no font was found, and text cannot be measured without one")
            }
            Self::Unreadable(path, error) => write!(out, "{}: {error}", path.display()),
            Self::NotAFont(path) => {
                path.iter().try_for_each(|path| write!(out, "{}: ", path.display()))?;
                out.write_str("not a TrueType or OpenType font")
            }
        }
    }
}

impl std::error::Error for FontError {}
