//! The bytes on which the encoding is guessed.
//!
//! From the first byte that is not ASCII, chardetng runs every byte past 27 candidates, though ASCII
//! tells it nothing except beside other bytes. So it is shown those other bytes and their
//! neighbours, and only as many as it needs.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::choice::Domain;
use super::utf8::is_mostly_utf_8;

/// How many bytes are kept at each end of a run of ASCII.
const CONTEXT: usize = 8;
/// This many bytes of another encoding do not pass for UTF-8 by chance.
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
                || (self.non_ascii == ENOUGH_FOR_UTF_8 && is_mostly_utf_8(&self.bytes));
        }
    }

    /// The guess. `at_end` says that the document ended with the last bytes added.
    pub fn guess(&self, domain: Domain, at_end: bool) -> &'static Encoding {
        if is_mostly_utf_8(&self.bytes) {
            return UTF_8;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.bytes, at_end && !self.is_complete);
        detector.guess(domain.top_level(), Utf8Detection::Allow)
    }
}
