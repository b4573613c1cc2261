//! Tells which container a file is, and gives its pages.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::{fmt, vec};

use super::content::Parsed;
use super::error::Error;
use super::head::PageType;
use super::options::Options;
use super::page::{Body, Page};
use super::{format, gzip, mail, warc};
use crate::dom;

/// The pages of one file, one at a time. After an error, the later pages still come.
///
/// A container is known by its content. Any other file is one page.
pub struct Pages {
    /// All but those of a WARC file, which are read as they are asked for.
    found: vec::IntoIter<Result<Page, Error>>,
    records: Option<warc::Records>,
    is_empty: bool,
}

impl Pages {
    /// The pages of the file at `path`.
    pub fn open(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        let file = File::open(&path)?;
        let metadata = file.metadata()?;
        let len = metadata.is_file().then_some(metadata.len());
        Self::with_len(Box::new(file), len, Some(path.as_ref()), options)
    }

    /// The pages of a stream, or of bytes in a [`Cursor`]. Of `name`, only the extension counts.
    pub fn new(
        file: impl Read + Send + 'static,
        name: Option<&Path>,
        options: Options,
    ) -> Result<Self, Error> {
        Self::with_len(Box::new(file), None, name, options)
    }

    fn with_len(
        mut file: Box<dyn Read + Send>,
        mut len: Option<u64>,
        name: Option<&Path>,
        options: Options,
    ) -> Result<Self, Error> {
        let options = Arc::new(options);
        let mut start = Vec::new();
        format::read_start(&mut file, &mut start)?;
        let mut damage = None;
        if start.starts_with(gzip::MEMBER_START) {
            let compressed = Cursor::new(std::mem::take(&mut start)).chain(file);
            (file, len) = (Box::new(gzip::Members::new(compressed, options.max_expansion)?), None);
            damage = format::read_start(&mut file, &mut start).err();
            // An archive may go on after a damaged first record.
            if start.is_empty() && damage.is_some() {
                format::read_start(&mut file, &mut start)?;
            } else if let Some(error) = damage.take() {
                file = Box::new(FailsOnce(Some(error)).chain(file));
            }
        }

        let extension = name.and_then(format::extension).unwrap_or_default();
        let is_warc = start.trim_ascii_start().starts_with(warc::RECORD_START);
        let is_named_mail = matches!(&*extension, "eml" | "mht" | "mhtml");
        let mail_start = format::after_envelope(&start).unwrap_or(&start);
        let is_mail = format::is_mail(mail_start, is_named_mail);
        let (has_envelope, skipped) =
            (mail_start.len() < start.len(), start.len() - format::text_of(mail_start).len());
        let body = Body { start: Cursor::new(start), rest: Some(file), len };
        let mut found = Vec::from_iter(damage.map(|error| Err(error.into())));
        let mut records = None;
        if is_warc {
            records = Some(warc::Records::new(body, found.len() as u64, options));
        } else if let Some(damaged) = found.pop() {
            damaged?;
        } else if is_mail {
            let mut bytes = body.into_bytes(&options.limits_in_memory())?;
            // Old Macs ended lines with CR alone.
            if !bytes.contains(&b'\n') {
                bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
            }
            if has_envelope && has_second_mail(&bytes) {
                return Err(Error::Unsupported("a mailbox (mbox); split it into .eml files"));
            }
            found = mail::pages(&bytes[skipped..], &options);
        } else {
            let page_type = PageType::of_extension(&extension).unwrap_or_default();
            found.push(Ok(Page::new(body, page_type, &options)));
        }
        Ok(Self { found: found.into_iter(), records, is_empty: true })
    }

    /// Whether it is a WARC file, which may have any number of pages.
    pub fn is_warc(&self) -> bool {
        self.records.is_some()
    }

    /// Parses each page in turn. The syntax in `options` gives way to each page's own.
    pub fn parse(self, options: dom::Options) -> impl Iterator<Item = Result<Parsed, Error>> {
        self.map(move |page| page?.read()?.parse(&options))
    }
}

impl Iterator for Pages {
    type Item = Result<Page, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.found.next().or_else(|| self.records.as_mut()?.next());
        let what = if self.is_warc() { "a WARC file without HTML" } else { "a mail without HTML" };
        next.or(self.is_empty.then_some(Err(Error::NotAPage(what))))
            .inspect(|_| self.is_empty = false)
    }
}

impl fmt::Debug for Pages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pages").field("is_warc", &self.is_warc()).finish_non_exhaustive()
    }
}

fn has_second_mail(mailbox: &[u8]) -> bool {
    memchr::memmem::find_iter(mailbox, b"\nFrom ").any(|at| {
        let start = &mailbox[at + 1..mailbox.len().min(at + 1024)];
        format::after_envelope(start).is_some_and(|rest| format::is_mail(rest, true))
    })
}

/// Puts an error back, in front of what follows it.
struct FailsOnce(Option<io::Error>);

impl Read for FailsOnce {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
