//! Our tokenizer, as the harness drives it.

use std::ops::ControlFlow;

use nomhtml::construct::Browser;
use nomhtml::dom::{self, Context, Document};
use nomhtml::encoding::Detection;
use nomhtml::tokenizer::probes::InstructionSet;
use nomhtml::tokenizer::{ByName, Config, Feedback, Sink, Tokenizer};
use nomhtml::{Event, LimitError};

use crate::difference::Stream;
use crate::token::normalize;
use crate::{Answers, Case, Failure, Gap, Implementation, Modes, Options, Token};

/// nomhtml's tokenizer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nomhtml;

impl Implementation for Nomhtml {
    fn name(&self) -> &str {
        "nomhtml"
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        let mut tokens = Vec::new();
        let mut each = |event: &Event<'_>| tokens.push(event.into());
        let outcome = engine(&case.options, config(&case.options)).chunked(case, &mut each);
        outcome.map_err(|error| Failure::Crashed(error.to_string()))?;
        Ok(tokens)
    }

    fn answers(&self) -> Answers {
        Answers::Both
    }

    fn tree(&self, case: &Case) -> Result<String, Failure> {
        tree(case).map_err(|error| Failure::Crashed(error.to_string()))
    }

    fn gaps(&self) -> &[Gap] {
        &[]
    }
}

/// The tree of a case, in the form of the html5lib tests.
pub fn tree(case: &Case) -> Result<String, LimitError> {
    Ok(document(case)?.root().dump())
}

/// A line for each node of the case's tree if it asks for one, and otherwise for each event.
pub fn answer(case: &Case) -> Vec<String> {
    let answer = match case.options.tree {
        true => tree(case).ok().map(|tree| Stream::of_tree("", &tree)),
        false => Nomhtml.tokenize(case).ok().map(|tokens| Stream::new("", normalize(tokens))),
    };
    answer.map(|it| it.events).unwrap_or_default()
}

pub(crate) fn document(case: &Case) -> Result<Document, LimitError> {
    let options = dom::Options {
        context: case.options.fragment.as_deref().map(Context::from),
        scripting: case.options.scripting,
        // Neither may change the tree.
        spans: case.options.positions,
        repairs: case.options.errors,
        ..dom::Options::default()
    };
    if case.cuts.is_empty() {
        return Document::parse_with(&case.input, &options);
    }
    let mut parser = dom::Parser::new(&options);
    case.chunks().try_for_each(|chunk| parser.feed(chunk))?;
    parser.finish()
}

/// The configuration that `options` ask for, with the default limits.
pub(crate) fn config(options: &Options) -> Config {
    Config {
        convert_charrefs: !options.raw_charrefs,
        errors: options.errors,
        positions: options.positions,
        initial_state: options.initial_state,
        last_start_tag: options.last_start_tag.clone(),
        ..Config::default()
    }
}

/// What `options` ask for, as the streaming interfaces take it.
pub(crate) fn stream_options(options: &Options, encoding: Detection) -> nomhtml::Options {
    nomhtml::Options {
        modes: match options.modes {
            Modes::ByName => nomhtml::Modes::ByName,
            Modes::Browser => nomhtml::Modes::Browser,
        },
        scripting: options.scripting,
        convert_charrefs: !options.raw_charrefs,
        errors: options.errors,
        positions: options.positions,
        encoding,
        ..nomhtml::Options::default()
    }
}

/// A new tokenizer with the modes of `options`.
pub(crate) fn engine(options: &Options, config: Config) -> Box<dyn Engine> {
    let scripting = options.scripting;
    match options.modes {
        Modes::ByName => {
            Box::new(Tokenizer::new(config, ByName { scripting, ..ByName::default() }))
        }
        Modes::Browser => {
            let feedback = Browser::new(scripting, config.limits);
            Box::new(Tokenizer::new(config, feedback))
        }
    }
}

/// Receives events.
pub(crate) type Each<'a> = &'a mut dyn FnMut(&Event<'_>);
/// Whether a run kept within its limits.
pub(crate) type Outcome = Result<(), LimitError>;

/// A [`Tokenizer`] with any feedback, so that each property is written, and compiled, once.
pub(crate) trait Engine {
    fn feed(&mut self, chunk: &str, each: Each<'_>) -> Outcome;
    fn close(&mut self, each: Each<'_>) -> Outcome;
    /// Says whether it stopped because `sink` broke.
    fn run(&mut self, chunk: &str, last: bool, sink: &mut Pausing<'_>) -> Result<bool, LimitError>;
    fn reset(&mut self);
    fn work(&self) -> u64;
    fn buffered(&self) -> usize;
    fn use_text_pieces(&mut self, bytes: usize);
    fn instruction_set(&self) -> InstructionSet;
    fn use_instruction_set(&mut self, instructions: InstructionSet);

    /// Reads a document in one call.
    fn whole(&mut self, input: &str, each: Each<'_>) -> Outcome {
        let pauses = &mut || false;
        self.run(input, true, &mut Pausing { each, pauses }).map(drop)
    }

    /// Reads a document chunk by chunk.
    fn chunked(&mut self, case: &Case, each: Each<'_>) -> Outcome {
        case.chunks().try_for_each(|chunk| self.feed(chunk, each))?;
        self.close(each)
    }
}

/// A sink that asks after each event whether to break.
pub(crate) struct Pausing<'a> {
    pub each: Each<'a>,
    pub pauses: &'a mut dyn FnMut() -> bool,
}

impl Sink for Pausing<'_> {
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()> {
        (self.each)(event);
        match (self.pauses)() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

impl<F: Feedback> Engine for Tokenizer<F> {
    fn feed(&mut self, chunk: &str, each: Each<'_>) -> Outcome {
        self.feed(chunk, each)
    }

    fn close(&mut self, each: Each<'_>) -> Outcome {
        self.close(each)
    }

    fn run(&mut self, chunk: &str, last: bool, sink: &mut Pausing<'_>) -> Result<bool, LimitError> {
        Ok(self.run(chunk, last, sink)?.is_break())
    }

    fn reset(&mut self) {
        self.reset();
    }

    fn work(&self) -> u64 {
        self.work()
    }

    fn buffered(&self) -> usize {
        self.buffered()
    }

    fn use_text_pieces(&mut self, bytes: usize) {
        self.use_text_pieces(bytes);
    }

    fn instruction_set(&self) -> InstructionSet {
        self.instruction_set()
    }

    fn use_instruction_set(&mut self, instructions: InstructionSet) {
        self.use_instruction_set(instructions);
    }
}
