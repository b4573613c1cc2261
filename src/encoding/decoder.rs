//! Decodes a document, whole or in chunks.

use std::borrow::Cow;
use std::{fmt, mem};

use encoding_rs::{CoderResult, UTF_8};

use super::choice::{Choice, Detection};
use super::sniffer::{Progress, Sniffer, choose_at_start, may_become_signature};
use super::utf8::{Utf8Decoder, from_utf8};

/// A whole document as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, borrowed if the bytes are valid UTF-8. A byte order mark is still there, as U+FEFF.
    pub text: Cow<'a, str>,
    /// The encoding in which it was read, and why.
    pub choice: Choice,
    /// Whether any bytes were invalid in that encoding, and became U+FFFD.
    pub had_errors: bool,
}

/// Decodes a whole document, with the same result as a [`Decoder`].
///
/// ```
/// use nomhtml::encoding::{Detection, Reason, decode};
///
/// let decoded = decode(b"<meta charset=latin1>caf\xe9", Detection::default());
/// assert_eq!(decoded.text, "<meta charset=latin1>café");
/// assert_eq!(decoded.choice.encoding.name(), "windows-1252");
/// assert_eq!(decoded.choice.reason, Reason::Meta);
/// ```
pub fn decode(bytes: &[u8], detection: Detection) -> Decoded<'_> {
    let (choice, ascii) = match choose_at_start(bytes, detection) {
        Some(choice) => (choice, 0),
        None => {
            let mut sniffer = Sniffer::new(detection);
            let Progress { ascii, choice } = sniffer.feed(bytes);
            (choice.unwrap_or_else(|| sniffer.choose_now(true)), ascii)
        }
    };
    let (ascii, rest) = split_off_ascii(bytes, ascii, Some(choice));
    let (rest, had_errors) = choice.encoding.decode_without_bom_handling(rest);
    Decoded { text: Cow::from(ascii) + rest, choice, had_errors }
}

/// The first `len` bytes, which are ASCII, and the rest. An encoding that reads ASCII as itself gets
/// all the bytes, so that they stay in one piece.
fn split_off_ascii(bytes: &[u8], len: usize, choice: Option<Choice>) -> (&str, &[u8]) {
    if choice.is_some_and(|choice| choice.encoding.is_ascii_compatible()) {
        return ("", bytes);
    }
    let (ascii, rest) = bytes.split_at(len);
    (from_utf8(ascii).expect("ASCII is UTF-8"), rest)
}

/// Decodes a document that arrives in chunks, in front of any parser of text.
///
/// The text does not depend on where the chunks are cut. ASCII passes at once. From the first other
/// byte, input is held back until the encoding is known, for at most [`WINDOW`](super::WINDOW) bytes.
///
/// ```
/// use std::fmt::Write;
///
/// let mut decoder = nomhtml::encoding::Decoder::default();
/// let mut text = String::new();
/// decoder.feed(b"<meta charset=gbk>\xbf", false, |piece| text.write_str(piece))?;
/// decoder.feed(b"\xe2", true, |piece| text.write_str(piece))?;
/// assert_eq!(text, "<meta charset=gbk>库");
/// assert_eq!(decoder.choice().unwrap().encoding.name(), "GBK");
/// # Ok::<(), std::fmt::Error>(())
/// ```
#[derive(Default)]
pub struct Decoder {
    detection: Detection,
    stage: Stage,
    /// Bytes that wait for the choice.
    held: Vec<u8>,
}

#[derive(Default)]
enum Stage {
    /// A byte order mark may still come.
    #[default]
    Start,
    Sniffing(Box<Sniffer>),
    Decoding(Choice, Codec),
}

impl Decoder {
    /// A decoder at the start of a document.
    pub fn new(detection: Detection) -> Self {
        Self { detection, ..Self::default() }
    }

    /// The encoding and the reason for it, once known. It always is after the last chunk.
    pub fn choice(&self) -> Option<Choice> {
        match self.stage {
            Stage::Decoding(choice, _) => Some(choice),
            _ => None,
        }
    }

    /// Hands `each` the text of the next chunk, in pieces that are never empty. The `last` chunk,
    /// which may be empty, ends the document.
    ///
    /// # Errors
    ///
    /// Only those of `each`. The rest of the chunk is then lost.
    #[inline]
    pub fn feed<E>(
        &mut self,
        bytes: &[u8],
        last: bool,
        mut each: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        match &mut self.stage {
            Stage::Decoding(_, codec) => codec.feed(bytes, last, &mut each),
            _ => self.feed_undecided(bytes, last, &mut each),
        }
    }

