//! What the machine keeps of a tag: its attributes, and the name that will end raw text.

use crate::grammar::tag::Attribute;
use crate::tokenizer::attributes::{Extent, Slot};
use crate::tokenizer::duplicates::NameFilter;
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
    if may_grow {
        slots.reserve(16);
    }
    may_grow
}

/// Notes whose end tag ends raw text. The standard matches only a name that is all letters.
pub fn remember_element(element: &mut String, name: &str) {
    element.clear();
    if name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        element.push_str(name);
        element.make_ascii_lowercase();
    }
}
