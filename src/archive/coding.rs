//! Undoes the codings in which an HTTP body was sent.
//!
//! Crawlers often store a body decoded and keep the header that names its coding. So a coding that
//! does not fit the body is passed over, as is one that is unknown.

use std::io::{self, Read};

use flate2::bufread::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};

use super::error::Error;
use super::{format, gzip};

/// More codings than this on one body are no mistake of a server.
pub(super) const MOST_CODINGS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coding {
    Chunked,
    Gzip,
    Deflate,
    Brotli,
    Zstd,
}

/// A body without one of its codings.
pub(super) struct Undone {
    pub bytes: Vec<u8>,
    /// Whether the coded data breaks off, so that this is only the start.
    pub is_cut: bool,
}

impl Coding {
    pub fn named(name: &str) -> Option<Self> {
        Some(match &*name.trim().to_ascii_lowercase() {
            "chunked" => Self::Chunked,
            "gzip" | "x-gzip" => Self::Gzip,
            "deflate" => Self::Deflate,
            "br" => Self::Brotli,
            "zstd" => Self::Zstd,
            _ => return None,
        })
    }

    /// `None` if `body` is not in this coding. Decompression stops after `max` bytes and one more.
    pub fn undo(self, body: &[u8], max: u64) -> Result<Option<Undone>, Error> {
        let mut bytes = Vec::new();
        let mut read = |decoder: &mut dyn Read| {
            decoder.take(max.saturating_add(1) - bytes.len() as u64).read_to_end(&mut bytes)
        };
        let is_gzip = body.starts_with(gzip::MEMBER_START);
        let result = match self {
            Self::Chunked => return Ok(join_chunks(body)),
            Self::Gzip | Self::Deflate if is_gzip => read(&mut MultiGzDecoder::new(body)),
            Self::Gzip | Self::Deflate if is_zlib(body) => read(&mut ZlibDecoder::new(body)),
            Self::Zstd if body.starts_with(format::ZSTD) => read_zstd(body, read),
            // These two have no signature, and text can pass for their start.
            Self::Deflate if !format::is_plain_text(body) => read(&mut DeflateDecoder::new(body)),
            Self::Brotli if !format::is_plain_text(body) => {
                read(&mut brotli_decompressor::Decompressor::new(body, 32 << 10))
            }
            _ => return Ok(None),
        };
        match result {
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(error.into()),
            Err(error) if bytes.is_empty() && (is_gzip || self == Self::Zstd) => {
                Err(Error::damaged(format_args!("its compressed body is damaged: {error}")))
            }
            Err(_) if bytes.is_empty() => Ok(None),
            _ => Ok(Some(Undone { bytes, is_cut: result.is_err() })),
        }
    }
}

/// RFC 1950: the method is 8, and the first two bytes are a multiple of 31.
fn is_zlib(body: &[u8]) -> bool {
    body.first_chunk().is_some_and(|&start| u16::from_be_bytes(start) % 31 == 0)
        && body[0] & 0x8F == 8
        && !format::is_plain_text(body)
}

/// Reads each frame in turn.
fn read_zstd(
    mut body: &[u8],
    mut read: impl FnMut(&mut dyn Read) -> io::Result<usize>,
) -> io::Result<usize> {
    while body.starts_with(format::ZSTD) {
        read(&mut ruzstd::decoding::StreamingDecoder::new(&mut body).map_err(io::Error::other)?)?;
    }
    Ok(0)
}

/// From where the chunks stop making sense, the rest is taken as it is.
fn join_chunks(mut body: &[u8]) -> Option<Undone> {
    chunk_start(body)?;
    let mut bytes = Vec::with_capacity(body.len());
    while let Some((size, rest)) = chunk_start(body) {
        if size == 0 {
            return Some(Undone { bytes, is_cut: false });
        }
        let (chunk, rest) = rest.split_at(size.min(rest.len()));
        bytes.extend(chunk);
        let rest = rest.strip_prefix(b"\r").unwrap_or(rest);
        body = rest.strip_prefix(b"\n").unwrap_or(rest);
    }
    // What is left may be no more than the start of a chunk's size.
    if !body.trim_ascii().iter().all(u8::is_ascii_hexdigit) {
        bytes.extend(body);
    }
    Some(Undone { bytes, is_cut: true })
}

/// A chunk's size, and what follows the line that gives it.
fn chunk_start(body: &[u8]) -> Option<(usize, &[u8])> {
    let end = memchr::memchr(b'\n', &body[..body.len().min(256)])?;
    let digits = body[..end].split(|&byte| byte == b';').next()?.trim_ascii();
    Some((usize::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?, &body[end + 1..]))
}
