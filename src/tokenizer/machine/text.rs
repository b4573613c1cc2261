//! Reads and delivers text.

use super::{Halt, Machine, Output};
use crate::grammar::script;
use crate::grammar::text::{self, Stop};
use crate::grammar::{LONGEST_NAME, Run, apply};
use crate::tokenizer::decode::Place;
use crate::tokenizer::errors::Diagnosis;
use crate::tokenizer::token::{Kind, TextData};
use crate::tokenizer::{Config, Event, Feedback, State};

const ALWAYS_MATCHES: &str = "a rule for text matches anything, if only by matching nothing";

/// Which of the grammar's rules reads text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Data,
    DataUntilReference,
    Rcdata,
    RcdataUntilReference,
    Rawtext,
    Script,
    EscapedScript,
    DoubleEscapedScript,
    Plaintext,
    Cdata,
}

impl Reading {
    #[inline(always)]
    pub fn new(state: State, config: &Config) -> Self {
        match state {
            State::Data if config.convert_charrefs => Self::Data,
            State::Data => Self::DataUntilReference,
            State::Rcdata if config.convert_charrefs => Self::Rcdata,
            State::Rcdata => Self::RcdataUntilReference,
            State::Rawtext => Self::Rawtext,
            State::ScriptData => Self::Script,
            State::Plaintext => Self::Plaintext,
            State::Cdata => Self::Cdata,
        }
    }

    #[inline(always)]
    pub fn state(self) -> State {
        match self {
            Self::Data | Self::DataUntilReference => State::Data,
            Self::Rcdata | Self::RcdataUntilReference => State::Rcdata,
            Self::Rawtext => State::Rawtext,
            Self::Script | Self::EscapedScript | Self::DoubleEscapedScript => State::ScriptData,
            Self::Plaintext => State::Plaintext,
            Self::Cdata => State::Cdata,
        }
    }

    fn place(self) -> Place {
        match self.state() {
            State::Data => Place::Data,
            State::Rcdata => Place::Rcdata,
            State::Rawtext | State::ScriptData | State::Plaintext => Place::Raw,
            State::Cdata => Place::Cdata,
        }
    }
}

/// Notes whose end tag ends raw text. The standard matches only a name that is all letters.
pub fn remember_element(element: &mut String, name: &str) {
    element.clear();
    if name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        element.push_str(name);
        element.make_ascii_lowercase();
    }
}

impl Machine {
    /// Delivers the text at `start`, if there is any, and says what follows it. `None` means that
    /// the text goes on.
    #[inline(always)]
    pub(super) fn text<D: Diagnosis>(
        &mut self,
        text: &str,
        feedback: &mut impl Feedback,
        output: &mut impl Output,
    ) -> Result<Option<Stop>, Halt> {
        let (end, stop) = if self.reading == Reading::Data {
            let (next, (Run { end, .. }, stop)) =
                apply(self.input::<D>(text, self.scanned), text::data()).expect(ALWAYS_MATCHES);
            self.scanned = end;
            match stop {
                Some(Stop::StartTag | Stop::EndTag)
                    if end - self.start <= self.text_piece_bytes =>
                {
                    (end, stop)
                }
                _ => self.decide_text(text, next, stop)?,
            }
        } else {
            std::hint::cold_path();
            self.read_text::<D>(text)?
        };
        if end > self.start {
            if D::ON {
                let run = Run { start: self.start, end };
                self.errors.check_characters(
                    &self.scanner,
                    text,
                    run,
                    self.reading == Reading::Cdata,
                );
            }
            let plain = !self.has_gaps && self.scanner.is_plain_until(end);
            let (data, has_nul) =
                if plain { (TextData::Source, false) } else { self.decode_text::<D>(text, end) };
            if data == TextData::Decoded && self.store.decoded.is_empty() {
                self.drop_token::<D>(end, output)?;
            } else {
                let state = self.reading.state();
                let token = self.finish::<D>(end, Kind::Text { state, data });
                let event = self.event(text, token);
                if let Some(Event::Text(event)) = &*event {
                    feedback.text(event, has_nul)?;
                }
                output.take(token, event.as_ref())?;
            }
        }
        Ok(stop)
    }

