//! Joins the page's own bytes and new ones into the output.

use std::io::{self, Write};

use encoding_rs::{Encoding, UTF_8};

use super::source::source_len;

/// How much of what has been sent is kept, to see what new bytes would join.
const TAIL: usize = 64;
/// An end tag without a name, which gives no token. It keeps apart what must not join.
const SEPARATOR: &[u8] = b"</>";

/// Moves through the page, in offsets of its decoded text, keeping or skipping its bytes.
pub(super) struct Splice {
    pub encoding: &'static Encoding,
    input: Vec<u8>,
    /// How much of `input` has been kept or skipped, and the offset that follows.
    passed: usize,
    offset: u64,
    pub output: Vec<u8>,
    /// How much of `output` has been sent.
    sent: usize,
    /// Whether the next bytes kept did not follow the output in the page.
    pub is_at_seam: bool,
    /// The offset after the latest text that ends in half a character.
    broken_end: u64,
    is_tail_broken: bool,
}

impl Splice {
    pub fn new() -> Self {
        Self {
            encoding: UTF_8,
            input: Vec::new(),
            passed: 0,
            offset: 0,
            output: Vec::new(),
            sent: 0,
            is_at_seam: false,
            broken_end: 0,
            is_tail_broken: false,
        }
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        self.input.extend_from_slice(bytes);
    }

    /// The page's bytes that have been kept or skipped, and not yet forgotten.
    pub fn passed(&self) -> &[u8] {
        &self.input[..self.passed]
    }

    pub fn forget_passed(&mut self) {
        self.input.drain(..std::mem::take(&mut self.passed));
    }

    /// Learns that the text that ends at `end` reads as `data`.
    #[inline(always)]
    pub fn note_text(&mut self, data: &str, end: u64) {
        // In gb18030, a digit can be the second byte of a character.
        if let [.., 0xEF, 0xBF, 0xBD] | [.., 0xEF, 0xBF, 0xBD, b'0'..=b'9'] = data.as_bytes() {
            self.broken_end = end;
        }
    }

    /// Copies the page up to `offset`, and returns the bytes. `u64::MAX` is its end.
    pub fn keep(&mut self, offset: u64) -> &[u8] {
        let start = self.passed;
        self.skip(offset);
        if self.passed > start {
            self.separate_from(self.input[start]);
            self.output.extend_from_slice(&self.input[start..self.passed]);
            self.is_tail_broken = offset == self.broken_end;
        }
        &self.input[start..self.passed]
    }

    /// Passes over the page up to `offset`.
    pub fn skip(&mut self, offset: u64) {
        let rest = &self.input[self.passed..];
        if offset == u64::MAX {
            self.passed += rest.len();
        } else if offset > self.offset {
            self.passed += source_len(self.encoding, rest, (offset - self.offset) as usize);
        }
        self.offset = self.offset.max(offset);
    }

    /// Passes over as many of the next bytes as `len` says. They must end between characters.
    pub fn skip_bytes(&mut self, len: impl FnOnce(&[u8]) -> usize) {
        let rest = &self.input[self.passed..];
        let skipped = &rest[..len(rest)];
        self.offset += self.encoding.decode_without_bom_handling(skipped).0.len() as u64;
        self.passed += skipped.len();
    }

    /// The output, to add new bytes to.
    pub fn put(&mut self) -> &mut Vec<u8> {
        (self.is_at_seam, self.is_tail_broken) = (false, false);
        &mut self.output
    }

    /// At a seam, makes sure that `next` is read as if nothing came before it.
    pub fn separate_from(&mut self, next: u8) {
        if std::mem::take(&mut self.is_at_seam) && next != b'<' && self.would_join(next) {
            self.put().extend_from_slice(SEPARATOR);
        }
    }

    /// Whether `next` could finish something that the output ends with: a tag's opening, a reference,
    /// a character, a line end, or a byte order mark.
    pub fn would_join(&self, next: u8) -> bool {
        let tail = &self.output[self.output.len().saturating_sub(TAIL)..];
        let word = tail.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        match &tail[..tail.len() - word] {
            [.., b'&'] | [.., b'&', b'#'] => next.is_ascii_alphanumeric() || b"#;".contains(&next),
            [.., b'<'] => next.is_ascii_alphabetic() || b"!/?".contains(&next),
            [.., b'<', b'/'] => true,
            // In gb18030, U+FEFF starts with 0x84.
            [] if tail.is_empty() => matches!(next, 0x84 | 0xEF | 0xFE | 0xFF),
            // A reference can have any number of digits.
            [] | [b'#'] if tail.len() == TAIL => tail[2..].iter().all(u8::is_ascii_hexdigit),
            _ => self.would_join_in_raw_text(next),
        }
    }

    /// As `would_join`, where there are no references, and tags are checked apart.
    pub fn would_join_in_raw_text(&self, next: u8) -> bool {
        self.is_tail_broken || (self.output.ends_with(b"\r") && next == b'\n')
    }

    /// Sends the output on, but for the last `held` bytes.
    pub fn send(&mut self, held: usize, writer: &mut dyn Write) -> io::Result<()> {
        let end = self.output.len() - held;
        if end > self.sent {
            writer.write_all(&self.output[self.sent..end])?;
            self.sent = end.min(TAIL);
            self.output.drain(..end - self.sent);
        }
        Ok(())
    }
}
