//! The attributes of formatting elements, which are always kept but seldom compared.

use std::ops::ControlFlow;

use crate::tokenizer::{Attributes, ByName, Config, Event, Limits, Sink, StartTag, Tokenizer};

/// Room for most tags, so that the buffer seldom grows.
const FIRST_CAPACITY: usize = 256;
/// A larger buffer is not kept for the next tag.
const MAX_REUSED: usize = 4096;

/// A start tag's source, to be read again if it is compared. Attributes that came from another
/// tokenizer have no source, so for them it is their [`spelling`](Self::spelling).
#[derive(Clone, Debug, Default)]
pub(super) struct SavedAttributes(String);

impl SavedAttributes {
    pub const NONE: Self = Self(String::new());

    #[inline(always)]
    pub fn set(&mut self, tag: &StartTag<'_>) {
        if self.is_large() {
            std::hint::cold_path();
            *self = Self::NONE;
        }
        self.0.clear();
        if tag.attributes.is_empty() {
            return;
        }
        match tag.source() {
            "" => self.set_spelling(&tag.lent()),
            source if source.len() <= self.0.capacity() => self.0.push_str(source),
            source => self.grow_and_set(source),
        }
    }

    #[cold]
    fn set_spelling(&mut self, tag: &StartTag<'_>) {
        self.0 = spell(&tag.attributes);
    }

    #[cold]
    fn grow_and_set(&mut self, source: &str) {
        self.0 = String::with_capacity(FIRST_CAPACITY.max(source.len().next_power_of_two()));
        self.0.push_str(source);
    }

    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.0.capacity() > MAX_REUSED
    }

    /// A string that is equal for the same attributes, in any order and however they are written.
    pub fn spelling(&self) -> String {
        if !self.0.starts_with('<') {
            return self.0.clone();
        }
        let limits =
            Limits { token_bytes: usize::MAX, attributes: usize::MAX, ..Limits::default() };
        let mut tokenizer =
            Tokenizer::new(Config { limits, ..Config::default() }, ByName::default());
        let mut speller = Speller(String::new());
        let _ = tokenizer.run(&self.0, true, &mut speller).expect("the tag has been read before");
        speller.0
    }
}

struct Speller(String);

impl Sink for Speller {
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()> {
        if let Event::StartTag(tag) = event {
            self.0 = spell(&tag.attributes);
        }
        ControlFlow::Break(())
    }
}

fn spell(attributes: &Attributes<'_>) -> String {
    let mut attributes = Vec::from_iter(attributes);
    attributes.sort_unstable_by_key(|attribute| attribute.name);
    // The tokenizer leaves no U+0000 in a name or a value.
    let pieces = attributes.iter().map(|it| ["\0", it.name, "\0", it.value.unwrap_or_default()]);
    let mut spelling = String::with_capacity(pieces.clone().flatten().map(str::len).sum());
    spelling.extend(pieces.flatten());
    spelling
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelling(tag: &StartTag<'_>) -> String {
        let mut saved = SavedAttributes::NONE;
        saved.set(tag);
        saved.spelling()
    }

    fn spelling_of(html: &str) -> String {
        let mut found = None;
        let keep = |event: &Event<'_>| {
            if let Event::StartTag(tag) = event {
                found = Some(spelling(tag));
            }
        };
        Tokenizer::new(Config::default(), ByName::default()).feed(html, keep).unwrap();
        found.unwrap()
    }

    #[test]
    fn a_short_tag_does_not_keep_a_long_one_s_buffer() {
        let (long, mut saved) = ("x".repeat(2 * MAX_REUSED), SavedAttributes::NONE);
        for value in [&*long, "1"] {
            let attributes = [("a", Some(value))].into_iter().collect();
            saved.set(&StartTag { attributes, ..Default::default() });
            assert_eq!(saved.is_large(), value == long);
        }
    }

    #[test]
    fn only_the_names_and_values_count() {
        let attributes = [("x", Some("&\n")), ("y", None)].into_iter().collect();
        let expected = spelling(&StartTag { attributes, ..Default::default() });
        assert_eq!(spelling_of("<b x='&\n' y>"), expected);
        assert_eq!(spelling_of("<B Y='' X=\"&amp;\r\n\" x=2 />"), expected);
        for other in ["<b>", "<b x='&\n'>", "<b x='&\n' y=1>", "<b x='&\n' z>"] {
            assert_ne!(spelling_of(other), expected);
        }
    }
}
