//! The tokenizer leaves its fast paths only where the input gives it a reason.
//!
//! The detours are counted only in builds with debug assertions: the tests and the fuzz targets.

use nomhtml::meter::{self, Detour};
use nomhtml::{Event, StartTag, State};

use super::trial::{Trial, broken, describe};
use crate::difference::Difference;
use crate::generate::{COMMON_ATTRIBUTES, RAW_ELEMENTS};

/// The bytes that the first window of the index covers. Moving it costs a few detours.
const WINDOW: usize = 8192;
/// The longest text or name, and the longest value, whose end the index finds in one step.
const REACH: usize = 56;
const VALUE_REACH: usize = 120;
/// Reads of a word or a block need this much input after the token.
const MARGIN: usize = 64;
/// An unfinished token of up to this length is parsed again.
const SHORT_TOKEN: usize = 256;
const SPECIAL: [char; 3] = ['&', '\r', '\0'];

pub fn check(trial: &Trial<'_>) -> Result<(), Difference> {
    if meter::IS_ON { whole(trial).and_then(|()| chunked(trial)) } else { Ok(()) }
}

fn whole(trial: &Trial<'_>) -> Result<(), Difference> {
    let input = &trial.case.input;
    let mut engine = trial.engine_with(|config| {
        (config.convert_charrefs, config.initial_state) = (true, State::Data);
        // No token can be past these, so none need be measured.
        (config.limits.token_bytes, config.text_piece_bytes) = (input.len(), input.len());
    });
    let (mut start, mut is_warm, mut fault) = (trial.start(), false, None);
    meter::take();
    let _ = engine.whole(input, &mut |event| {
        if matches!(event, Event::Error(_)) {
            return;
        }
        let taken = meter::take();
        let end = event.span().end as usize;
        let step = Step { event, source: &input[start..end], rest: &input[end..] };
        let is_ordinary = end < WINDOW - MARGIN && step.is_ordinary();
        for (detour, count) in Detour::ALL.into_iter().zip(taken).filter(|it| it.1 > 0) {
            if count > step.allowance(detour, is_ordinary && is_warm) {
                fault.get_or_insert_with(|| needless(detour, count, &describe(event)));
            }
        }
        // An end tag does not look for the next special byte, so it warms nothing.
        is_warm = is_ordinary && (is_warm || !matches!(event, Event::EndTag(_)));
        start = end;
        meter::take();
    });
    fault.map_or(Ok(()), Err)
}

/// A short token is never resumed, and a long one at most once for each chunk.
fn chunked(trial: &Trial<'_>) -> Result<(), Difference> {
    let mut engine = trial.engine();
    for (number, chunk) in trial.case.chunks().enumerate() {
        let may_be_long = engine.buffered() + chunk.len() > SHORT_TOKEN;
        meter::take();
        let _ = engine.feed(chunk, &mut |_| {});
        let count = meter::take()[Detour::Resumption as usize];
        if count > usize::from(may_be_long) {
            return Err(needless(Detour::Resumption, count, &format!("chunk {number}")));
        }
    }
    Ok(())
}

fn needless(detour: Detour, count: usize, place: &str) -> Difference {
    let rule = format!("the detour {detour:?} has no reason");
    broken("shortcuts", &rule, format!("{count} for {place}"))
}

/// What was read since the last token.
struct Step<'a> {
    event: &'a Event<'a>,
    /// The event's source, after any that was dropped.
    source: &'a str,
    rest: &'a str,
}

impl Step<'_> {
    /// How often it may take `detour`. It is `routine` if it is ordinary, and so was what came
    /// before it.
    fn allowance(&self, detour: Detour, is_routine: bool) -> usize {
        let source = self.source;
        let is_one_run = source.len() == self.event.span().range().len() && !source.contains("</>");
        match (detour, self.event) {
            (Detour::AttributeGrowth, Event::StartTag(_)) if is_routine => 1,
            _ if is_routine => 0,
            // One more may be found where the look-ahead ends inside a character.
            (Detour::Suspect, _) => source.matches(is_suspect).count() + self.is_far_in() as usize,
            (Detour::ValueDecoding, _) => source.matches(SPECIAL).count(),
            (Detour::BytewiseSearch, Event::Text(_) | Event::Comment(_)) => 0,
            (Detour::TextDecoding, Event::Text(text)) if is_one_run => {
                let source = source.strip_prefix("\r\n").unwrap_or(source);
                usize::from(text.state != State::Data || source.contains(SPECIAL))
            }
            (Detour::BytewiseReference, Event::Text(_)) if is_one_run => {
                let word = |at: usize| source.as_bytes().get(at + 1..at + 9).unwrap_or_default();
                source.match_indices('&').filter(|&(at, _)| !word(at).contains(&b';')).count()
            }
            // For the long runs, and for each time that the buffer grows.
            (Detour::CalledCopy, Event::Text(_)) if self.rest.len() >= MARGIN => {
                3 + source.len() / 32
            }
            _ => usize::MAX,
        }
    }

    fn is_far_in(&self) -> bool {
        self.event.span().end >= 4096
    }

    /// Whether it is like most of a real page: short, in lower case, and with nothing to decode.
    fn is_ordinary(&self) -> bool {
        let source = self.source;
        let is_tidy = match self.event {
            Event::Text(text) => {
                let next = self.rest.strip_prefix("</").or(self.rest.strip_prefix('<'));
                text.state == State::Data
                    && text.data == source
                    && source.len() <= REACH
                    && next.is_some_and(|it| it.starts_with(|it: char| it.is_ascii_alphabetic()))
            }
            Event::StartTag(tag) => {
                !RAW_ELEMENTS.contains(&&*tag.name)
                    && tidied(tag).is_some_and(|tidy| tidy == source)
            }
            Event::EndTag(tag) => is_plain_name(&tag.name) && source == format!("</{}>", tag.name),
            _ => false,
        };
        is_tidy && self.rest.len() >= 8 && !source.contains(SPECIAL) && !source.contains(is_suspect)
    }
}

/// The tag as most pages would write it, if it has only common attributes with short values.
fn tidied(tag: &StartTag<'_>) -> Option<String> {
    let mut tidy = is_plain_name(&tag.name).then(|| format!("<{}", tag.name))?;
    for attribute in &tag.attributes {
        let value = attribute.value.filter(|value| value.len() <= VALUE_REACH)?;
        let name = COMMON_ATTRIBUTES.iter().find(|&&name| name == attribute.name)?;
        tidy.extend([" ", name, "=\"", value, "\""]);
    }
    Some(tidy + ">")
}

fn is_plain_name(name: &str) -> bool {
    name.len() <= REACH && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// Controls, and the characters whose first two bytes are those of a noncharacter.
fn is_suspect(character: char) -> bool {
    character.is_control() && !matches!(character, '\t' | '\n' | '\r')
        || matches!(character, '\u{FDC0}'..='\u{FDFF}' | '\u{FFC0}'..)
}
