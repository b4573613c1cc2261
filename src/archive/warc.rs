//! The pages of a WARC archive, read past any records that are damaged.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use super::coding::{Coding, MOST_CODINGS};
use super::error::Error;
use super::expansion::Excess;
use super::head::{self, Fields, PageType};
use super::options::Options;
use super::page::{Body, Coded, Page};

/// What the first line of a record starts with.
pub(super) const RECORD_START: &[u8] = b"WARC/";

/// An archive's pages. After a damaged record, it looks for the next line that starts one.
pub(super) struct Records {
    reader: BufReader<Body>,
    options: Arc<Options>,
    excess: Arc<Excess>,
    /// The sum of the records' lengths so far.
    offset: u64,
    count: u64,
    /// A page that was read in spite of damage, and follows its error.
    salvaged: Option<Page>,
    /// Whether an error has been given for the bytes that are being passed over.
    searching: bool,
    /// Whether the system cannot read the file, which no search will mend.
    broken: bool,
}

impl Records {
    /// `damaged` records have been passed over already.
    pub fn new(file: Body, damaged: u64, options: Arc<Options>) -> Self {
        Self {
            reader: BufReader::with_capacity(64 << 10, file),
            options,
            excess: Arc::default(),
            offset: 0,
            count: damaged,
            salvaged: None,
            searching: false,
            broken: false,
        }
    }

    fn next_page(&mut self) -> Result<Option<Page>, Error> {
        loop {
            self.count += 1;
            if !self.find_record()? {
                return Ok(None);
            }
            self.searching = false;
            if let Some(page) = self.record()? {
                return Ok(Some(page));
            }
        }
    }

    fn find_record(&mut self) -> Result<bool, Error> {
        let mut line = Vec::new();
        while self.reader.by_ref().take(head::LONGEST).read_until(b'\n', &mut line)? > 0 {
            if line.starts_with(RECORD_START) {
                return Ok(true);
            }
            if !self.searching && !line.trim_ascii().is_empty() {
                return Err(Error::damaged("it does not start with `WARC/`"));
            }
            line.clear();
        }
        Ok(false)
    }

    /// Reads a record from its second line. Only a page is kept in memory.
    fn record(&mut self) -> Result<Option<Page>, Error> {
        let head = head::read(&mut self.reader)?;
        let head = head.ok_or_else(|| Error::damaged("its header has no end"))?;
        let fields = Fields::parse(&head)?;
        let len: u64 = (fields.get("Content-Length").parse())
            .map_err(|_| Error::damaged("it has no valid Content-Length"))?;
        let mut block = self.reader.by_ref().take(len);
        let described = describe(&fields, &mut block)?;

        let limits = self.options.limits_in_memory();
        let is_allowed = limits.check_total_bytes(block.limit().try_into().unwrap_or(usize::MAX));
        let mut bytes = Vec::new();
        let read = match described {
            Some(_) if is_allowed.is_ok() => {
                bytes.reserve(block.limit().min(head::LONGEST) as usize);
                block.read_to_end(&mut bytes).map(drop)
            }
            _ => io::copy(&mut block, &mut io::sink()).map(drop),
        };
        let unread = block.limit();
        self.offset += len - unread;
        let damage = match read {
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => return Err(error.into()),
            _ if unread > 0 => Some("the file ends inside it"),
            _ => match self.reader.fill_buf()?.first() {
                None | Some(b'\r' | b'\n' | b'W') => None,
                _ => Some("its Content-Length is wrong"),
            },
        };
        if described.is_some() && damage.is_none() {
            is_allowed?;
        }

        let page = described.filter(|_| !bytes.is_empty()).map(|(page_type, codings)| {
            // Version 1.0 of the format wrote an address in angle brackets.
            let address = fields.get("WARC-Target-URI").trim_matches(['<', '>']).to_owned();
            Page {
                number: Some(self.count),
                address: Some(address).filter(|address| !address.is_empty()),
                coded: Some(Coded { codings, excess: self.excess.clone(), offset: self.offset }),
                is_cut: unread > 0 || fields.all("WARC-Truncated").next().is_some(),
                ..Page::new(bytes.into(), page_type, &self.options)
            }
        });
        match damage {
            Some(cause) => {
                self.salvaged = page;
                Err(Error::damaged(cause))
            }
            None => Ok(page),
        }
    }
}

/// The type and the codings of the page in a record, if it has one. An HTTP header is read past.
fn describe(
    record: &Fields<'_>,
    block: &mut impl BufRead,
) -> Result<Option<(PageType, Vec<Coding>)>, Error> {
    let kind = record.get("WARC-Type").to_ascii_lowercase();
    if !matches!(&*kind, "response" | "resource" | "conversion") {
        return Ok(None);
    }
    let is_http = record.get("Content-Type").to_ascii_lowercase().starts_with("application/http")
        || (kind == "response" && block.fill_buf()?.starts_with(b"HTTP/"));
    if !is_http {
        return Ok(record.page_type().map(|page_type| (page_type, Vec::new())));
    }
    // A response in HTTP/0.9 has no header.
    if block.fill_buf()?.starts_with(b"<") {
        return Ok(Some(Default::default()));
    }
    while let Some(head) = head::read(&mut *block)? {
        // Archives hold status lines that HTTP parsers refuse, so only the first digit is read.
        let (status, fields) = head.split_at(memchr::memchr(b'\n', &head).unwrap_or(0));
        let code = status.split(|&byte| byte == b' ').nth(1);
        if head.is_empty() || code.is_some_and(|code| code.starts_with(b"1")) {
            continue;
        }
        let fields = Fields::parse(fields)?;
        let lists: Vec<_> =
            fields.all("Content-Encoding").chain(fields.all("Transfer-Encoding")).collect();
        let codings = lists.iter().flat_map(|list| list.split(',')).filter_map(Coding::named);
        return Ok(fields.page_type().map(|it| (it, codings.take(MOST_CODINGS).collect())));
    }
    Ok(None)
}

impl Iterator for Records {
    type Item = Result<Page, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.broken || self.salvaged.is_some() {
            return self.salvaged.take().map(Ok);
        }
        let page = self.next_page().map_err(|error| {
            self.searching = true;
            self.broken = matches!(error, Error::Io(_) | Error::Expansion { .. });
            match error {
                Error::Damaged { cause, .. } => Error::Damaged { record: Some(self.count), cause },
                error => error,
            }
        });
        page.transpose()
    }
}
