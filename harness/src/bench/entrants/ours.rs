//! Visits nomhtml's events.

use nomhtml::{Event, Instruction, StartTag};

use crate::bench::{Part, Visit};

impl Visit {
    /// Takes every string of an event. It is inlined, as if the `match` were written in the closure.
    #[inline(always)]
    pub fn event(&mut self, event: &Event<'_>) {
        match event {
            Event::StartTag(tag) => self.start_tag(tag),
            Event::EndTag(tag) => self.part(Part::EndTag, &*tag.name),
            Event::Text(text) => self.part(Part::Text, &*text.data),
            Event::CharRef(reference) => self.part(Part::Text, &*reference.data),
            Event::Comment(comment) => self.part(Part::Comment, &*comment.data),
            Event::Doctype(doctype) => {
                self.doctype([&doctype.name, &doctype.public_id, &doctype.system_id]);
            }
            Event::Instruction(instruction) => self.instruction(instruction),
            Event::Error(error) => self.unchecked(error.code as u64),
        }
    }

    #[inline(always)]
    pub(super) fn start_tag(&mut self, tag: &StartTag<'_>) {
        for attribute in &tag.attributes {
            self.attribute(attribute.name, attribute.value.unwrap_or_default());
        }
        self.part(Part::StartTag, &*tag.name);
    }

    pub(super) fn instruction(&mut self, instruction: &Instruction<'_>) {
        self.part(Part::Instruction, &*instruction.target);
        self.part(Part::More, &*instruction.data);
    }
}
