//! Makes tokens of tags.

use super::{Halt, Machine};
use crate::grammar::ErrorCode::DuplicateAttribute;
use crate::grammar::Run;
use crate::grammar::tag::{Ending, Tag};
use crate::tokenizer::attributes::{Extent, Slot};
use crate::tokenizer::decode::{Decoder, Place};
use crate::tokenizer::duplicates::NameFilter;
use crate::tokenizer::errors::Diagnosis;
use crate::tokenizer::limits::Limit;
use crate::tokenizer::token::{Kind, Piece, Token};

impl Machine {
    /// The token for a start tag whose attributes are in the store.
    #[inline(always)]
    pub(super) fn start_tag<D: Diagnosis>(
        &mut self,
        text: &str,
        run: Run,
        tag: &Tag<()>,
        filter: NameFilter,
    ) -> Token {
        self.store.changes.clear();
        let is_plain = self.scanner.is_plain_until(run.end) && !filter.may_repeat();
        let data = self.tag_name::<D>(text, run, tag.name, is_plain, filter);
        Token {
            kind: Kind::StartTag { self_closing: tag.ending == Ending::SelfClosing },
            run,
            data,
        }
    }

    /// The token for an end tag. Its attributes matter only for their errors.
    #[inline(always)]
    pub(super) fn end_tag<D: Diagnosis>(
        &mut self,
        text: &str,
        run: Run,
        tag: &Tag<()>,
        filter: NameFilter,
    ) -> Token {
        let is_plain = !D::ON || tag.attribute_count == 0;
        Token {
            kind: Kind::EndTag,
            run,
            data: self.tag_name::<D>(text, run, tag.name, is_plain, filter),
        }
    }

    #[inline(always)]
    fn tag_name<D: Diagnosis>(
        &mut self,
        text: &str,
        run: Run,
        name: Run,
        is_plain: bool,
        filter: NameFilter,
    ) -> Piece {
        if is_plain && !self.scanner.has_flagged_name() {
            return Piece::source(name);
        }
        std::hint::cold_path();
        self.decode_tag::<D>(text, run, name, filter.may_repeat())
    }

    /// Refuses a tag that is past a limit, and reports the characters that are errors in it.
    #[inline(always)]
    pub(super) fn check_tag<D: Diagnosis>(
        &mut self,
        text: &str,
        run: Run,
        tag: &Tag<()>,
    ) -> Result<(), Halt> {
        self.check_length(run.end)?;
        let max = self.config.limits.attributes;
        if tag.attribute_count > max {
            return Err(self.refuse(Limit::Attributes, max as u64, self.base + run.start as u64));
        }
        if D::ON {
            self.errors.check_characters(&self.scanner, text, run, false);
        }
        Ok(())
    }

    /// Decodes the tag at `run`, and removes its duplicate attributes. Yields its name.
    #[inline(never)]
    fn decode_tag<D: Diagnosis>(
        &mut self,
        text: &str,
        run: Run,
        name: Run,
        may_repeat: bool,
    ) -> Piece {
        let Self { scanner, errors, store, .. } = self;
        let (Run { start, end }, has_flagged_name) = (run, scanner.take_name_flag());
        let mut decoder = Decoder::<D>::new(text, scanner, errors, &mut store.decoded);
        let name = if has_flagged_name { decoder.name(name) } else { Piece::source(name) };
        let changed = |piece: Piece| {
            if piece.is_decoded() { Extent::of(piece.run(), 0) } else { Extent::NONE }
        };
        let mut special = scanner.next_special(text.as_bytes(), start, end);
        store.changes.clear();
        if has_flagged_name || special < end {
            store.changes.extend(store.slots.iter().map(|slot| {
                let (mut change, value) = (Slot::default(), slot.value.run(start));
                if has_flagged_name {
                    change.name = changed(decoder.name(slot.name.run(start)));
                }
                if special < value.end && slot.value != Extent::NONE {
                    change.value = changed(decoder.value(value, Place::Attribute));
                    special = scanner.next_special(text.as_bytes(), value.end, end);
                }
                change
            }));
        }
        if (may_repeat || has_flagged_name) && store.slots.len() > 1 {
            self.work += self.duplicates.remove(store, &text[start..end], |slot| {
                if D::ON {
                    errors.report(DuplicateAttribute, slot.name.run(start).end);
                }
            });
        }
        name
    }
}
