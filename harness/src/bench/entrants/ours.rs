//! nomhtml's tokenizer, with modes by name: the same job as the peers' tokenizers do.

use std::ops::ControlFlow;

use anyhow::Result;
use nomhtml::tokenizer::{ByName, Config, Sink, Tokenizer};
use nomhtml::{Event, Instruction, Position, StartTag};

use crate::bench::workloads::WHOLE;
use crate::bench::{Answer, Entrant, Page, Part, Visit};

impl Visit {
    /// Takes every string of an event.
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

impl Sink for Visit {
    #[inline(always)]
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()> {
        Visit::event(self, event);
        ControlFlow::Continue(())
    }
}

/// Visits each event's line and column too.
struct Located<'a>(&'a mut Visit);

impl Sink for Located<'_> {
    #[inline(always)]
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()> {
        let Position { line, column } = event.position().unwrap_or_default();
        self.0.unchecked(line + column);
        Sink::event(self.0, event)
    }
}

fn tokenize(page: &Page, chunk: usize, config: Config, sink: &mut impl Sink) -> Result<()> {
    let mut tokenizer = Tokenizer::new(config, ByName::default());
    let mut chunks = page.chunks(chunk).peekable();
    while let Some(chunk) = chunks.next() {
        let _ = tokenizer.run(chunk, chunks.peek().is_none(), sink)?;
    }
    Ok(())
}

pub fn by_name(chunk: usize) -> Entrant {
    Entrant::new("nomhtml-by-name", move |page, visit| {
        tokenize(page, chunk, Config::default(), visit)
    })
    .giving(Answer::ByName)
}

pub fn errors() -> Entrant {
    Entrant::new("nomhtml-by-name", |page, visit| {
        let config = Config { errors: true, ..Config::default() };
        tokenize(page, WHOLE, config, visit)
    })
    .giving(Answer::ByName)
}

pub fn positions() -> Entrant {
    Entrant::new("nomhtml-by-name", |page, visit| {
        let config = Config { positions: true, ..Config::default() };
        tokenize(page, WHOLE, config, &mut Located(visit))
    })
    .giving(Answer::ByName)
}
