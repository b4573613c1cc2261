//! The page inside an archived HTTP response.

use anyhow::{Context, Result, bail};
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use httparse::Status;
use mime::Mime;

use super::read_document;

/// A page, and the encoding that its media type names.
pub struct Content {
    pub bytes: Vec<u8>,
    pub charset: Option<String>,
}

impl Content {
    /// The content, unless its media type says that it is something other than HTML.
    pub fn if_html(media_type: &str, bytes: Vec<u8>) -> Option<Self> {
        let media_type: Mime = media_type.trim().parse().unwrap_or(mime::TEXT_HTML);
        matches!(media_type.essence_str(), "text/html" | "application/xhtml+xml").then(|| Self {
            bytes,
            charset: media_type.get_param(mime::CHARSET).map(|name| name.to_string()),
        })
    }
}

/// The body of a response, if it is HTML, without the codings in which it was sent.
pub fn page(response: &[u8]) -> Result<Option<Content>> {
    let mut headers = [httparse::EMPTY_HEADER; 256];
    // The status line is passed over, since archives hold versions that HTTP/1 parsers refuse.
    let status_line = response.split_inclusive(|&byte| byte == b'\n').next();
    let message = &response[status_line.unwrap_or_default().len()..];
    let parsed = httparse::parse_headers(message, &mut headers).context("bad HTTP header")?;
    let Status::Complete((length, headers)) = parsed else {
        bail!("the HTTP header has no end");
    };
    let header = |name: &str| {
        let header = headers.iter().find(|each| each.name.eq_ignore_ascii_case(name));
        String::from_utf8_lossy(header.map_or(b"", |header| header.value)).to_ascii_lowercase()
    };
    let Some(mut content) = Content::if_html(&header("content-type"), message[length..].to_vec())
    else {
        return Ok(None);
    };
    if header("transfer-encoding") == "chunked" {
        content.bytes = join_chunks(&content.bytes).context("bad chunked transfer coding")?;
    }
    match &*header("content-encoding") {
        "" | "identity" => {}
        "gzip" | "x-gzip" => {
            content.bytes = read_document(MultiGzDecoder::new(&content.bytes[..]))?
        }
        "deflate" => content.bytes = read_document(ZlibDecoder::new(&content.bytes[..]))?,
        other => bail!("the content coding `{other}` is not supported"),
    }
    Ok(Some(content))
}

fn join_chunks(mut body: &[u8]) -> Option<Vec<u8>> {
    let mut joined = Vec::new();
    loop {
        let Status::Complete((start, size)) = httparse::parse_chunk_size(body).ok()? else {
            return None;
        };
        if size == 0 {
            return Some(joined);
        }
        let (chunk, rest) = body[start..].split_at_checked(size.try_into().ok()?)?;
        joined.extend_from_slice(chunk);
        body = rest.strip_prefix(b"\r\n")?;
    }
}