    /// Stops waiting: chooses the encoding on what has come so far, and hands `each` the text that
    /// was held back. Use it when the rest of a document will not come, or not soon.
    ///
    /// # Errors
    ///
    /// Only those of `each`.
    pub fn flush<E>(&mut self, mut each: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        if let Stage::Start = self.stage {
            self.leave_start(&mut each)?;
        }
        if let Stage::Sniffing(sniffer) = &self.stage {
            self.begin_decoding(sniffer.choose_now(false), &mut each)?;
        }
        Ok(())
    }

    /// Starts a new document.
    pub fn reset(&mut self) {
        *self = Self::new(self.detection);
    }

    fn feed_undecided<E>(
        &mut self,
        mut bytes: &[u8],
        last: bool,
        each: &mut Each<'_, E>,
    ) -> Result<(), E> {
        if let Stage::Start = self.stage {
            if self.held.is_empty() && !may_become_signature(bytes) {
                self.stage = self.stage_after(bytes);
            } else {
                while may_become_signature(&self.held) {
                    match bytes.split_off_first() {
                        Some(&byte) => self.held.push(byte),
                        None if last => break,
                        None => return Ok(()),
                    }
                }
                self.leave_start(each)?;
            }
        }
        self.feed_started(bytes, last, each)
    }

    fn stage_after(&self, start: &[u8]) -> Stage {
        match choose_at_start(start, self.detection) {
            Some(choice) => Stage::Decoding(choice, Codec::new(choice)),
            None => Stage::Sniffing(Box::new(Sniffer::new(self.detection))),
        }
    }

    fn leave_start<E>(&mut self, each: &mut Each<'_, E>) -> Result<(), E> {
        let start = mem::take(&mut self.held);
        self.stage = self.stage_after(&start);
        self.feed_started(&start, false, each)
    }

    fn feed_started<E>(
        &mut self,
        mut bytes: &[u8],
        last: bool,
        each: &mut Each<'_, E>,
    ) -> Result<(), E> {
        if let Stage::Sniffing(sniffer) = &mut self.stage {
            let Progress { ascii, choice } = sniffer.feed(bytes);
            let choice = choice.or_else(|| last.then(|| sniffer.choose_now(true)));
            let (ascii, rest) = split_off_ascii(bytes, ascii, choice);
            bytes = rest;
            if !ascii.is_empty() {
                each(ascii)?;
            }
            if let Some(choice) = choice {
                self.begin_decoding(choice, each)?;
            }
        }
        match &mut self.stage {
            Stage::Decoding(_, codec) => codec.feed(bytes, last, each)?,
            _ => self.held.extend(bytes),
        }
        Ok(())
    }

    fn begin_decoding<E>(&mut self, choice: Choice, each: &mut Each<'_, E>) -> Result<(), E> {
        self.stage = Stage::Decoding(choice, Codec::new(choice));
        let held = mem::take(&mut self.held);
        self.feed_started(&held, false, each)
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("choice", &self.choice()).finish_non_exhaustive()
    }
}

type Each<'a, E> = dyn FnMut(&str) -> Result<(), E> + 'a;

/// Decodes one known encoding.
enum Codec {
    Utf8(Utf8Decoder),
    Other(encoding_rs::Decoder, String),
}

impl Codec {
    /// The most text in one piece, which keeps it in the cache until it is parsed.
    const PIECE: usize = 64 << 10;

    fn new(Choice { encoding, .. }: Choice) -> Self {
        if encoding == UTF_8 {
            Self::Utf8(Utf8Decoder::default())
        } else {
            Self::Other(encoding.new_decoder_without_bom_handling(), String::new())
        }
    }

    fn feed<E>(&mut self, mut bytes: &[u8], last: bool, each: &mut Each<'_, E>) -> Result<(), E> {
        let (decoder, text) = match self {
            Self::Utf8(decoder) => return decoder.feed(bytes, last, each),
            Self::Other(decoder, text) => (decoder, text),
        };
        loop {
            text.clear();
            let needed = decoder.max_utf8_buffer_length(bytes.len().min(Self::PIECE));
            text.reserve(needed.map_or(Self::PIECE, |needed| needed.min(Self::PIECE)));
            let (result, read, _) = decoder.decode_to_string(bytes, text, last);
            bytes = &bytes[read..];
            let is_done = result == CoderResult::InputEmpty;
            if is_done && last {
                // encoding_rs panics if a decoder is used after its last chunk.
                *decoder = decoder.encoding().new_decoder_without_bom_handling();
            }
            if !text.is_empty() {
                each(text)?;
            }
            if is_done {
                return Ok(());
            }
        }
    }
}
