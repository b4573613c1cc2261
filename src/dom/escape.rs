//! Escapes text for HTML.
//!
//! Spec: `#escapingString`.

use std::fmt;

use super::buffer::{Buffer, blocks};
use crate::scan::find_in_block;

/// The first byte of U+00A0, and of the other characters from U+0080 to U+00BF.
const NBSP_LEAD: u8 = 0xC2;

/// How many of the first `len` bytes surely need no escaping. Most strings are too short to repay a
/// call of `memchr`, so this reads past them, in the buffer where they lie.
#[inline(always)]
pub(super) fn plain_len<const IN_ATTRIBUTE: bool>(bytes: &[u8], len: usize) -> usize {
    let quote = if IN_ATTRIBUTE { b'"' } else { b'&' };
    let suspects = [b'<', b'>', b'&', quote, NBSP_LEAD, b'\r'];
    let mut at = 0;
    while let Some(block) = bytes[at..].first_chunk() {
        if let Some(offset) = find_in_block(block, suspects) {
            return len.min(at + offset);
        }
        at += block.len();
        if at >= len {
            return len;
        }
    }
    at + bytes[at..len].iter().take_while(|byte| !suspects.contains(byte)).count()
}

/// Writes `text` escaped. A carriage return is escaped only if the HTML is to be `faithful`.
#[inline(never)]
pub(super) fn write_escaped<const IN_ATTRIBUTE: bool>(
    text: &str,
    faithful: bool,
    out: &mut Buffer<'_>,
) -> fmt::Result {
    for mut rest in blocks(text) {
        loop {
            let (plain, suspect) =
                rest.split_at(plain_len::<IN_ATTRIBUTE>(rest.as_bytes(), rest.len()));
            out.text.push_str(plain);
            let mut characters = suspect.chars();
            match characters.next() {
                None => break,
                Some('&') => out.text.push_str("&amp;"),
                Some('<') => out.text.push_str("&lt;"),
                Some('>') => out.text.push_str("&gt;"),
                Some('"') => out.text.push_str("&quot;"),
                Some('\u{A0}') => out.text.push_str("&nbsp;"),
                Some('\r') if faithful => out.text.push_str("&#13;"),
                Some(other) => out.text.push(other),
            }
            rest = characters.as_str();
        }
        out.pass_on_if_full()?;
    }
    Ok(())
}