    #[inline(never)]
    fn read_text<D: Diagnosis>(&mut self, text: &str) -> Result<(usize, Option<Stop>), Halt> {
        let input = self.input::<D>(text, self.scanned);
        let element = self.element.as_str();
        let found = match self.reading {
            Reading::Data => unreachable!("`text` reads it, inline"),
            Reading::DataUntilReference => apply(input, text::data_until_reference()),
            Reading::Rcdata | Reading::Rawtext => apply(input, text::element_text(element)),
            Reading::RcdataUntilReference => {
                apply(input, text::element_text_until_reference(element))
            }
            Reading::Script => apply(input, script::unescaped(element)),
            Reading::EscapedScript => apply(input, script::escaped(element)),
            Reading::DoubleEscapedScript => apply(input, script::double_escaped()),
            Reading::Plaintext => apply(input, text::plaintext()),
            Reading::Cdata => apply(input, text::cdata()),
        };
        let (next, (run, stop)) = found.expect(ALWAYS_MATCHES);
        self.scanned = run.end;
        self.decide_text(text, next, stop)
    }

    /// How much text to deliver now, and what follows it, when the grammar stopped at `next`.
    #[cold]
    #[inline(never)]
    fn decide_text(
        &mut self,
        text: &str,
        next: usize,
        stop: Option<Stop>,
    ) -> Result<(usize, Option<Stop>), Halt> {
        match stop {
            Some(Stop::EmptyEndTag) => self.has_gaps = true,
            Some(Stop::Unescaped) => self.reading = Reading::Script,
            Some(Stop::Escaped) => self.reading = Reading::EscapedScript,
            Some(Stop::DoubleEscaped) => self.reading = Reading::DoubleEscapedScript,
            _ => {
                let due = match (self.cut(text), stop) {
                    (Some(cut), _) => (cut, None),
                    (None, Some(_)) => (self.scanned, stop),
                    (None, None) => return Err(Halt::Starved),
                };
                self.cut_length = self.text_piece_bytes;
                return Ok(due);
            }
        }
        self.scanned = next;
        Ok((self.start, None))
    }

    /// Where to cut the pending text, if it is too long. The place depends on the text alone.
    fn cut(&mut self, text: &str) -> Option<usize> {
        let pending = &text[self.start..self.scanned];
        while pending.len() > self.cut_length {
            let head = &pending[..pending.floor_char_boundary(self.cut_length)];
            match whole_part(head, self.reading.place(), self.config.errors) {
                // All of it may be one reference, with any number of digits.
                0 => self.cut_length = self.cut_length.saturating_mul(2),
                length => return Some(self.start + length),
            }
        }
        None
    }

    /// Decodes the text up to `end`. Says where the result is, and whether it holds a NUL.
    #[inline(never)]
    fn decode_text<D: Diagnosis>(&mut self, text: &str, end: usize) -> (TextData, bool) {
        let mut run = Run { start: self.start, end };
        let mut unchanged = TextData::Source;
        if text.as_bytes()[run.start..end].starts_with(b"\r\n") {
            (run.start, unchanged) = (run.start + 1, TextData::SourceAfterCr);
        }
        let is_ordinary = self.reading == Reading::Data && !self.has_gaps;
        if is_ordinary && self.scanner.next_special(text.as_bytes(), run.start, end) >= end {
            return (unchanged, false);
        }
        let (changed, has_nul) = self.copy_decoded::<D>(text, run);
        (if changed { TextData::Decoded } else { unchanged }, has_nul)
    }

    #[inline(never)]
    fn copy_decoded<D: Diagnosis>(&mut self, text: &str, run: Run) -> (bool, bool) {
        let place = self.reading.place();
        let has_gaps = self.has_gaps && text[run.start..run.end].contains("</>");
        self.has_gaps &= run.end < self.scanned;
        let (mut decoder, _) = self.decoder::<D>(text);
        let changed = match place {
            _ if has_gaps => {
                decoder.text_with_gaps(run);
                true
            }
            // With a constant place, the commonest case gets a loop of its own.
            Place::Data => decoder.characters(run, Place::Data),
            _ => decoder.characters(run, place),
        };
        (changed, decoder.has_nul)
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
