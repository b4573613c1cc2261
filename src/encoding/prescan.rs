//! Looks for a `<meta>` declaration in bytes that are not decoded yet.
//!
//! The tokenizer cannot do this, because it needs text. This is the standard's own, much smaller
//! reading of markup (`#prescan-a-byte-stream-to-determine-its-encoding`), made resumable so that
//! it keeps no input, and carried on to the end of the head as browsers do.

use encoding_rs::Encoding;
use memchr::memchr;

use super::declaration::Meta;

/// Within this many bytes, a declaration counts even outside the head.
pub(super) const OPENING: usize = 1024;

/// The end tags of the elements that hold text, not tags, and that are not part of a head.
/// `plaintext` has none, but is rare enough to be treated like them.
const TEXT_IN_BODY: [&[u8]; 6] =
    [b"</textarea", b"</xmp", b"</iframe", b"</noembed", b"</noframes", b"</plaintext"];

/// Only this much of a value is looked at.
const MAX_VALUE: usize = 1024;

/// The start of a name. No name of interest fills it, so one that is cut short matches none.
#[derive(Debug, Default)]
struct Name {
    bytes: [u8; 12],
    len: usize,
}

impl Name {
    fn push(&mut self, byte: u8) {
        if let Some(place) = self.bytes.get_mut(self.len) {
            *place = byte;
            self.len += 1;
        }
    }

    fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

/// How the search ended.
pub(super) struct Ending {
    /// How much of the last chunk it took.
    pub consumed: usize,
    pub declared: Option<&'static Encoding>,
}

#[derive(Clone, Copy, Debug, Default)]
enum Place {
    #[default]
    Text,
    /// After `<`.
    TagOpen,
    /// After `</`.
    EndTagOpen,
    /// After `<!` and this many dashes.
    Bang(u8),
    /// After `<!--` and this many dashes.
    CommentStart(u8),
    /// In a comment, after this many dashes.
    Comment(u8),
    /// In a comment, after `--!`.
    CommentEndBang,
    /// In a doctype, an instruction or a bogus comment.
    OtherMarkup,
    TagName,
    BeforeAttribute,
    AttributeName,
    AfterAttributeName,
    BeforeValue,
    Quoted(u8),
    Unquoted,
    /// In raw text, after this many bytes of its end tag.
    RawText(&'static [u8], usize),
    Over,
}

#[derive(Debug, Default)]
pub(super) struct Prescan {
    /// The standard's prescan finds tags even in scripts; a browser's parser does not.
    looks_into_raw_text: bool,
    place: Place,
    /// How many bytes came before this chunk.
    offset: usize,
    left_head: bool,
    is_end_tag: bool,
    /// The start of the end tag of the raw text that the current tag opens.
    raw_text_end: Option<&'static [u8]>,
    /// `Some` in a `<meta>` tag.
    meta: Option<Meta>,
    declared: Option<&'static Encoding>,
    name: Name,
    value: Vec<u8>,
}

impl Prescan {
    /// What the standard's prescan finds in a document's first bytes, be it inside a script.
    pub fn anywhere_in(opening: &[u8]) -> Option<&'static Encoding> {
        let mut prescan = Self { looks_into_raw_text: true, ..Self::default() };
        prescan.feed(opening)?.declared
    }

    pub fn is_over(&self) -> bool {
        matches!(self.place, Place::Over)
    }

    /// Reads on, and says so if the search ends in this chunk.
    pub fn feed(&mut self, bytes: &[u8]) -> Option<Ending> {
        if self.is_over() {
            return None;
        }
        let mut index = 0;
        loop {
            index += self.pass_run(&bytes[index..]);
            if index == bytes.len() {
                break;
            }
            self.place = self.after(bytes[index], self.offset.saturating_add(index));
            index += 1;
            if self.is_over() {
                return Some(Ending { consumed: index, declared: self.declared });
            }
        }
        self.offset = self.offset.saturating_add(bytes.len());
        None
    }

    /// Passes the bytes that would leave the place as it is, and says how many they are.
    #[inline]
    fn pass_run(&mut self, bytes: &[u8]) -> usize {
        let up_to = |stop| &bytes[..memchr(stop, bytes).unwrap_or(bytes.len())];
        let run = match self.place {
            // Tags are usually too close to one another for `memchr` to pay.
            Place::Text if bytes.first() == Some(&b'<') => return 0,
            Place::Text | Place::RawText(_, 0) => up_to(b'<'),
            Place::Comment(0) => up_to(b'-'),
            Place::OtherMarkup => up_to(b'>'),
            Place::Quoted(quote) => {
                let run = up_to(quote);
                self.add_to_value(run, self.place);
                run
            }
            Place::TagName | Place::AttributeName => {
                let letters = bytes.iter().take_while(|byte| byte.is_ascii_lowercase());
                let run = &bytes[..letters.count()];
                run.iter().for_each(|&letter| self.name.push(letter));
                run
            }
            _ => return 0,
        };
        run.len()
    }

