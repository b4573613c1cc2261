//! An HTML tokenizer written as a declarative nom grammar.

pub mod construct;
#[cfg(feature = "dom")]
pub mod dom;
pub mod encoding;
#[cfg(feature = "extract")]
pub mod extract;
mod grammar;
mod scan;
#[cfg(feature = "select")]
pub mod select;
pub mod stream;
#[cfg(feature = "style")]
pub mod style;
pub mod tokenizer;

pub use grammar::ErrorCode;
pub use stream::{
    Events, Flow, Handler, HandlerError, HandlerParser, Modes, Options, Parser, ReadError, Reader,
    events,
};
pub use tokenizer::{
    Attribute, Attributes, CharRef, Comment, Doctype, EndTag, Event, Instruction, Limit,
    LimitError, Limits, ParseError, Position, Span, StartTag, State, Text,
};
