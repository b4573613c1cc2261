//! Decodes UTF-8 in place. encoding_rs can only stream into a buffer, which would copy every byte.

pub(super) use simdutf8::basic::from_utf8;

const REPLACEMENT: &str = "\u{FFFD}";

/// Decodes UTF-8 that is cut anywhere. Invalid bytes become U+FFFD.
#[derive(Clone, Debug, Default)]
pub(super) struct Utf8Decoder {
    /// The start of a character that the last chunk did not finish.
    partial: [u8; 4],
    partial_len: usize,
}

impl Utf8Decoder {
    /// Hands `each` the text of the next chunk, in pieces. The `last` chunk ends the document.
    ///
    /// # Errors
    ///
    /// Only those of `each`.
    pub fn feed<E>(
        &mut self,
        mut bytes: &[u8],
        last: bool,
        mut each: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        while let (1.., [byte, rest @ ..]) = (self.partial_len, bytes) {
            self.partial[self.partial_len] = *byte;
            let len = std::mem::take(&mut self.partial_len) + 1;
            match str::from_utf8(&self.partial[..len]) {
                Ok(character) => each(character)?,
                Err(error) if error.error_len().is_none() => self.partial_len = len,
                // The byte is not part of this character, and may start the next.
                Err(_) => {
                    each(REPLACEMENT)?;
                    break;
                }
            }
            bytes = rest;
        }
        if !bytes.is_empty() {
            let (whole, partial) = bytes.split_at(bytes.len() - unfinished_len(bytes));
            if !partial.is_empty() {
                self.partial[..partial.len()].copy_from_slice(partial);
                self.partial_len = partial.len();
            }
            match from_utf8(whole) {
                Ok("") => {}
                Ok(text) => each(text)?,
                Err(_) => each(&String::from_utf8_lossy(whole))?,
            }
        }
        if last && std::mem::take(&mut self.partial_len) > 0 {
            each(REPLACEMENT)?;
        }
        Ok(())
    }
}

/// Whether `bytes` are UTF-8 with no more than a few bad bytes: one for each good character.
///
/// The two-byte encodings of East Asia form good characters by chance, but among bad bytes. So a
/// character counts a quarter if there is a bad byte in its run of bytes that are not ASCII.
pub(super) fn is_mostly_utf_8(bytes: &[u8]) -> bool {
    let (whole, cut) = bytes.split_at(bytes.len() - unfinished_len(bytes));
    let (mut good_quarters, mut bad) = (0, 0);
    for run in whole.split(u8::is_ascii).filter(|run| !run.is_empty()) {
        let good: usize = run.utf8_chunks().map(|chunk| chunk.valid().chars().count()).sum();
        let faults = run.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
        good_quarters += if faults == 0 { 4 * good } else { good };
        bad += faults;
    }
    good_quarters >= 4 * bad.max(usize::from(!cut.is_empty()))
}

/// How many bytes at the end are the valid start of a character.
#[inline]
fn unfinished_len(bytes: &[u8]) -> usize {
    let mut tail = bytes.iter().rev().take(3).take_while(|byte| !byte.is_ascii());
    let Some(followers) = tail.position(|&byte| byte >= 0xC0) else {
        return 0;
    };
    match str::from_utf8(&bytes[bytes.len() - followers - 1..]) {
        Err(error) if error.error_len().is_none() => followers + 1,
        _ => 0,
    }
}
