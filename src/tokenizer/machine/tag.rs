//! Reads and delivers tags.

use std::collections::HashSet;

use foldhash::fast::RandomState;

use super::text::{Reading, remember_element};
use super::{Halt, Machine, Output};
use crate::grammar::tag::{self, Attribute, Ending, Tag};
use crate::grammar::text::Stop;
use crate::grammar::{Cursor, ErrorCode, Name, Run, apply};
use crate::scan::packed;
use crate::tokenizer::attributes::{Piece, Slot};
use crate::tokenizer::decode::Place;
use crate::tokenizer::errors::Diagnosis;
use crate::tokenizer::token::Kind;
use crate::tokenizer::{Event, Feedback, Limit, State, name_key};

/// Up to this many attributes, comparing each pair is quicker than hashing.
const FEW_ATTRIBUTES: usize = 16;

/// What the attributes may need, beyond the decoding of their values.
#[derive(Clone, Copy, Default)]
struct Notes {
    /// One bit for each name, chosen by a hash.
    names: u64,
    /// The bits that two names share.
    repeated: u64,
    has_flagged_name: bool,
}

impl Notes {
    /// Keeps an attribute of the tag at `start`, unless there are already too many.
    #[inline(always)]
    fn add(
        &mut self,
        (name, value): Attribute,
        text: &str,
        start: usize,
        slots: &mut Vec<Slot>,
        max: usize,
    ) {
        let key = packed(text.as_bytes(), name.run.start, name.run.end);
        let length = (name.run.end - name.run.start) as u64;
        let bit = 1 << (key.wrapping_add(length).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58);
        self.repeated |= self.names & bit;
        self.names |= bit;
        self.has_flagged_name |= name.flagged;
        if slots.len() < slots.capacity() || slots.len() <= max {
            let value = value.map_or_else(Piece::default, |value| Piece::of(value, start));
            slots.push(Slot {
                name: Piece::of(name.run, start),
                value,
            });
        }
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn start_tag<D: Diagnosis>(
        &mut self,
        text: &str,
        feedback: &mut impl Feedback,
        output: &mut impl Output,
    ) -> Result<(), Halt> {
        let (end, tag, name, key) = self.read_tag::<D, false>(text)?;
        if tag.ending == Ending::Unfinished {
            return self.drop_token::<D>(end, output);
        }
        let self_closing = tag.ending == Ending::SelfClosing;
        let token = self.finish::<D>(end, Kind::StartTag { name, self_closing });
        let event = self.event(text, token);
        let state = match &*event {
            Some(Event::StartTag(tag)) => feedback.start_tag(tag, key)?,
            _ => State::Data,
        };
        let flow = output.take(token, event.as_ref());
        if state != State::Data {
            std::hint::cold_path();
            self.reading = Reading::new(state, &self.config);
            remember_element(
                &mut self.element,
                name.read(&text[token.start..], &self.store.decoded),
            );
        }
        flow
    }

    #[inline(always)]
    pub(super) fn end_tag<D: Diagnosis>(
        &mut self,
        text: &str,
        feedback: &mut impl Feedback,
        output: &mut impl Output,
    ) -> Result<(), Halt> {
        let (end, tag, name, key) = self.read_tag::<D, true>(text)?;
        self.reading = Reading::new(State::Data, &self.config);
        if tag.ending == Ending::Unfinished {
            return self.drop_token::<D>(end, output);
        }
        if D::ON && !self.store.slots.is_empty() {
            self.errors.report(ErrorCode::EndTagWithAttributes, end - 1);
        }
        if D::ON && tag.ending == Ending::SelfClosing {
            self.errors
                .report(ErrorCode::EndTagWithTrailingSolidus, end - 1);
        }
        let token = self.finish::<D>(end, Kind::EndTag { name });
        let event = self.event(text, token);
        if let Some(Event::EndTag(tag)) = &*event {
            feedback.end_tag(tag, key)?;
        }
        output.take(token, event.as_ref())
    }

    /// Reads the tag at `start` into the store. Yields its end, the tag, its name and the name's key.
    #[inline(always)]
    fn read_tag<D: Diagnosis, const IS_END_TAG: bool>(
        &mut self,
        text: &str,
    ) -> Result<(usize, Tag, Piece, u64), Halt> {
        let (start, max) = (self.start, self.config.limits.attributes);
        let (slots, mut notes) = (&mut self.store.slots, Notes::default());
        slots.clear();
        self.store.decoded.clear();
        let cursor = Cursor {
            text: text.as_bytes(),
            at: start,
            eof: self.eof,
            scanner: &self.scanner,
        };
        let input = D::input(cursor, &self.errors);
        let found = apply(
            input,
            tag::tag(
                if IS_END_TAG { "</" } else { "<" },
                #[inline(always)]
                |attribute| notes.add(attribute, text, start, slots, max),
            ),
        );
        let Some((end, tag)) = found else {
            let stop = if IS_END_TAG {
                Stop::EndTag
            } else {
                Stop::StartTag
            };
            return Err(self.stall(text, stop, false));
        };
        self.check_length(end)?;
        if self.store.slots.len() > max {
            return Err(self.past(Limit::Attributes, max).into());
        }
        self.scanned = end;

        let Run {
            start: name_start,
            end: name_end,
        } = tag.name.run;
        let is_plain = !(tag.name.flagged | notes.has_flagged_name)
            & (notes.repeated == 0)
            & (IS_END_TAG || self.scanner.is_plain_until(end));
        let (name, key) = if is_plain && !D::ON {
            (
                Piece::of(tag.name.run, start),
                packed(text.as_bytes(), name_start, name_end),
            )
        } else {
            self.decode_tag::<D>(text, tag.name, notes, end)
        };
        Ok((end, tag, name, key))
    }

    /// Decodes the tag that ends at `end`, and removes its duplicates. Yields its name and key.
    #[inline(never)]
    fn decode_tag<D: Diagnosis>(
        &mut self,
        text: &str,
        name: Name,
        notes: Notes,
        end: usize,
    ) -> (Piece, u64) {
        let start = self.start;
        if D::ON {
            self.errors
                .check_characters(text, Run { start, end }, false);
        }
        let (mut decoder, slots) = self.decoder::<D>(text);
        let piece = decoder.name(name);
        let key = if piece.is_decoded() {
            name_key(decoder.output)
        } else {
            packed(text.as_bytes(), name.run.start, name.run.end)
        };
        for slot in slots {
            if notes.has_flagged_name {
                slot.name = decoder.name(Name {
                    run: slot.name.run(start),
                    flagged: true,
                });
            }
            let value = slot.value.run(start);
            if !decoder.scanner.is_plain_until(value.end) && slot.has_value() {
                slot.value = decoder.value(value, Place::Attribute);
            }
        }
        if notes.repeated != 0 || notes.has_flagged_name {
            self.remove_duplicates::<D>(&text[start..]);
        }
        (piece, key)
    }

    /// Keeps the first attribute of each name.
    fn remove_duplicates<D: Diagnosis>(&mut self, source: &str) {
        let (slots, decoded) = (&mut self.store.slots, &self.store.decoded);
        let name = |slot: &Slot| slot.name.read(source, decoded);
        let mut many = (slots.len() > FEW_ATTRIBUTES).then(HashSet::<_, RandomState>::default);
        let mut kept = 0;
        for index in 0..slots.len() {
            let slot = slots[index];
            let (is_new, comparisons) = match &mut many {
                Some(names) => (names.insert(name(&slot)), 1),
                None => (
                    slots[..kept]
                        .iter()
                        .all(|earlier| name(earlier) != name(&slot)),
                    kept,
                ),
            };
            self.work += comparisons as u64;
            if is_new {
                slots[kept] = slot;
                kept += 1;
            } else if D::ON {
                self.errors
                    .report(ErrorCode::DuplicateAttribute, slot.name.run(self.start).end);
            }
        }
        slots.truncate(kept);
    }
}
