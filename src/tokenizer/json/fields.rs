//! The fields of each event.

use crate::tokenizer::{Attributes, Event, Position, Span};

/// A key, and the JSON around it.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub name: &'static str,
    /// `,"name":"`, with the quote that a string starts with.
    pub opening: &'static str,
}

/// An event's type, and the JSON that gives it.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub name: &'static str,
    pub json: &'static str,
}

macro_rules! key {
    ($name:literal) => {
        Key { name: $name, opening: concat!(",\"", $name, "\":\"") }
    };
}

macro_rules! kind {
    ($name:literal) => {
        Type { name: $name, json: concat!("\"type\":\"", $name, "\"") }
    };
}

/// What takes an event's fields, the type first.
pub(super) trait Fields {
    type Error;
    fn kind(&mut self, kind: Type) -> Result<(), Self::Error>;
    fn text(&mut self, key: Key, value: Option<&str>) -> Result<(), Self::Error>;
    fn flag(&mut self, key: Key, value: bool) -> Result<(), Self::Error>;
    fn number(&mut self, key: Key, value: u64) -> Result<(), Self::Error>;
    fn attributes(&mut self, key: Key, value: &Attributes<'_>) -> Result<(), Self::Error>;
}

#[inline(always)]
pub(super) fn describe<F: Fields>(event: &Event<'_>, out: &mut F) -> Result<(), F::Error> {
    match event {
        Event::StartTag(tag) => {
            out.kind(kind!("start_tag"))?;
            out.text(key!("name"), Some(&tag.name))?;
            out.attributes(key!("attrs"), &tag.attributes)?;
            out.flag(key!("self_closing"), tag.self_closing)?;
        }
        Event::EndTag(tag) => {
            out.kind(kind!("end_tag"))?;
            out.text(key!("name"), Some(&tag.name))?;
        }
        Event::Text(text) => {
            out.kind(kind!("text"))?;
            out.text(key!("data"), Some(&text.data))?;
        }
        Event::CharRef(reference) => {
            out.kind(kind!("charref"))?;
            out.text(key!("source"), Some(&reference.source))?;
            out.text(key!("data"), Some(&reference.data))?;
        }
        Event::Comment(comment) => {
            out.kind(kind!("comment"))?;
            out.text(key!("data"), Some(&comment.data))?;
        }
        Event::Doctype(doctype) => {
            out.kind(kind!("doctype"))?;
            out.text(key!("name"), doctype.name.as_deref())?;
            out.text(key!("public_id"), doctype.public_id.as_deref())?;
            out.text(key!("system_id"), doctype.system_id.as_deref())?;
            out.flag(key!("force_quirks"), doctype.force_quirks)?;
        }
        Event::Instruction(instruction) => {
            out.kind(kind!("pi"))?;
            out.text(key!("target"), Some(&instruction.target))?;
            out.text(key!("data"), Some(&instruction.data))?;
        }
        Event::Error(error) => {
            out.kind(kind!("error"))?;
            out.text(key!("code"), Some(error.code.as_str()))?;
            line_and_column(error.position, out)?;
            return if error.positions_are_on { span(event.span(), out) } else { Ok(()) };
        }
    }
    let Some(position) = event.position() else {
        return Ok(());
    };
    span(event.span(), out)?;
    line_and_column(position, out)
}

fn span<F: Fields>(span: Span, out: &mut F) -> Result<(), F::Error> {
    out.number(key!("start"), span.start)?;
    out.number(key!("end"), span.end)
}

fn line_and_column<F: Fields>(position: Position, out: &mut F) -> Result<(), F::Error> {
    out.number(key!("line"), position.line)?;
    out.number(key!("column"), position.column)
}
