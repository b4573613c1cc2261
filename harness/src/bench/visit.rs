//! What every implementation does with the strings that it finds.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;

/// Takes every name, value and text that an implementation reports.
///
/// While timed it only adds up lengths. For the one untimed pass that checks the answers it also
/// keeps a transcript. That is a run-time choice, so the machine code that is checked is the code
/// that is timed, and the optimiser cannot skip the making of a string.
#[derive(Default)]
pub struct Visit {
    length: usize,
    transcript: Option<Box<Transcript>>,
}

impl Visit {
    /// A visit that keeps a transcript.
    pub(super) fn checked() -> Self {
        Self { length: 0, transcript: Some(Box::default()) }
    }

    /// Whether this is the untimed pass.
    pub(super) fn is_checked(&self) -> bool {
        self.transcript.is_some()
    }

    /// A digest of the transcript, which does not depend on how strings were cut into pieces.
    pub(super) fn checksum(self) -> u64 {
        let mut hasher = DefaultHasher::new();
        if let Some(mut transcript) = self.transcript {
            transcript.drop_instruction();
            transcript.tokens.hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Takes one string, or a piece of one.
    #[inline(always)]
    pub fn part(&mut self, part: Part, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        self.length += bytes.len();
        if let Some(transcript) = &mut self.transcript {
            transcript.record(part, bytes);
        }
    }

    /// Takes a whole attribute of the tag that comes next.
    #[inline(always)]
    pub fn attribute(&mut self, name: impl AsRef<[u8]>, value: impl AsRef<[u8]>) {
        let (name, value) = (name.as_ref(), value.as_ref());
        self.length += name.len() + value.len();
        if let Some(transcript) = &mut self.transcript {
            transcript.record_attribute(name, value);
        }
    }

    /// Takes a whole doctype's name and identifiers.
    pub fn doctype(&mut self, strings: [&Option<impl Deref<Target = str>>; 3]) {
        self.part(Part::Doctype, "");
        for string in strings.into_iter().flatten() {
            self.part(Part::More, &**string);
        }
    }

    /// Takes a number that stays out of the checksum, because each implementation has its own.
    #[inline(always)]
    pub fn unchecked(&mut self, number: u64) {
        self.length = self.length.wrapping_add(number as usize);
    }

    /// Takes a count or a place.
    #[inline(always)]
    pub fn number(&mut self, number: u64) {
        self.unchecked(number);
        if let Some(transcript) = &mut self.transcript {
            transcript.record(Part::Number, &number.to_le_bytes());
        }
    }
}

/// What a string is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// A piece of text.
    Text,
    /// A start tag's name. It comes after the tag's attributes.
    StartTag,
    /// An end tag's name.
    EndTag,
    /// A piece of the latest attribute's name.
    AttributeName,
    /// A piece of the latest attribute's value.
    AttributeValue,
    /// The first piece of a comment.
    Comment,
    /// The first piece of a doctype.
    Doctype,
    /// The first piece of a processing instruction.
    Instruction,
    /// A further piece of a comment, doctype or instruction.
    More,
    /// A count or a place.
    Number,
}

/// The tokens, put together from their pieces. A streaming emitter reports attributes that the
/// standard later discards (duplicates, those of end tags and of unfinished tags); they go here.
#[derive(Default)]
struct Transcript {
    tokens: Vec<(Part, Vec<u8>)>,
    attributes: Vec<(Vec<u8>, Vec<u8>)>,
}

impl Transcript {
    #[cold]
    #[inline(never)]
    fn record_attribute(&mut self, name: &[u8], value: &[u8]) {
        self.attributes.push((name.to_vec(), value.to_vec()));
    }

    #[cold]
    #[inline(never)]
    fn record(&mut self, part: Part, bytes: &[u8]) {
        if part != Part::More {
            self.drop_instruction();
        }
        match (part, self.tokens.last_mut(), self.attributes.last_mut()) {
            (Part::Text, ..) if bytes.is_empty() => {}
            (Part::Text, Some((Part::Text, string)), _)
            | (Part::More, Some((_, string)), _)
            | (Part::AttributeName, _, Some((string, _)))
            | (Part::AttributeValue, _, Some((_, string))) => string.extend_from_slice(bytes),
            (Part::StartTag, ..) => self.start_tag(bytes),
            (Part::EndTag, ..) => {
                self.attributes.clear();
                self.tokens.push((part, bytes.to_vec()));
            }
            _ => self.tokens.push((part, bytes.to_vec())),
        }
    }

    fn start_tag(&mut self, name: &[u8]) {
        self.tokens.push((Part::StartTag, name.to_vec()));
        // The sort is stable, so of several attributes with one name the first stays.
        self.attributes.sort_by(|left, right| left.0.cmp(&right.0));
        self.attributes.dedup_by(|later, first| later.0 == first.0);
        for (name, value) in self.attributes.drain(..) {
            self.tokens.push((Part::AttributeName, name));
            self.tokens.push((Part::AttributeValue, value));
        }
    }

    /// html5ever reads an instruction as a comment that starts with `?`, so both are left out.
    fn drop_instruction(&mut self) {
        self.tokens.pop_if(|(part, string)| {
            *part == Part::Instruction || (*part == Part::Comment && string.starts_with(b"?"))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::Part::*;
    use super::*;

    fn checksum(parts: &[(Part, &str)]) -> u64 {
        let mut visit = Visit::checked();
        for &(part, string) in parts {
            match part {
                AttributeName => visit.attribute(string, ""),
                _ => visit.part(part, string),
            }
        }
        visit.checksum()
    }

    #[test]
    fn cuts_do_not_count_but_content_and_kind_do() {
        let whole = checksum(&[(Text, "ab"), (Comment, "cd")]);
        let cut = [(Text, "a"), (Text, "b"), (Comment, "c"), (More, "d")];
        assert_eq!(whole, checksum(&cut));
        assert_ne!(whole, checksum(&[(Text, "ab"), (Comment, "dc")]));
        assert_ne!(whole, checksum(&[(Text, "ab"), (Text, "cd")]));
    }

    #[test]
    fn the_first_of_duplicate_attributes_counts() {
        let [a, one, two] = [(AttributeName, "a"), (AttributeValue, "1"), (AttributeValue, "2")];
        let both = checksum(&[a, one, a, two, (StartTag, "p")]);
        assert_eq!(both, checksum(&[a, one, (StartTag, "p")]));
        assert_ne!(both, checksum(&[a, two, (StartTag, "p")]));
    }
}
