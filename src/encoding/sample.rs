//! The bytes on which chardetng makes its guess.
//!
//! From the first byte that is not ASCII, chardetng runs every byte past 27 candidates, though ASCII
//! tells it nothing except beside other bytes. So it is shown those other bytes and their
//! neighbours, and only as many as it needs.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::utf8::{from_utf8, unfinished_len};

/// The byte that starts ISO-2022-JP text, which is otherwise made of ASCII bytes.
pub(super) const ESCAPE: u8 = 0x1B;

/// How many bytes are kept at each end of a run of ASCII.
const CONTEXT: usize = 8;
/// This many bytes of another encoding are not valid UTF-8 by chance.
const ENOUGH_FOR_UTF_8: usize = 64;
/// How many bytes are used to tell legacy encodings apart.
const ENOUGH: usize = 2048;

#[derive(Debug, Default)]
pub(super) struct Sample {
    bytes: Vec<u8>,
    /// Where the run of ASCII at the end of `bytes` starts.
    run_start: usize,
    non_ascii: usize,
    is_complete: bool,
    /// What follows an [`ESCAPE`] that came before any other evidence, with nothing left out.
    escaped: Vec<u8>,
}

impl Sample {
    /// Whether more input would change nothing.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn add_ascii(&mut self, run: &[u8]) {
        let (start, rest) = run.split_at(run.len().min(CONTEXT));
        self.bytes.extend(start);
        self.bytes.extend(&rest[rest.len().saturating_sub(CONTEXT)..]);
        if self.bytes.len() - self.run_start > 2 * CONTEXT {
            let middle = self.run_start + CONTEXT..self.bytes.len() - CONTEXT;
            self.bytes.drain(middle);
        }
    }

    pub fn add(&mut self, mut bytes: &[u8]) {
        if !self.escaped.is_empty() || (self.non_ascii == 0 && bytes.first() == Some(&ESCAPE)) {
            let room = ENOUGH - self.escaped.len();
            self.escaped.extend(&bytes[..bytes.len().min(room)]);
        }
        while !self.is_complete && !bytes.is_empty() {
            if bytes[0].is_ascii() {
                let (run, rest) = bytes.split_at(Encoding::ascii_valid_up_to(bytes));
                self.add_ascii(run);
                bytes = rest;
                continue;
            }
            self.bytes.push(bytes[0]);
            bytes = &bytes[1..];
            self.run_start = self.bytes.len();
            self.non_ascii += 1;
            self.is_complete = self.non_ascii == ENOUGH
                || (self.non_ascii == ENOUGH_FOR_UTF_8 && self.is_utf_8(false));
        }
    }

    /// The guess. `at_end` says that the document ended with the last bytes added.
    pub fn guess(&self, at_end: bool) -> &'static Encoding {
        let (evidence, last) = if self.non_ascii == 0 && !self.escaped.is_empty() {
            (&self.escaped, false)
        } else {
            let last = at_end && !self.is_complete;
            // chardetng's first rule, which needs none of its candidates.
            if self.is_utf_8(last) {
                return UTF_8;
            }
            (&self.bytes, last)
        };
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(evidence, last);
        detector.guess(None, Utf8Detection::Allow)
    }

    fn is_utf_8(&self, last: bool) -> bool {
        let unfinished = if last { 0 } else { unfinished_len(&self.bytes) };
        from_utf8(&self.bytes[..self.bytes.len() - unfinished]).is_ok()
    }
}