    #[inline]
    fn after(&mut self, byte: u8, offset: usize) -> Place {
        use Place::*;
        let is_space = byte.is_ascii_whitespace();
        match (self.place, byte.to_ascii_lowercase()) {
            (Text, _) if self.left_head && offset >= OPENING => Over,
            (Text | TagOpen, b'<') => TagOpen,
            (TagOpen, b'/') => EndTagOpen,
            (TagOpen, b'!') => Bang(0),
            (TagOpen, b'?') => OtherMarkup,
            (TagOpen | EndTagOpen, letter @ b'a'..=b'z') => {
                self.is_end_tag = matches!(self.place, EndTagOpen);
                self.name.len = 0;
                self.add_to_name(letter, TagName)
            }
            (Text | TagOpen, _) => Text,

            (Bang(0), b'-') => Bang(1),
            (Bang(_), b'-') => CommentStart(0),
            (CommentStart(0), b'-') => CommentStart(1),
            (CommentStart(dashes) | Comment(dashes), b'-') => Comment(2.min(dashes + 1)),
            (Comment(2), b'!') => CommentEndBang,
            (CommentEndBang, b'-') => Comment(1),
            (CommentStart(_) | Comment(2) | CommentEndBang, b'>') => Text,
            (CommentStart(_) | Comment(_) | CommentEndBang, _) => Comment(0),
            (Bang(_) | EndTagOpen | OtherMarkup, b'>') => Text,
            (Bang(_) | EndTagOpen | OtherMarkup, _) => OtherMarkup,

            (RawText(end, _), b'<') => RawText(end, 1),
            (RawText(end, matched), byte) => match end.get(matched) {
                Some(&next) if next == byte => RawText(end, matched + 1),
                None if byte == b'>' => Text,
                None if is_space || byte == b'/' => OtherMarkup,
                _ => RawText(end, 0),
            },

            (TagName, byte) if is_space || matches!(byte, b'/' | b'>') => {
                self.end_tag_name();
                self.between_attributes(byte)
            }
            (TagName, byte) => self.add_to_name(byte, TagName),
            (BeforeAttribute, byte) => self.between_attributes(byte),
            (AttributeName | AfterAttributeName, b'=') => BeforeValue,
            (AttributeName | AfterAttributeName, _) if is_space => AfterAttributeName,
            (AttributeName, byte @ (b'/' | b'>')) | (AfterAttributeName, byte) => {
                self.end_attribute(byte)
            }
            (AttributeName, byte) => self.add_to_name(byte, AttributeName),
            (BeforeValue, _) if is_space => BeforeValue,
            (BeforeValue, quote @ (b'"' | b'\'')) => Quoted(quote),
            (Quoted(quote), byte) if byte == quote => self.end_attribute(b' '),
            (Quoted(quote), byte) => self.add_to_value(&[byte], Quoted(quote)),
            (BeforeValue | Unquoted, byte) if is_space || byte == b'>' => self.end_attribute(byte),
            (BeforeValue | Unquoted, byte) => self.add_to_value(&[byte], Unquoted),
            (Over, _) => Over,
        }
    }

    fn add_to_name(&mut self, byte: u8, next: Place) -> Place {
        self.name.push(byte);
        next
    }

    fn add_to_value(&mut self, bytes: &[u8], next: Place) -> Place {
        if self.meta.is_some() {
            let room = MAX_VALUE - self.value.len();
            self.value.extend(&bytes[..bytes.len().min(room)]);
        }
        next
    }

    fn end_tag_name(&mut self) {
        match (self.name.as_bytes(), self.is_end_tag) {
            (b"meta", false) => self.meta = Some(Meta::default()),
            (b"script", false) => self.raw_text_end = Some(b"</script"),
            (b"style", false) => self.raw_text_end = Some(b"</style"),
            (b"title", false) => self.raw_text_end = Some(b"</title"),
            (b"html" | b"head", false) => {}
            (name, false) if let Some(end) = TEXT_IN_BODY.iter().find(|end| end[2..] == *name) => {
                self.raw_text_end = Some(end);
                self.left_head = true;
            }
            (b"meta" | b"script" | b"style" | b"title", true) => {}
            (b"base" | b"link" | b"noscript" | b"object" | b"template", _) => {}
            _ => self.left_head = true,
        }
    }

    fn end_attribute(&mut self, next: u8) -> Place {
        if let Some(meta) = &mut self.meta {
            meta.attribute(self.name.as_bytes(), &self.value);
            self.value.clear();
        }
        self.between_attributes(next)
    }

    fn between_attributes(&mut self, byte: u8) -> Place {
        if byte == b'>' {
            self.end_tag()
        } else if byte == b'/' || byte.is_ascii_whitespace() {
            Place::BeforeAttribute
        } else {
            self.name.len = 0;
            self.add_to_name(byte, Place::AttributeName)
        }
    }

    fn end_tag(&mut self) -> Place {
        self.declared = self.meta.take().and_then(|meta| meta.encoding());
        match self.raw_text_end.take() {
            _ if self.declared.is_some() => Place::Over,
            Some(end) if !self.looks_into_raw_text || TEXT_IN_BODY.contains(&end) => {
                Place::RawText(end, 0)
            }
            _ => Place::Text,
        }
    }
}
