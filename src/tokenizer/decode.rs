//! Turns a run of source into the characters that it stands for.

use std::marker::PhantomData;

use super::attributes::Piece;
use super::errors::{Diagnosis, Errors};
use crate::grammar::charref::{Reference, attribute_reference, lone_ampersand, reference};
use crate::grammar::{Cursor, Run, apply};
use crate::scan::{Characters, Class, Scanner, append, substring};

const LINE_FEED: Characters = Characters::new('\n', None);
const REPLACEMENT: Characters = Characters::new(char::REPLACEMENT_CHARACTER, None);

/// Where a run stands, which decides what decoding does besides turning CR and CR LF into LF.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// References are converted, and NUL is kept.
    Data,
    /// References are converted, and NUL is replaced.
    Rcdata,
    /// As `Rcdata`, with the attribute's exception for references that have no semicolon.
    Attribute,
    /// NUL is replaced.
    Raw,
    /// NUL is kept.
    Cdata,
}

impl Place {
    #[inline(always)]
    pub fn has_references(self) -> bool {
        matches!(self, Self::Data | Self::Rcdata | Self::Attribute)
    }
}

/// Decodes runs of one token. What decoding changes is added to `output`; the rest is not copied.
pub struct Decoder<'a, D> {
    pub text: &'a str,
    /// Where the token starts. Pieces count from here.
    pub token_start: usize,
    pub scanner: &'a Scanner,
    pub errors: &'a Errors,
    pub output: &'a mut String,
    /// Whether a NUL has been kept.
    pub has_nul: bool,
    pub diagnosis: PhantomData<D>,
}

impl<D: Diagnosis> Decoder<'_, D> {
    /// A name, in lower case.
    #[inline]
    pub fn name(&mut self, run: Run) -> Piece {
        let source = substring(self.text, run.start, run.end);
        let from = self.output.len();
        let has = |wanted: fn(&u8) -> bool| source.as_bytes().iter().any(wanted);
        if has(|&byte| byte.is_ascii_uppercase() || byte == 0) {
            if has(|&byte| byte == 0) {
                let replaced = |character| {
                    if character == '\0' { char::REPLACEMENT_CHARACTER } else { character }
                };
                self.output.extend(source.chars().map(replaced));
            } else {
                append(self.output, self.text, run.start, run.end);
            }
            self.output[from..].make_ascii_lowercase();
        }
        self.piece(run, from)
    }

    /// A value, or the data of a comment or an instruction.
    #[inline]
    pub fn value(&mut self, run: Run, place: Place) -> Piece {
        let from = self.output.len();
        self.characters(run, place);
        self.piece(run, from)
    }

    /// Text in which each `</>` is dropped.
    pub fn text_with_gaps(&mut self, run: Run) {
        let mut start = run.start;
        for part in self.text[run.start..run.end].split("</>") {
            let end = start + part.len();
            if !self.characters(Run { start, end }, Place::Data) {
                self.output.push_str(part);
            }
            start = end + "</>".len();
        }
    }

    /// Adds the run to the output if decoding changes it, and says whether it did.
    #[inline(always)]
    pub fn characters(&mut self, run: Run, place: Place) -> bool {
        let bytes = &self.text.as_bytes()[..run.end];
        let (mut copied, mut at) = (run.start, run.start);
        loop {
            at = self.next_special(at, run.end, place);
            let Some(&byte) = bytes.get(at) else { break };
            let (next, replacement) = match byte {
                b'&' => self.ampersand(bytes, at, place),
                b'\r' if bytes.get(at + 1) == Some(&b'\n') => {
                    append(self.output, self.text, copied, at);
                    copied = at + 1;
                    (at + 2, None)
                }
                b'\r' => (at + 1, Some(LINE_FEED)),
                // Only NUL is left.
                _ if matches!(place, Place::Data | Place::Cdata) => {
                    self.has_nul = true;
                    (at + 1, None)
                }
                _ => (at + 1, Some(REPLACEMENT)),
            };
            if let Some(replacement) = replacement {
                append(self.output, self.text, copied, at);
                replacement.append_to(self.output);
                copied = next;
            }
            at = next;
        }
        let changed = copied != run.start;
        if changed {
            append(self.output, self.text, copied, run.end);
        }
        changed
    }

    /// What `reference`, which ends at `end`, stands for.
    #[inline(always)]
    pub fn resolve(&self, reference: Reference, end: usize) -> Characters {
        let (value, error) = reference.resolve(self.text.as_bytes());
        if let (true, Some(code)) = (D::ON, error) {
            self.errors.report(code, end);
        }
        value
    }

    #[inline(always)]
    fn next_special(&self, from: usize, end: usize, place: Place) -> usize {
        const CR_OR_NUL: &Class = &Class::of(b"\r\0");
        let bytes = self.text.as_bytes();
        if place.has_references() {
            self.scanner.next_special(bytes, from, end)
        } else if self.scanner.is_plain_until(end) {
            end
        } else {
            CR_OR_NUL.find(&bytes[..end], from)
        }
    }

    /// Where to go on after the `&` at `at`, and what replaces the bytes before there.
    #[inline(always)]
    fn ampersand(&self, text: &[u8], at: usize, place: Place) -> (usize, Option<Characters>) {
        let scanner = self.scanner;
        let input = D::input(Cursor { text, at, eof: text.len(), scanner }, self.errors);
        let found = if place == Place::Attribute {
            apply(input, attribute_reference())
        } else {
            apply(input, reference())
        };
        match found {
            Some((end, reference)) => (end, Some(self.resolve(reference, end))),
            None => {
                apply(input, lone_ampersand());
                (at + 1, None)
            }
        }
    }

    /// `run`, which reads as the output from `from` on if there is any.
    #[inline(always)]
    fn piece(&self, run: Run, from: usize) -> Piece {
        let mut piece = Piece::of(run, self.token_start);
        if self.output.len() > from {
            (piece.decoded_start, piece.decoded_end) = (from as u32, self.output.len() as u32);
        }
        piece
    }
}
