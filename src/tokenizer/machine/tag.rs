//! Reads and delivers tags.

use super::text::{Reading, remember_element};
use super::{Halt, Machine, Output};
use crate::grammar::tag::{self, Attribute, Ending, Tag};
use crate::grammar::text::Stop;
use crate::grammar::{Cursor, ErrorCode, Run, apply};
use crate::scan::packed;
use crate::tokenizer::attributes::{Piece, Slot};
use crate::tokenizer::decode::Place;
use crate::tokenizer::duplicates::NameFilter;
use crate::tokenizer::errors::Diagnosis;
use crate::tokenizer::token::{Kind, Store};
use crate::tokenizer::{Event, Feedback, Limit, LimitError, Limits, State, name_key};

/// Keeps an attribute of the tag at `start`, unless there are already too many.
#[inline(always)]
fn keep((name, value): Attribute, start: usize, slots: &mut Vec<Slot>, limits: &Limits) {
    let slot = Slot {
        name: Piece::of(name, start),
        value: value.map_or_else(Piece::default, |value| Piece::of(value, start)),
    };
    if slots.len() < slots.capacity() {
        slots.push(slot);
    } else if slots.len() <= limits.attributes {
        std::hint::cold_path();
        slots.reserve(16);
        slots.push(slot);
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
            remember_element(&mut self.element, name.read(text, token.start, &self.store.decoded));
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
            self.errors.report(ErrorCode::EndTagWithTrailingSolidus, end - 1);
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
        let (start, slots, limits) = (self.start, &mut self.store.slots, &self.config.limits);
        let mut filter = NameFilter::default();
        slots.clear();
        let (opening, stop) = if IS_END_TAG { ("</", Stop::EndTag) } else { ("<", Stop::StartTag) };
        let cursor = Cursor {
            text: text.as_bytes(),
            at: start + opening.len(),
            eof: self.eof,
            scanner: &self.scanner,
        };
        let rule = tag::tag(
            #[inline(always)]
            |attribute| {
                if !IS_END_TAG || D::ON {
                    filter.add(text.as_bytes(), attribute.0);
                }
                keep(attribute, start, slots, limits);
            },
        );
        let Some((end, tag)) = apply(D::input(cursor, &self.errors), rule) else {
            return Err(self.stall(text, stop, false));
        };
        if end - start > self.safe_tag_length {
            self.check_tag_limits(end)?;
        }
        self.scanned = end;
        if D::ON {
            self.errors.check_characters(&self.scanner, text, Run { start, end }, false);
        }
        if !IS_END_TAG {
            self.store.decoded.clear();
        }
        let is_plain = !self.scanner.has_flagged_name()
            && !filter.may_repeat
            && (IS_END_TAG && !D::ON || self.scanner.is_plain_until(end));
        let (name, key) = if is_plain {
            (Piece::of(tag.name, start), packed(text.as_bytes(), tag.name.start, tag.name.end))
        } else {
            self.decode_tag::<D>(text, tag.name, filter.may_repeat, end)
        };
        Ok((end, tag, name, key))
    }

    #[cold]
    fn check_tag_limits(&self, end: usize) -> Result<(), LimitError> {
        self.check_length(end)?;
        let max = self.config.limits.attributes;
        debug_assert!(self.store.slots.len() / 2 <= max.saturating_add(16), "`keep` has no bound");
        if self.store.slots.len() > max {
            return Err(self.past(Limit::Attributes, max));
        }
        Ok(())
    }

    /// Decodes the tag that ends at `end`, and removes its duplicates. Yields its name and key.
    #[inline(never)]
    fn decode_tag<D: Diagnosis>(
        &mut self,
        text: &str,
        name: Run,
        may_repeat: bool,
        end: usize,
    ) -> (Piece, u64) {
        let (start, has_flagged_name) = (self.start, self.scanner.take_name_flag());
        let (mut decoder, slots) = self.decoder::<D>(text);
        let piece = if has_flagged_name { decoder.name(name) } else { Piece::of(name, start) };
        let key = if piece.is_decoded() {
            name_key(decoder.output)
        } else {
            packed(text.as_bytes(), name.start, name.end)
        };
        let mut special = decoder.scanner.next_special(text.as_bytes(), start, end);
        for slot in slots.iter_mut() {
            if has_flagged_name {
                slot.name = decoder.name(slot.name.run(start));
            }
            let value = slot.value.run(start);
            if special < value.end && slot.has_value() {
                slot.value = decoder.value(value, Place::Attribute);
                special = decoder.scanner.next_special(text.as_bytes(), value.end, end);
            }
        }
        if may_repeat || has_flagged_name {
            let Store { slots, decoded } = &mut self.store;
            let name = |slot: &Slot| slot.name.read(text, start, decoded);
            self.work += self.duplicates.remove(slots, name, |slot| {
                if D::ON {
                    self.errors.report(ErrorCode::DuplicateAttribute, slot.name.run(start).end);
                }
            });
        }
        (piece, key)
    }
}
