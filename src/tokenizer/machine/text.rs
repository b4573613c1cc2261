//! Makes tokens of text.

use super::{Halt, Machine, Miss};
use crate::grammar::text::Content;
use crate::grammar::{self, LONGEST_NAME, Run, apply};
use crate::tokenizer::decode::Place;
use crate::tokenizer::errors::Diagnosis;
use crate::tokenizer::state::State;
use crate::tokenizer::token::{Kind, Piece, Token};

fn place_of(content: Content) -> Place {
    match State::from(content) {
        State::Data => Place::Data,
        State::Rcdata => Place::Rcdata,
        State::Rawtext | State::ScriptData | State::Plaintext => Place::Raw,
        State::Cdata => Place::Cdata,
    }
}

impl Machine {
    /// The token for ordinary text without a `</>`.
    #[inline(always)]
    pub(super) fn data<D: Diagnosis>(&mut self, text: &str, run: Run) -> Token {
        let (data, has_nul) = if self.scanner.is_plain_until(run.end) {
            (Piece::source(run), false)
        } else {
            self.decode_data::<D>(text, run)
        };
        Token { kind: Kind::Text { state: State::Data, has_nul }, run, data }
    }

    /// How much text is due at `start`. It is 0 if another token is there.
    #[inline(never)]
    pub(super) fn text_length<D: Diagnosis>(&mut self, text: &str) -> Result<usize, Halt> {
        let input = self.input::<D>(text, self.start + self.scanned);
        let (end, found) = apply(input, grammar::text(self.context(false)))
            .expect("the rule for text matches anything, if only by matching nothing");
        (self.scanned, self.content) = (end - self.start, found.content);
        self.has_gaps |= found.has_gaps;
        if found.is_whole && self.scanned <= self.cut_length {
            return Ok(self.scanned);
        }
        self.cut(text, found.is_whole).ok_or(Halt::Starved)
    }

    /// How much is due of text that is unfinished, or may be too long. Where it is cut for its length
    /// depends on the text alone.
    #[inline(never)]
    fn cut(&mut self, text: &str, is_whole: bool) -> Option<usize> {
        let pending = &text[self.start..self.start + self.scanned];
        let whole_part = |head| whole_part(head, place_of(self.content), self.config.errors);
        while pending.len() > self.cut_length {
            match whole_part(&pending[..pending.floor_char_boundary(self.cut_length)]) {
                // All of it may be one reference, with any number of digits.
                0 => self.cut_length = self.cut_length.saturating_mul(2),
                length => return Some(length),
            }
        }
        if is_whole {
            return Some(pending.len());
        }
        let is_wanted = self.is_flushing && self.content == Content::Data;
        is_wanted.then(|| whole_part(pending)).filter(|&length| length > 0)
    }

    /// Moves past the text at `run`. Yields its token, unless it is all `</>`.
    #[inline(always)]
    pub(super) fn text<D: Diagnosis>(&mut self, text: &str, run: Run) -> Option<Token> {
        if D::ON {
            self.errors.check_characters(&self.scanner, text, run, self.content == Content::Cdata);
        }
        self.scanned -= run.end - run.start;
        (self.start, self.cut_length) = (run.end, self.text_piece_bytes);
        let has_gaps = self.has_gaps && text[run.range()].contains("</>");
        self.has_gaps &= self.scanned > 0;
        let (data, has_nul) = match place_of(self.content) {
            _ if has_gaps => self.decoder::<D>(text).text_with_gaps(run),
            _ if self.scanner.is_plain_until(run.end) => (Piece::source(run), false),
            Place::Data => self.decode_data::<D>(text, run),
            place => self.decoder::<D>(text).text(run, place),
        };
        let kind = Kind::Text { state: self.content.into(), has_nul };
        if self.scanned == 0 && self.content != Content::Data {
            match text.as_bytes().get(run.end) {
                // The end tag that ends raw text reads like any other, and so can be common.
                Some(b'<') if !D::ON => self.content = Content::Data,
                _ => self.miss = Miss::NoText,
            }
        }
        (!data.run().range().is_empty()).then_some(Token { kind, run, data })
    }

    /// The characters of ordinary text, and whether they hold a NUL.
    #[inline(always)]
    fn decode_data<D: Diagnosis>(&mut self, text: &str, mut run: Run) -> (Piece, bool) {
        // The usual text of a page from Windows needs no copy.
        if text.as_bytes()[run.range()].starts_with(b"\r\n") {
            run.start += 1;
        }
        if self.scanner.next_special(text.as_bytes(), run.start, run.end) >= run.end {
            return (Piece::source(run), false);
        }
        (self.copy_decoded::<D>(text, run), self.has_nul)
    }

    /// With a constant place, the commonest case gets a loop of its own.
    #[inline(never)]
    fn copy_decoded<D: Diagnosis>(&mut self, text: &str, run: Run) -> Piece {
        let data;
        (data, self.has_nul) = self.decoder::<D>(text).text(run, Place::Data);
        data
    }
}

/// The length of `head` without the start of anything that must be decoded in one piece.
fn whole_part(head: &str, place: Place, errors: bool) -> usize {
    let before_word =
        head.trim_end_matches(|next: char| next == '#' || next.is_ascii_alphanumeric());
    let word = &head[before_word.len()..];
    let digits =
        word.strip_prefix('#').map(|number| number.strip_prefix(['x', 'X']).unwrap_or(number));
    // Any longer word is no reference, but a semicolon after it would still be an error.
    let is_undecided = errors
        || word.len() <= LONGEST_NAME
        || digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let before_reference = before_word.strip_suffix('&').filter(|_| is_undecided);
    let before_gap = head.strip_suffix('<').or(head.strip_suffix("</"));
    (head.strip_suffix('\r'))
        .or(before_reference.filter(|_| place.has_references()))
        .or(before_gap.filter(|_| place == Place::Data))
        .unwrap_or(head)
        .len()
}
