//! Reads and delivers text.

use super::{Chunk, Halt, Machine, Output};
use crate::grammar::class::ALPHANUMERIC;
use crate::grammar::script::{self, Escape};
use crate::grammar::text::{self, Stop};
use crate::grammar::{Run, apply};
use crate::tokenizer::decode::Place;
use crate::tokenizer::errors::Diagnosis;
use crate::tokenizer::token::Kind;
use crate::tokenizer::{Config, Event, Feedback, State};

/// Which of the grammar's rules reads text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Data,
    DataUntilReference,
    Rcdata,
    RcdataUntilReference,
    Rawtext,
    Script(Escape),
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
            State::ScriptData => Self::Script(Escape::None),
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
            Self::Script(_) => State::ScriptData,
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
        chunk: Chunk<'_>,
        feedback: &mut impl Feedback,
        output: &mut impl Output,
    ) -> Result<Option<Stop>, Halt> {
        let found = if self.reading == Reading::Data {
            apply(
                chunk.input::<D>(self.scanned, &self.scanner, &self.errors),
                text::data(),
            )
        } else {
            self.read_text::<D>(chunk)
        };
        let (next, (Run { end, .. }, stop)) = found.expect("text rules always match");
        self.scanned = end;
        let (end, stop) = match stop {
            Some(Stop::StartTag | Stop::EndTag)
                if end - self.start <= self.config.text_piece_bytes =>
            {
                (end, stop)
            }
            _ => self.decide_text(chunk, next, stop)?,
        };
        if end > self.start {
            let plain = !D::ON && !self.has_gaps && self.scanner.is_plain_until(end);
            let (decoded, has_nul) = if plain {
                (false, false)
            } else {
                self.decode_text::<D>(chunk, end)
            };
            if decoded && self.store.decoded.is_empty() {
                self.drop_token::<D>(end, output)?;
            } else {
                let state = self.reading.state();
                let token = self.finish::<D>(end, Kind::Text { state, decoded });
                let event = self.event(chunk, token);
                if let Some(Event::Text(text)) = &*event {
                    feedback.text(text, has_nul)?;
                }
                output.take(token, event.as_ref())?;
            }
        }
        Ok(stop)
    }

    #[inline(never)]
    fn read_text<D: Diagnosis>(&self, chunk: Chunk<'_>) -> Option<(usize, text::Text)> {
        let input = chunk.input::<D>(self.scanned, &self.scanner, &self.errors);
        let element = Some(self.element.as_str()).filter(|name| !name.is_empty());
        match self.reading {
            Reading::Data => apply(input, text::data()),
            Reading::DataUntilReference => apply(input, text::data_until_reference()),
            Reading::Rcdata | Reading::Rawtext => apply(input, text::element_text(element)),
            Reading::RcdataUntilReference => {
                apply(input, text::element_text_until_reference(element))
            }
            Reading::Script(Escape::None) => apply(input, script::unescaped(element)),
            Reading::Script(Escape::Single) => apply(input, script::escaped(element)),
            Reading::Script(Escape::Double) => apply(input, script::double_escaped()),
            Reading::Plaintext => apply(input, text::plaintext()),
            Reading::Cdata => apply(input, text::cdata()),
        }
    }

    /// How much text to deliver now, and what follows it, when the grammar stopped at `next`.
    #[inline(never)]
    fn decide_text(
        &mut self,
        chunk: Chunk<'_>,
        next: usize,
        stop: Option<Stop>,
    ) -> Result<(usize, Option<Stop>), Halt> {
        match stop {
            Some(Stop::EmptyEndTag) => self.has_gaps = true,
            Some(Stop::Escape(level)) => self.reading = Reading::Script(level),
            _ => {
                let due = match (self.cut(chunk), stop) {
                    (Some(cut), _) => (cut, None),
                    (None, Some(_)) => (self.scanned, stop),
                    (None, None) => return Err(Halt::Starved),
                };
                self.cut_length = self.config.text_piece_bytes;
                return Ok(due);
            }
        }
        self.scanned = next;
        Ok((self.start, None))
    }

    /// Where to cut the pending text, if it is too long. The place depends on the text alone.
    fn cut(&mut self, chunk: Chunk<'_>) -> Option<usize> {
        let pending = &chunk.text[self.start..self.scanned];
        while pending.len() > self.cut_length {
            let head = &pending[..pending.floor_char_boundary(self.cut_length)];
            match whole_part(head, self.reading.place()) {
                // All of it may be one reference, with any number of digits.
                0 => self.cut_length = self.cut_length.saturating_mul(2),
                length => return Some(self.start + length),
            }
        }
        None
    }

    /// Decodes the text up to `end`. Says whether that changed it, and whether it holds a NUL.
    #[inline(never)]
    fn decode_text<D: Diagnosis>(&mut self, chunk: Chunk<'_>, end: usize) -> (bool, bool) {
        let run = Run {
            start: self.start,
            end,
        };
        let place = self.reading.place();
        let has_gaps = self.has_gaps && chunk.text[run.start..end].contains("</>");
        self.has_gaps &= end < self.scanned;

        if D::ON {
            self.errors
                .check_characters(chunk.text, run, place == Place::Cdata);
        }
        let (mut decoder, _) = self.decoder::<D>(chunk);
        let decoded = if has_gaps {
            decoder.text_with_gaps(run);
            true
        } else if place == Place::Data {
            decoder.characters(run, Place::Data)
        } else {
            decoder.characters(run, place)
        };
        (decoded, decoder.has_nul)
    }
}

/// The length of `head` without the start of anything that must be decoded in one piece.
fn whole_part(head: &str, place: Place) -> usize {
    let is_in_reference =
        |next: char| next == '#' || next.is_ascii() && ALPHANUMERIC.contains(next as u8);
    let before_reference = place
        .has_references()
        .then(|| head.trim_end_matches(is_in_reference).strip_suffix('&'));
    let before_other = ["\r", "<", "</"]
        .iter()
        .find_map(|start| head.strip_suffix(start));
    before_reference
        .flatten()
        .or(before_other)
        .unwrap_or(head)
        .len()
}
