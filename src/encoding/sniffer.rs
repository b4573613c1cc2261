//! Chooses the encoding. Every rule is tied to an offset in the document, never to a chunk, so the
//! choice does not depend on the cuts.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::choice::{Choice, Detection, Domain, Reason};
use super::declaration::in_xml_declaration;
use super::prescan::{Ending, OPENING, Prescan};
use super::sample::Sample;

/// The most bytes that are held back while the encoding is unknown: 1 MiB, from the first byte that
/// is not plain ASCII. The choice rests on what came before the end of this window.
pub const WINDOW: usize = 1 << 20;

/// The byte that starts ISO-2022-JP text, which is otherwise made of ASCII bytes.
const ESCAPE: u8 = 0x1B;

/// First bytes that give the encoding away.
static SIGNATURES: [(&[u8], &Encoding, Reason); 5] = [
    (b"\xEF\xBB\xBF", UTF_8, Reason::ByteOrderMark),
    (b"\xFF\xFE", UTF_16LE, Reason::ByteOrderMark),
    (b"\xFE\xFF", UTF_16BE, Reason::ByteOrderMark),
    (b"<\0?\0x\0", UTF_16LE, Reason::XmlDeclaration),
    (b"\0<\0?\0x", UTF_16BE, Reason::XmlDeclaration),
];

/// Whether more bytes could turn a document's `start` into a signature.
pub(super) fn may_become_signature(start: &[u8]) -> bool {
    SIGNATURES
        .iter()
        .any(|(signature, ..)| signature.len() > start.len() && signature.starts_with(start))
}

/// The choice that needs only the label and the document's first bytes.
pub(super) fn choose_at_start(start: &[u8], detection: Detection) -> Option<Choice> {
    let signed = SIGNATURES
        .iter()
        .find(|(signature, ..)| start.starts_with(signature))
        .map(|&(_, encoding, reason)| reason.chooses(encoding));
    let labelled = detection.label.map(|label| Reason::Label.chooses(label));
    signed.filter(|choice| choice.reason == Reason::ByteOrderMark).or(labelled).or(signed)
}

/// What a [`Sniffer`] learnt from a chunk.
pub(super) struct Progress {
    /// How many bytes at the chunk's start are ASCII that needs no decoding.
    pub ascii: usize,
    pub choice: Option<Choice>,
}

/// Looks for a declaration and gathers evidence for a guess, until it can choose.
#[derive(Debug)]
pub(super) struct Sniffer {
    prescan: Prescan,
    /// The document's first [`OPENING`] bytes.
    opening: Vec<u8>,
    /// `None` if guessing is off.
    sample: Option<Sample>,
    domain: Domain,
    /// How much of the [`WINDOW`] is used.
    waited: usize,
}

impl Sniffer {
    pub fn new(detection: Detection) -> Self {
        Self {
            prescan: Prescan::default(),
            opening: Vec::new(),
            sample: detection.guess.then(Sample::default),
            domain: detection.domain,
            waited: 0,
        }
    }

    /// Reads the next chunk, which there is no need for once a choice is made.
    pub fn feed(&mut self, bytes: &[u8]) -> Progress {
        let declared = self.find_declaration(bytes);
        let undeclared_len = declared.map_or(bytes.len(), |(_, end)| end);
        let ascii = match self.waited {
            0 => plain_len(&bytes[..undeclared_len]),
            _ => 0,
        };
        let window_end = bytes.len().min(ascii + WINDOW - self.waited);
        let choice = match declared {
            Some((choice, end)) if end <= window_end => Some(choice),
            _ => self.wait(&bytes[..ascii], &bytes[ascii..window_end]),
        };
        Progress { ascii, choice }
    }

    /// The best choice on what has been read. `at_end` says that it is the whole document.
    pub fn choose_now(&self, at_end: bool) -> Choice {
        self.weak_declaration().unwrap_or_else(|| match &self.sample {
            Some(sample) => Reason::Guess.chooses(sample.guess(self.domain, at_end)),
            None => Reason::Default.chooses(WINDOWS_1252),
        })
    }

    /// The declared encoding, and where in `bytes` it becomes certain.
    fn find_declaration(&mut self, bytes: &[u8]) -> Option<(Choice, usize)> {
        let room = OPENING - self.opening.len();
        self.opening.extend(&bytes[..bytes.len().min(room)]);
        let Ending { consumed, declared } = self.prescan.feed(bytes)?;
        let choice = match declared {
            Some(encoding) => Reason::Meta.chooses(encoding),
            None => self.weak_declaration()?,
        };
        Some((choice, consumed))
    }

    /// A declaration that counts only if the head has no real `<meta>` one.
    fn weak_declaration(&self) -> Option<Choice> {
        let in_raw_text = Prescan::anywhere_in(&self.opening).map(|it| Reason::Meta.chooses(it));
        in_raw_text.or_else(|| {
            in_xml_declaration(&self.opening).map(|it| Reason::XmlDeclaration.chooses(it))
        })
    }

    fn wait(&mut self, ascii: &[u8], held: &[u8]) -> Option<Choice> {
        self.waited += held.len();
        let has_seen_enough = self.sample.as_mut().is_none_or(|sample| {
            if !ascii.is_empty() {
                sample.add_ascii(ascii);
            }
            sample.add(held);
            sample.is_complete()
        });
        (self.waited == WINDOW || (has_seen_enough && self.prescan.is_over()))
            .then(|| self.choose_now(false))
    }
}

/// How many bytes at the start mean the same whichever encoding is chosen later.
fn plain_len(bytes: &[u8]) -> usize {
    let is_plain = |byte: &u8| byte.is_ascii() & (*byte != ESCAPE);
    // Without an early exit inside a block, the compiler tests it with vector instructions.
    let all_plain = |block: &&[u8; 128]| block.iter().fold(true, |all, byte| all & is_plain(byte));
    let start = 128 * bytes.as_chunks().0.iter().take_while(all_plain).count();
    start + bytes[start..].iter().take_while(|byte| is_plain(byte)).count()
}
