//! nomhtml's streaming interfaces, called as a user's program calls them.

use std::convert::Infallible;

use nomhtml::{
    Comment, Doctype, EndTag, Event, Flow, Handler, HandlerParser, Instruction, Modes, Options,
    Parser, Position, Reader, StartTag, Text,
};

use crate::bench::entrant::WHOLE;
use crate::bench::{Answer, Entrant, Part, Visit};

/// An ordinary closure, with nothing to force it inline.
fn each(visit: &mut Visit) -> impl FnMut(&Event<'_>) {
    |event| visit.event(event)
}

fn pushing(name: &str, options: Options, chunk: usize) -> Entrant {
    Entrant::new(name, move |page, visit| {
        let mut parser = Parser::new(options);
        if chunk == WHOLE {
            return Ok(parser.parse(&page.text, each(visit))?);
        }
        for chunk in page.chunks(chunk) {
            parser.feed(chunk, each(visit))?;
        }
        Ok(parser.close(each(visit))?)
    })
    .giving(answer(options.modes))
}

fn answer(modes: Modes) -> Answer {
    if modes == Modes::ByName { Answer::ByName } else { Answer::Browser }
}

pub fn push(chunk: usize) -> Entrant {
    pushing("nomhtml", Options::default(), chunk)
}

/// This is the same job as the peers' tokenizers do.
pub fn by_name(chunk: usize) -> Entrant {
    pushing("nomhtml-by-name", Options { modes: Modes::ByName, ..Options::default() }, chunk)
}

pub fn errors() -> Entrant {
    let options = Options { modes: Modes::ByName, errors: true, ..Options::default() };
    pushing("nomhtml-by-name", options, WHOLE)
}

pub fn positions(name: &str, modes: Modes) -> Entrant {
    Entrant::new(name, move |page, visit| {
        let mut parser = Parser::new(Options { modes, positions: true, ..Options::default() });
        Ok(parser.parse(&page.text, |event| {
            let Position { line, column } = event.position().unwrap_or_default();
            visit.unchecked(line + column);
            visit.event(event);
        })?)
    })
    .giving(answer(modes))
}

/// It finds the encoding too, which the peers are told.
pub fn bytes() -> Entrant {
    Entrant::new("nomhtml-bytes", |page, visit| {
        Ok(Parser::default().parse_bytes(&page.bytes, each(visit))?)
    })
    .giving(Answer::Browser)
}

pub fn iterator() -> Entrant {
    Entrant::new("nomhtml-iterator", |page, visit| {
        for event in nomhtml::events(&page.text) {
            visit.event(&event?);
        }
        Ok(())
    })
    .giving(Answer::Browser)
}

pub fn reader() -> Entrant {
    Entrant::new("nomhtml-reader", |page, visit| {
        let mut reader = Reader::new(&page.bytes[..]);
        while let Some(event) = reader.next_event()? {
            visit.event(&event);
        }
        Ok(())
    })
    .giving(Answer::Browser)
}

pub fn handler() -> Entrant {
    Entrant::new("nomhtml-handler", |page, visit| {
        HandlerParser::new(Visitor(visit)).parse(&page.text)?;
        Ok(())
    })
    .giving(Answer::Browser)
}

struct Visitor<'a>(&'a mut Visit);

type Handled = Result<Flow, Infallible>;

impl Handler for Visitor<'_> {
    type Error = Infallible;

    #[inline]
    fn start_tag(&mut self, tag: &StartTag<'_>) -> Handled {
        self.0.start_tag(tag);
        Ok(Flow::Continue)
    }

    #[inline]
    fn self_closing_tag(&mut self, tag: &StartTag<'_>) -> Handled {
        self.start_tag(tag)
    }

    #[inline]
    fn end_tag(&mut self, tag: &EndTag<'_>) -> Handled {
        self.0.part(Part::EndTag, &*tag.name);
        Ok(Flow::Continue)
    }

    #[inline]
    fn data(&mut self, text: &Text<'_>) -> Handled {
        self.0.part(Part::Text, &*text.data);
        Ok(Flow::Continue)
    }

    fn comment(&mut self, comment: &Comment<'_>) -> Handled {
        self.0.part(Part::Comment, &*comment.data);
        Ok(Flow::Continue)
    }

    fn declaration(&mut self, doctype: &Doctype<'_>) -> Handled {
        self.0.doctype([&doctype.name, &doctype.public_id, &doctype.system_id]);
        Ok(Flow::Continue)
    }

    fn processing_instruction(&mut self, instruction: &Instruction<'_>) -> Handled {
        self.0.instruction(instruction);
        Ok(Flow::Continue)
    }
}
