//! The files of a folder, and which of them are plainly not pages.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use walkdir::WalkDir;

use super::error::Error;
use super::format;

/// A folder or a link that cannot be followed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unlisted {
    /// Where it is.
    pub path: PathBuf,
    /// Why.
    pub cause: io::Error,
}

impl fmt::Display for Unlisted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for Unlisted {}

/// The files in and below `folder`, sorted by name. Links are followed. Hidden files and folders
/// are left out, and so are pipes and devices, which might never end.
pub fn files_in(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Unlisted>> + Send + use<> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let folder = folder.to_owned();
    walk.filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden()).filter_map(move |entry| {
        match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
            Err(error) => {
                let path = error.path().unwrap_or(&folder).to_owned();
                let is_loop = || io::Error::other("a link leads back to a folder that holds it");
                Some(Err(Unlisted { path, cause: error.into_io_error().unwrap_or_else(is_loop) }))
            }
        }
    })
}

/// Refuses a file whose name shows that it is a style sheet, a script, an image, a font or the like.
/// Such files lie beside saved pages, and the ones that are text cannot be told by their content.
pub fn refuse_by_name(path: &Path) -> Result<(), Error> {
    let what = match &*format::extension(path).unwrap_or_default() {
        "css" | "scss" | "less" => "a style sheet",
        "js" | "mjs" | "wasm" | "map" => "a script",
        "json" | "jsonl" | "webmanifest" => "JSON",
        "png" | "jpg" | "jpeg" | "gif" | "webp" | "avif" | "svg" | "svgz" | "ico" | "bmp"
        | "tif" | "tiff" => "an image",
        "woff" | "woff2" | "ttf" | "otf" | "eot" => "a font",
        "mp3" | "mp4" | "m4a" | "ogg" | "wav" | "webm" => "sound or video",
        "opf" | "ncx" => "the index of a book",
        _ if path.ends_with("mimetype") || path.ends_with("META-INF/container.xml") => {
            "the index of a book"
        }
        _ => return Ok(()),
    };
    Err(Error::NotAPage(what))
}
