//! Turns a run of source into the characters that it stands for.

use std::marker::PhantomData;

use super::errors::{Diagnosis, Errors};
use super::token::Piece;
use crate::grammar::charref::{attribute_reference, lone_ampersand, reference};
use crate::grammar::{Cursor, Run, apply};
use crate::scan::{Characters, Class, Scanner, append, append_then, substring};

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
    text: &'a str,
    scanner: &'a Scanner,
    errors: &'a Errors,
    output: &'a mut String,
    /// Whether a NUL has been kept.
    has_nul: bool,
    diagnosis: PhantomData<D>,
}

impl<'a, D: Diagnosis> Decoder<'a, D> {
    #[inline(always)]
    pub fn new(
        text: &'a str,
        scanner: &'a Scanner,
        errors: &'a Errors,
        output: &'a mut String,
    ) -> Self {
        output.clear();
        Self { text, scanner, errors, output, has_nul: false, diagnosis: PhantomData }
    }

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

    /// A text's characters, and whether they hold a NUL.
    #[inline(always)]
    pub fn text(mut self, run: Run, place: Place) -> (Piece, bool) {
        self.characters(run, place);
        (self.piece(run, 0), self.has_nul)
    }

    /// The characters of a reference that is a token of its own.
    pub fn just(self, characters: Characters) -> Piece {
        append_then(self.output, "", 0, 0, characters);
        self.piece(Run::default(), 0)
    }

    /// As [`text`](Self::text), for text in which each `</>` is dropped.
    pub fn text_with_gaps(mut self, run: Run) -> (Piece, bool) {
        let mut start = run.start;
        for part in self.text[run.start..run.end].split("</>") {
            let end = start + part.len();
            if !self.characters(Run { start, end }, Place::Data) {
                self.output.push_str(part);
            }
            start = end + "</>".len();
        }
        (self.piece(Run::default(), 0), self.has_nul)
    }

    /// Adds the run to the output if decoding changes it, and says whether it did.
    #[inline(always)]
    fn characters(&mut self, run: Run, place: Place) -> bool {
        let bytes = &self.text.as_bytes()[..run.end];
        let (mut copied, mut special) = (run.start, self.next_special(run.start, run.end, place));
        while let Some(&byte) = bytes.get(special) {
            // Only its first byte makes a piece special, so the search need not wait for its end.
            let at = special;
            special = self.next_special(at + 1, run.end, place);
            let (next, replacement) = match byte {
                b'&' => self.ampersand(at, place),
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
                append_then(self.output, self.text, copied, at, replacement);
                copied = next;
            }
        }
        let changed = copied != run.start;
        if changed {
            append(self.output, self.text, copied, run.end);
        }
        changed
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
    fn ampersand(&self, at: usize, place: Place) -> (usize, Option<Characters>) {
        // No run ends inside a reference, so the rules may read whole words past its end.
        let (text, scanner) = (self.text.as_bytes(), self.scanner);
        let input = D::input(Cursor { text, at, is_last: true, scanner }, self.errors);
        let found = if place == Place::Attribute {
            apply(input, attribute_reference())
        } else {
            apply(input, reference())
        };
        match found {
            Some((end, characters)) => (end, Some(characters)),
            None => {
                apply(input, lone_ampersand());
                (at + 1, None)
            }
        }
    }

    /// `run`, which reads as the output from `from` on if there is any.
    #[inline(always)]
    fn piece(&self, run: Run, from: usize) -> Piece {
        match self.output.len() {
            end if end > from => Piece::decoded(Run { start: from, end }),
            _ => Piece::source(run),
        }
    }
}
