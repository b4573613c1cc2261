//! What the machine keeps of a tag: its attributes, and the name that will end raw text.

use std::borrow::Cow;

use crate::grammar::tag::Attribute;
use crate::tokenizer::attributes::{Extent, Slot};
use crate::tokenizer::duplicates::NameFilter;
use crate::tokenizer::feedback::special;
use crate::tokenizer::limits::Limits;

/// Keeps each attribute of the tag at `start`, unless there are already too many.
#[inline(always)]
pub fn keeper(
    text: &str,
    start: usize,
    slots: &mut Vec<Slot>,
    filter: &mut NameFilter,
    limits: &Limits,
) -> impl FnMut(Attribute) {
    #[inline(always)]
    move |(name, value)| {
        filter.add(text.as_bytes(), name);
        let value = value.map_or(Extent::NONE, |value| Extent::of(value, start));
        let slot = Slot { name: Extent::of(name, start), value };
        if slots.len() < slots.capacity() {
            slots.push(slot);
        } else {
            std::hint::cold_path();
            if grow(slots, limits) {
                slots.push(slot);
            }
        }
    }
}

#[cold]
#[inline(never)]
fn grow(slots: &mut Vec<Slot>, limits: &Limits) -> bool {
    let may_grow = slots.len() < limits.attributes;
    if may_grow && slots.is_empty() {
        // This is quicker than growing, which counts in a small document.
        *slots = Vec::with_capacity(16);
    } else if may_grow {
        slots.reserve(1);
    }
    may_grow
}

/// The name whose end tag ends the raw text of `name`. The standard matches only one that is all
/// letters.
pub fn element_name(name: &str) -> Cow<'static, str> {
    match special(name) {
        Some((known, _)) => Cow::Borrowed(known),
        None if name.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            Cow::Owned(name.to_ascii_lowercase())
        }
        None => Cow::Borrowed(""),
    }
}
