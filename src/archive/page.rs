//! One page, as its file or its container stores it.

use std::fmt;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use super::coding::Coding;
use super::error::Error;
use super::expansion::Excess;
use super::head::PageType;
use super::options::Options;
use crate::encoding::Encoding;
use crate::tokenizer::Limits;

/// One page of a file, not yet decompressed or decoded.
pub struct Page {
    pub(super) number: Option<u64>,
    pub(super) address: Option<String>,
    pub(super) page_type: PageType,
    pub(super) body: Body,
    /// The codings of a body in a WARC file, in the order in which they were applied.
    pub(super) coded: Option<Coded>,
    pub(super) is_cut: bool,
    pub(super) options: Arc<Options>,
}

pub(super) struct Coded {
    pub codings: Vec<Coding>,
    pub excess: Arc<Excess>,
    /// How much of the archive has been read.
    pub offset: u64,
}

/// Bytes in memory, and then any that are still to be read.
#[derive(Default)]
pub(super) struct Body {
    pub start: Cursor<Vec<u8>>,
    pub rest: Option<Box<dyn Read + Send>>,
    /// The length of the two, if it is known.
    pub len: Option<u64>,
}

impl Page {
    pub(super) fn new(body: Body, page_type: PageType, options: &Arc<Options>) -> Self {
        let options = Arc::clone(options);
        Self { number: None, address: None, page_type, body, coded: None, is_cut: false, options }
    }

    /// Which record of a WARC file it is, or which page of a mail that has several, from 1.
    pub fn number(&self) -> Option<u64> {
        self.number
    }

    /// The address that its container gives, as it is written there.
    pub fn address(&self) -> Option<&str> {
        self.address.as_deref()
    }

    /// The encoding that its container names.
    pub fn charset(&self) -> Option<&'static Encoding> {
        self.page_type.charset
    }

    /// Its bytes, uncompressed, whether or not they look like a page.
    pub fn into_bytes(mut self) -> Result<Vec<u8>, Error> {
        self.undo_codings()?;
        self.body.into_bytes(&self.options.limits_in_memory())
    }

    pub(super) fn undo_codings(&mut self) -> Result<(), Error> {
        let Some(Coded { codings, excess, offset }) = self.coded.take() else {
            return Ok(());
        };
        let limits = self.options.limits_in_memory();
        let mut bytes = std::mem::take(self.body.start.get_mut());
        let stored = bytes.len() as u64;
        // Some servers compress a body without saying so.
        for coding in codings.into_iter().rev().chain([Coding::Gzip]) {
            let max = excess.allowed(self.options.max_expansion, stored, offset);
            let Some(undone) = coding.undo(&bytes, max.min(limits.total_bytes.unwrap_or(max)))?
            else {
                continue;
            };
            bytes = undone.bytes;
            self.is_cut |= undone.is_cut;
            excess.spend(stored, bytes.len() as u64);
            limits.check_total_bytes(bytes.len())?;
            if bytes.len() as u64 > max {
                return Err(Error::Expansion { max });
            }
        }
        self.body = bytes.into();
        Ok(())
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut page = f.debug_struct("Page");
        page.field("number", &self.number).field("address", &self.address).finish_non_exhaustive()
    }
}

impl Body {
    /// Reads it all. If its length is known, it is refused unread, or read into just enough room.
    pub fn into_bytes(self, limits: &Limits) -> Result<Vec<u8>, Error> {
        let mut bytes = self.start.into_inner();
        let len = self.len.unwrap_or(0).try_into().unwrap_or(usize::MAX);
        limits.check_total_bytes(len)?;
        if let Some(rest) = self.rest {
            let room = len.saturating_sub(bytes.len());
            bytes.try_reserve_exact(room).map_err(io::Error::from)?;
            let max = limits.total_bytes.unwrap_or(u64::MAX).saturating_add(1);
            rest.take(max.saturating_sub(bytes.len() as u64)).read_to_end(&mut bytes)?;
        }
        limits.check_total_bytes(bytes.len())?;
        Ok(bytes)
    }
}

impl From<Vec<u8>> for Body {
    fn from(bytes: Vec<u8>) -> Self {
        Self { start: Cursor::new(bytes), ..Self::default() }
    }
}

impl Read for Body {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.start.read(buffer)?, &mut self.rest) {
            (0, Some(rest)) => rest.read(buffer),
            (len, _) => Ok(len),
        }
    }
}
