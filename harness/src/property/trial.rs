//! A case with the events that it gives when read whole, and the means to expect them again.

use std::cell::OnceCell;
use std::fmt::{Display, Write};

use nomhtml::tokenizer::Config;
use nomhtml::{Event, Position, Span};

use crate::difference::{Difference, Stream};
use crate::ours::{self, Each, Engine, Outcome};
use crate::{BOM, Case, Token};

pub struct Trial<'a> {
    pub case: &'a Case,
    pub whole: Record,
    /// html5ever's tokens for the whole input, once a property has needed them.
    pub reference: OnceCell<Vec<Token>>,
    /// The tree of the whole input, once it has been found equal to html5ever's.
    pub tree: OnceCell<String>,
}

impl<'a> Trial<'a> {
    pub fn new(case: &'a Case) -> Result<Self, Difference> {
        let mut engine = ours::engine(&case.options, ours::config(&case.options));
        let whole = Record::of(|each| engine.whole(&case.input, each));
        match whole.outcome {
            Ok(()) => Ok(Self { case, whole, reference: OnceCell::new(), tree: OnceCell::new() }),
            Err(error) => Err(broken("limits", "a default limit was met", error)),
        }
    }

    /// A new tokenizer for the case.
    pub fn engine(&self) -> Box<dyn Engine> {
        self.engine_with(|_| {})
    }

    /// A new tokenizer for the case, configured a little otherwise.
    pub fn engine_with(&self, change: impl FnOnce(&mut Config)) -> Box<dyn Engine> {
        let mut config = ours::config(&self.case.options);
        change(&mut config);
        ours::engine(&self.case.options, config)
    }

    /// The source of a span, if it is a part of the input.
    pub fn source(&self, span: Span) -> Option<&'a str> {
        self.case.input.get(span.range())
    }

    /// Where the document starts: after any byte order mark.
    pub fn start(&self) -> usize {
        match self.case.input.starts_with(BOM) {
            true => BOM.len(),
            false => 0,
        }
    }
}

/// All that one run gave.
pub struct Record {
    pub events: Vec<Event<'static>>,
    pub outcome: Outcome,
}

impl Record {
    pub fn of(run: impl FnOnce(Each<'_>) -> Outcome) -> Self {
        let mut events = Vec::with_capacity(16);
        let outcome = run(&mut |event| events.push(event.to_static()));
        Self { events, outcome }
    }

    /// The events that are not errors.
    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = &Event<'static>> {
        (self.events.iter()).filter(|event| !matches!(event, Event::Error(_)))
    }

    /// Succeeds if `run` gives the same in every field. Nothing is copied while it does.
    pub fn expect(
        &self,
        property: &'static str,
        name: &str,
        run: impl FnOnce(Each<'_>) -> Outcome,
    ) -> Result<(), Difference> {
        let (mut matched, mut rest) = (0, Vec::new());
        let outcome = run(&mut |event| match self.events.get(matched) {
            Some(expected) if rest.is_empty() && is_same(expected, event) => matched += 1,
            _ => rest.push(event.to_static()),
        });
        if matched == self.events.len() && rest.is_empty() && outcome == self.outcome {
            return Ok(());
        }
        let events = [&self.events[..matched], &rest].concat();
        let other = Self { events, outcome }.stream(name);
        Err(Difference::between(property, self.stream("whole"), other))
    }

    pub fn stream(&self, name: &str) -> Stream {
        let limit = self.outcome.err().map(|error| format!("limit {error}"));
        Stream::new(name, self.events.iter().map(describe).chain(limit))
    }
}

fn is_same(expected: &Event<'_>, found: &Event<'_>) -> bool {
    match (expected, found) {
        (Event::StartTag(left), Event::StartTag(right)) if left.source() != right.source() => false,
        _ => expected == found,
    }
}

/// A failed rule. `rule` is what findings are grouped by, so the particulars go in `detail`.
pub fn broken(property: &'static str, rule: &str, detail: impl Display) -> Difference {
    Difference::new(property, format!("{rule}: {detail}"))
}

/// An event on one line, with every field.
pub fn describe(event: &Event<'_>) -> String {
    let mut line = format!("{} {:?}", Token::from(event), event.span().range());
    if let Some(Position { line: row, column }) = event.position() {
        let _ = write!(line, " at {row}:{column}");
    }
    let _ = match event {
        Event::Text(text) => write!(line, " in {:?}", text.state),
        Event::Doctype(doctype) => write!(line, " from {:?}", doctype.source),
        Event::StartTag(tag) => {
            let spans = tag.attributes.iter();
            let spans = spans.map(|it| (it.name_span.range(), it.value_span.map(Span::range)));
            write!(line, " {:?} from {:?}", Vec::from_iter(spans), tag.source())
        }
        _ => Ok(()),
    };
    line
}
