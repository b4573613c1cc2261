//! What the library documents about events, beyond what they say.

use nomhtml::tokenizer::{ByName, Feedback, Tokenizer, name_key};
use nomhtml::{
    Attributes, Comment, Doctype, EndTag, Event, Instruction, LimitError, Span, StartTag, State,
    Text,
};

use super::trial::{Trial, broken, describe};
use crate::difference::Difference;
use crate::ours::{self, Outcome};
use crate::{Modes, Token};

/// One case in this many is also written as JSON, which is slow and depends little on the input.
const JSON_PERIOD: usize = 8;

pub fn check(trial: &Trial<'_>) -> Result<(), Difference> {
    borrowing(trial)?;
    if trial.case.options.modes == Modes::ByName {
        feedback(trial)?;
    }
    if trial.case.input.len().is_multiple_of(JSON_PERIOD) {
        trial.whole.events.iter().try_for_each(conversions)?;
    }
    Ok(())
}

/// A string that decoding left as it was points into the input.
fn borrowing(trial: &Trial<'_>) -> Result<(), Difference> {
    let input = &trial.case.input;
    let is_copy = |text: &str, span: Span| {
        let is_in_input = input.as_bytes().as_ptr_range().contains(&text.as_ptr());
        !is_in_input && !text.is_empty() && trial.source(span) == Some(text)
    };
    let name_at = |start: u64, name: &str| Span::new(start, start + name.len() as u64);
    let mut copy = None;
    let _ = trial.engine().whole(input, &mut |event| {
        let holds_copy = match event {
            Event::Text(text) => is_copy(&text.data, text.span),
            Event::EndTag(tag) => is_copy(&tag.name, name_at(tag.span.start + 2, &tag.name)),
            Event::Comment(it) => {
                is_copy(&it.data, name_at(it.span.start + 4, &it.data))
                    && !input.contains(['\r', '\0'])
            }
            Event::StartTag(tag) => {
                is_copy(&tag.name, name_at(tag.span.start + 1, &tag.name))
                    || tag.attributes.iter().any(|it| {
                        let value = it.value.zip(it.value_span);
                        is_copy(it.name, it.name_span)
                            || value.is_some_and(|(value, span)| is_copy(value, span))
                    })
            }
            _ => false,
        };
        if holds_copy {
            copy = Some(describe(event));
        }
    });
    copy.map_or(Ok(()), |event| Err(broken("borrowing", "a string is copied for nothing", event)))
}

/// Feedback sees each token, with the right key or NUL flag, and then the end of the input.
fn feedback(trial: &Trial<'_>) -> Result<(), Difference> {
    let (options, input) = (&trial.case.options, &trial.case.input);
    let spy = Spy {
        modes: ByName { scripting: options.scripting, ..ByName::default() },
        seen: Vec::with_capacity(trial.whole.events.len() + 1),
    };
    let mut tokenizer = Tokenizer::new(ours::config(options), spy);
    let _ = tokenizer.feed(input, |_| {}).and_then(|()| tokenizer.close(|_| {}));

    let end = input.len() as u64;
    let expected = trial.whole.tokens().map(|event| match event {
        Event::StartTag(StartTag { name, span, .. }) | Event::EndTag(EndTag { name, span, .. }) => {
            let mut key = [0; 8];
            key.iter_mut().zip(name.bytes()).for_each(|(place, byte)| *place = byte);
            (*span, u64::from_le_bytes(key))
        }
        Event::Text(text) => (text.span, text.data.contains('\0').into()),
        _ => (event.span(), 0),
    });
    let expected = Vec::from_iter(expected.chain([(Span::new(end, end), 0)]));
    let seen = tokenizer.into_feedback().seen;
    if seen == expected {
        return Ok(());
    }
    Err(broken("feedback", "it sees other tokens", format!("{seen:x?}, not {expected:x?}")))
}

struct Spy {
    modes: ByName,
    /// Each token's span, and what was passed with it.
    seen: Vec<(Span, u64)>,
}

impl Spy {
    fn see(&mut self, span: Span, extra: u64) -> Outcome {
        self.seen.push((span, extra));
        Ok(())
    }
}

impl Feedback for Spy {
    fn start_tag(&mut self, tag: &StartTag<'_>, key: u64) -> Result<State, LimitError> {
        self.see(tag.span, key)?;
        self.modes.start_tag(tag, name_key(&tag.name))
    }

    fn end_tag(&mut self, tag: &EndTag<'_>, key: u64) -> Outcome {
        self.see(tag.span, key)
    }

    fn text(&mut self, text: &Text<'_>, has_nul: bool) -> Outcome {
        self.see(text.span, has_nul.into())
    }

    fn comment(&mut self, comment: &Comment<'_>) -> Outcome {
        self.see(comment.span, 0)
    }

    fn doctype(&mut self, doctype: &Doctype<'_>) -> Outcome {
        self.see(doctype.span, 0)
    }

    fn instruction(&mut self, instruction: &Instruction<'_>) -> Outcome {
        self.see(instruction.span, 0)
    }

    fn end_of_file(&mut self, length: u64) -> Outcome {
        self.see(Span::new(length, length), 0)
    }
}

/// An event says the same as JSON, and attributes are the same when collected anew or looked up.
fn conversions(event: &Event<'_>) -> Result<(), Difference> {
    let json = serde_json::to_string(event).unwrap_or_default();
    let read_back = serde_json::from_str(&json).ok();
    let holds = read_back == Some(Token::from(event))
        && match event {
            Event::StartTag(tag) => {
                is_collected_alike(&tag.attributes) && is_looked_up(&tag.attributes)
            }
            Event::Error(error) => json.contains(&format!("\"{}\"", error.code)),
            _ => true,
        };
    holds.then_some(()).ok_or_else(|| broken("conversions", "an event changes", describe(event)))
}

fn is_collected_alike(attributes: &Attributes<'_>) -> bool {
    let pairs = Vec::from_iter(attributes.iter().map(|it| (it.name, it.value)));
    let collected = Attributes::from_iter(pairs.iter().copied());
    let shown = format!("{collected:?}");
    collected.iter().map(|it| (it.name, it.value)).eq(pairs.iter().copied())
        && pairs.iter().all(|(name, value)| shown.contains(&format!("{name:?}: {value:?}")))
        && (collected == Attributes::default()) == pairs.is_empty()
}

fn is_looked_up(attributes: &Attributes<'_>) -> bool {
    let count = attributes.iter().fold(0, |count, _| count + 1);
    (attributes.len(), attributes.is_empty()) == (count, count == 0)
        && attributes.iter().size_hint() == (count, Some(count))
        && attributes.get("no such name").is_none()
        && attributes.iter().take(3).all(|attribute| {
            let name = attribute.name.to_ascii_uppercase();
            attributes.find(&name) == Some(attribute)
                && attributes.get(&name) == Some(attribute.value.unwrap_or(""))
        })
}
