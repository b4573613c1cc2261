//! Writes the changes to a tag, and keeps the rest of it as it was written.

use nom::Parser;

use super::changes::Changes;
use super::encoder::{Encoder, Place};
use super::error::Refusal;
use super::splice::Splice;
use crate::grammar::class::TAG_NAME_END;
use crate::grammar::tag::start_tag;
use crate::grammar::{Run, Source};
use crate::tokenizer::{Attribute, Attributes, Span, StartTag};

/// How the last thing written in a tag ends, which decides what may follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// A quote, or the tag's name.
    Closed,
    Name,
    Unquoted,
}

pub(super) struct TagWriter<'a> {
    pub splice: &'a mut Splice,
    pub encoder: Encoder,
}

impl TagWriter<'_> {
    /// Replaces the name that starts at `offset`.
    pub fn rename(&mut self, offset: u64, name: &str) -> Result<(), Refusal> {
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(Refusal::InvalidName);
        }
        self.splice.keep(offset);
        self.splice.skip_bytes(name_len);
        self.encoder.write_name(name, self.splice.put())
    }

    pub fn change_attributes(
        &mut self,
        tag: &StartTag<'_>,
        changes: &mut Changes,
    ) -> Result<(), Refusal> {
        // A duplicate is no part of the event, but would take the place of an attribute that goes.
        if changes.attributes.iter().any(|change| change.value.is_none()) {
            let (source, offset) = (tag.source(), tag.span.start);
            let (_, written) = start_tag().parse(Source::from(source)).expect("it is a start tag");
            let span = |run: Run| Span::new(offset + run.start as u64, offset + run.end as u64);
            let attributes = written.attributes.into_iter().map(|(name, value)| Attribute {
                name: &source[name.start..name.end],
                value: None,
                name_span: span(name),
                value_span: value.map(span),
            });
            self.write_attributes(tag, attributes, changes)
        } else {
            self.write_attributes(tag, tag.attributes.iter(), changes)
        }
    }

    fn write_attributes<'t>(
        &mut self,
        tag: &StartTag<'_>,
        attributes: impl Iterator<Item = Attribute<'t>>,
        changes: &mut Changes,
    ) -> Result<(), Refusal> {
        let from = |offset: u64| &tag.source().as_bytes()[(offset - tag.span.start) as usize..];
        let mut end = tag.span.start + name_len(tag.source().as_bytes()) as u64;
        let (mut ending, mut follows_removal) = (Ending::Closed, false);
        for attribute in attributes {
            let quote = attribute
                .value_span
                .map(|span| from(span.start - 1)[0])
                .filter(|it| b"\"'".contains(it));
            let next_end = attribute.value_span.unwrap_or(attribute.name_span).end
                + u64::from(quote.is_some());
            let change =
                changes.attribute(attribute.name).map(|index| &mut changes.attributes[index]);
            let value = match change {
                Some(change) if change.value.is_none() => {
                    self.splice.keep(end);
                    self.splice.skip(next_end);
                    (end, follows_removal) = (next_end, true);
                    continue;
                }
                Some(change) if !change.is_present => {
                    change.is_present = true;
                    change.value.clone()
                }
                _ => None,
            };
            // Whatever followed `name=` at the end of a tag would become its value.
            let awaits_value =
                quote.is_none() && attribute.value_span.is_some_and(|it| it.start == it.end);
            if awaits_value && value.is_none() && self.add_attributes(end, changes)? {
                ending = Ending::Closed;
            }
            if std::mem::take(&mut follows_removal) {
                self.splice.put().extend(separator(ending, from(end)));
            }
            ending = match (&value, attribute.value_span, quote) {
                (None, None, _) => Ending::Name,
                (None, Some(_), None) => Ending::Unquoted,
                _ => Ending::Closed,
            };
            if let Some(value) = value {
                self.replace_value(&attribute, quote, changes.get(&value))?;
            }
            end = next_end;
        }
        if !self.add_attributes(end, changes)? && follows_removal {
            self.splice.put().extend(separator(ending, from(end)));
        }
        Ok(())
    }

    fn replace_value(
        &mut self,
        attribute: &Attribute<'_>,
        quote: Option<u8>,
        value: &str,
    ) -> Result<(), Refusal> {
        let Some(span) = attribute.value_span else {
            self.splice.keep(attribute.name_span.end);
            self.splice.put().push(b'=');
            return self.write_quoted(value);
        };
        self.splice.keep(span.start);
        self.splice.skip(span.end);
        match quote {
            Some(quote) => self.encoder.write(value, Place::Value(quote), self.splice.put()),
            None => self.write_quoted(value),
        }
    }

    /// Writes at `offset` the attributes that the tag lacks, and says whether there were any.
    fn add_attributes(&mut self, offset: u64, changes: &mut Changes) -> Result<bool, Refusal> {
        let mut added = std::mem::take(&mut changes.attributes);
        added.retain(|change| !change.is_present && change.value.is_some());
        added.sort_unstable_by_key(|change| change.name.start);
        for change in &added {
            self.splice.keep(offset);
            self.splice.put().push(b' ');
            self.encoder.write_name(changes.get(&change.name), self.splice.put())?;
            self.splice.put().push(b'=');
            self.write_quoted(change.value.as_ref().map_or("", |value| changes.get(value)))?;
        }
        let has_added = !added.is_empty();
        added.clear();
        changes.attributes = added;
        Ok(has_added)
    }

    fn write_quoted(&mut self, value: &str) -> Result<(), Refusal> {
        let output = self.splice.put();
        output.push(b'"');
        self.encoder.write(value, Place::Value(b'"'), output)?;
        output.push(b'"');
        Ok(())
    }
}

/// How many bytes at the start of `tag` come before the end of its name.
fn name_len(tag: &[u8]) -> usize {
    tag.iter().take_while(|&&byte| !TAG_NAME_END.contains(byte)).count()
}

/// What keeps the `rest` of a tag apart from what now comes before it.
fn separator(ending: Ending, rest: &[u8]) -> Option<u8> {
    match rest[0] {
        _ if ending == Ending::Name && rest.trim_ascii_start().starts_with(b"=") => Some(b'/'),
        b'/' if ending == Ending::Unquoted => Some(b' '),
        next if TAG_NAME_END.contains(next) => None,
        _ => Some(b' '),
    }
}

/// The tag as its next reader sees it. It borrows nothing from the page.
pub(super) fn edited<'a>(tag: &StartTag<'_>, changes: &Changes) -> StartTag<'a> {
    let kept = tag.attributes.iter().filter(|it| changes.attribute(it.name).is_none());
    let set = changes.attributes.iter().filter_map(|change| {
        Some((
            changes.get(&change.name).to_ascii_lowercase(),
            Some(changes.get(change.value.as_ref()?)),
        ))
    });
    let name = changes.name.as_ref().map_or(&*tag.name, |name| changes.get(name));
    StartTag {
        name: name.to_ascii_lowercase().into(),
        attributes: kept
            .map(|it| (it.name.to_owned(), it.value))
            .chain(set)
            .collect::<Attributes>(),
        self_closing: tag.self_closing,
        span: tag.span,
        position: None,
    }
}
