//! The iterator, the reader and the handler give the tokenizer's events. The last two are fed
//! bytes, so that cuts inside characters count.

use std::convert::Infallible;
use std::io::{self, Read};

use nomhtml::{
    CharRef, Comment, Doctype, EndTag, Event, Events, Flow, Handler, HandlerError, HandlerParser,
    Instruction, ParseError, ReadError, Reader, StartTag, State, Text,
};

use super::trial::{Trial, broken};
use crate::difference::Difference;
use crate::ours::{self, Each};

pub fn check(trial: &Trial<'_>) -> Result<(), Difference> {
    let case = trial.case;
    if case.options.initial_state != State::Data {
        return Ok(());
    }
    let options = ours::stream_options(&case.options, crate::case::utf8());

    trial.whole.expect("interfaces", "iterator", |each| {
        Events::new(&case.input, options).try_for_each(|event| event.map(|event| each(&event)))
    })?;
    trial.whole.expect("interfaces", "reader", |each| {
        let source = Pieces { current: &[], rest: case.byte_chunks() };
        let mut reader = Reader::with_options(source, options);
        loop {
            match reader.next_event() {
                Ok(Some(event)) => each(&event),
                Ok(None) => return Ok(()),
                Err(ReadError::Limit(error)) => return Err(error),
                Err(error) => unreachable!("reading from memory failed: {error}"),
            }
        }
    })?;
    trial.whole.expect("interfaces", "handler", |each| {
        let mut parser = HandlerParser::with_options(Relay(each), options);
        let fed = case.byte_chunks().try_for_each(|chunk| parser.feed_bytes(chunk).map(drop));
        fed.and_then(|()| parser.close().map(drop)).map_err(|HandlerError::Limit(error)| error)
    })
}

/// The tokenizer runs the parts of the grammar's top rule, and `explain` runs the rule itself.
pub fn top_rule(trial: &Trial<'_>) -> Result<(), Difference> {
    let case = trial.case;
    if case.options.initial_state != State::Data {
        return Ok(());
    }
    let options = ours::stream_options(&case.options, crate::case::utf8());
    let mut spans = nomhtml::explain(&case.input, options).flatten().map(|token| token.span);
    match trial.whole.tokens().find(|event| !spans.any(|span| span == event.span())) {
        Some(event) => Err(broken("top-rule", "`token` does not match", format!("{event:?}"))),
        None => Ok(()),
    }
}

/// Gives no more than one chunk to each `read`.
struct Pieces<'a, I> {
    current: &'a [u8],
    rest: I,
}

impl<'a, I: Iterator<Item = &'a [u8]>> Read for Pieces<'a, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.is_empty() {
            self.current = self.rest.find(|chunk| !chunk.is_empty()).unwrap_or_default();
        }
        self.current.read(buffer)
    }
}

/// Turns each call back into its event. A call of the wrong method gives none, which shows.
struct Relay<'a>(Each<'a>);

type Handled = Result<Flow, Infallible>;

impl Relay<'_> {
    fn relay(&mut self, is_right_method: bool, event: Event<'_>) -> Handled {
        if is_right_method {
            (self.0)(&event);
        }
        Ok(Flow::Continue)
    }

    fn reference(&mut self, name: Option<&str>, reference: &CharRef<'_>) -> Handled {
        let is_right = name == reference.source.trim_end_matches(';').get(1..);
        self.relay(is_right, Event::CharRef(reference.clone()))
    }
}

impl Handler for Relay<'_> {
    type Error = Infallible;

    fn start_tag(&mut self, tag: &StartTag<'_>) -> Handled {
        self.relay(!tag.self_closing, Event::StartTag(tag.clone()))
    }

    fn self_closing_tag(&mut self, tag: &StartTag<'_>) -> Handled {
        self.relay(tag.self_closing, Event::StartTag(tag.clone()))
    }

    fn end_tag(&mut self, tag: &EndTag<'_>) -> Handled {
        self.relay(true, Event::EndTag(tag.clone()))
    }

    fn data(&mut self, text: &Text<'_>) -> Handled {
        self.relay(text.state != State::Cdata, Event::Text(text.clone()))
    }

    fn cdata(&mut self, text: &Text<'_>) -> Handled {
        self.relay(text.state == State::Cdata, Event::Text(text.clone()))
    }

    fn comment(&mut self, comment: &Comment<'_>) -> Handled {
        self.relay(true, Event::Comment(comment.clone()))
    }

    fn declaration(&mut self, doctype: &Doctype<'_>) -> Handled {
        self.relay(true, Event::Doctype(doctype.clone()))
    }

    fn processing_instruction(&mut self, instruction: &Instruction<'_>) -> Handled {
        self.relay(true, Event::Instruction(instruction.clone()))
    }

    fn named_reference(&mut self, name: &str, reference: &CharRef<'_>) -> Handled {
        self.reference(Some(name).filter(|name| !name.starts_with('#')), reference)
    }

    fn numeric_reference(&mut self, number: &str, reference: &CharRef<'_>) -> Handled {
        self.reference(Some(&format!("#{number}")), reference)
    }

    fn parse_error(&mut self, error: &ParseError) -> Handled {
        self.relay(true, Event::Error(*error))
    }
}
