//! Decodes bytes within the cap on a document's size.

use crate::encoding::Decoder;
use crate::tokenizer::{ByteCap, LimitError};

/// Decodes the part of `bytes` that is within the cap, and gives the error if that is not all.
#[inline]
pub(crate) fn decode_within<E>(
    cap: &mut ByteCap,
    decoder: &mut Decoder,
    bytes: &[u8],
    last: bool,
    mut each: impl FnMut(&str) -> Result<(), E>,
) -> Result<Option<LimitError>, E> {
    let (len, excess) = cap.admit(bytes.len());
    decoder.feed(&bytes[..len], last && excess.is_none(), &mut each)?;
    if excess.is_some() {
        decoder.flush(&mut each)?;
    }
    Ok(excess)
}
