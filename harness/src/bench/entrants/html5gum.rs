//! html5gum with `jetscii` and an emitter that buffers nothing but the tag's name.

use std::convert::Infallible;

use anyhow::Result;
use html5gum::{Emitter, Error, IoReader, State, Tokenizer};

use crate::bench::entrant::WHOLE;
use crate::bench::{Answer, Entrant, Page, Part, Visit};
use crate::peers::html5gum::{Chunks, state_after};

/// Passes each piece straight on. It does not even look for duplicate attributes.
struct Visitor<'a, const ERRORS: bool, const POSITIONS: bool> {
    visit: &'a mut Visit,
    name: Vec<u8>,
    last_start_tag: Vec<u8>,
    is_end_tag: bool,
    lines: Lines<'a>,
}

impl<'a, const ERRORS: bool, const POSITIONS: bool> Visitor<'a, ERRORS, POSITIONS> {
    fn new(text: &'a str, visit: &'a mut Visit) -> Self {
        Self {
            visit,
            name: Vec::with_capacity(16),
            last_start_tag: Vec::with_capacity(16),
            is_end_tag: false,
            lines: Lines { input: text.as_bytes(), ..Lines::default() },
        }
    }

    #[inline]
    fn locate(&mut self) {
        if POSITIONS {
            self.lines.catch_up();
            self.visit.unchecked(self.lines.line + self.lines.column);
        }
    }
}

/// html5gum's positions are byte offsets; this makes lines and columns of them.
#[derive(Default)]
struct Lines<'a> {
    input: &'a [u8],
    offset: usize,
    counted: usize,
    line: u64,
    column: u64,
}

impl Lines<'_> {
    #[inline]
    fn catch_up(&mut self) {
        let Some(mut passed) = self.input.get(self.counted..self.offset) else {
            return;
        };
        self.counted = self.offset;
        while let Some(end) = memchr::memchr(b'\n', passed) {
            (self.line, self.column) = (self.line + 1, 0);
            passed = &passed[end + 1..];
        }
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        self.column += passed.iter().filter(starts_character).count() as u64;
    }
}

impl<const ERRORS: bool, const POSITIONS: bool> Emitter for Visitor<'_, ERRORS, POSITIONS> {
    type Token = Infallible;

    #[inline]
    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }
    #[inline]
    fn should_emit_errors(&mut self) -> bool {
        ERRORS
    }
    #[inline]
    fn emit_error(&mut self, error: Error) {
        if ERRORS {
            self.visit.unchecked(error as u64);
        }
    }
    #[inline]
    fn move_position(&mut self, by: isize) {
        if POSITIONS {
            self.lines.offset = self.lines.offset.wrapping_add_signed(by);
        }
    }
    #[inline]
    fn start_open_tag(&mut self) {
        self.locate();
    }
    #[inline]
    fn emit_string(&mut self, piece: &[u8]) {
        self.visit.part(Part::Text, piece);
    }

    #[inline]
    fn init_start_tag(&mut self) {
        self.name.clear();
        self.is_end_tag = false;
    }
    #[inline]
    fn init_end_tag(&mut self) {
        self.name.clear();
        self.is_end_tag = true;
    }
    #[inline]
    fn push_tag_name(&mut self, piece: &[u8]) {
        self.name.extend_from_slice(piece);
    }
    #[inline]
    fn init_attribute(&mut self) {
        self.visit.attribute("", "");
    }
    #[inline]
    fn push_attribute_name(&mut self, piece: &[u8]) {
        self.visit.part(Part::AttributeName, piece);
    }
    #[inline]
    fn push_attribute_value(&mut self, piece: &[u8]) {
        self.visit.part(Part::AttributeValue, piece);
    }
    #[inline]
    fn emit_current_tag(&mut self) -> Option<State> {
        self.locate();
        if self.is_end_tag {
            self.visit.part(Part::EndTag, &self.name);
            return None;
        }
        self.visit.part(Part::StartTag, &self.name);
        std::mem::swap(&mut self.name, &mut self.last_start_tag);
        state_after(&self.last_start_tag)
    }
    #[inline]
    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end_tag && self.name == self.last_start_tag
    }

    fn init_comment(&mut self) {
        self.visit.part(Part::Comment, "");
    }
    #[inline]
    fn push_comment(&mut self, piece: &[u8]) {
        self.visit.part(Part::More, piece);
    }
    fn init_doctype(&mut self) {
        self.visit.part(Part::Doctype, "");
    }
    fn push_doctype_name(&mut self, piece: &[u8]) {
        self.visit.part(Part::More, piece);
    }
    fn push_doctype_public_identifier(&mut self, piece: &[u8]) {
        self.visit.part(Part::More, piece);
    }
    fn push_doctype_system_identifier(&mut self, piece: &[u8]) {
        self.visit.part(Part::More, piece);
    }
    fn init_processing_instruction(&mut self) {
        self.visit.part(Part::Instruction, "");
    }
    fn push_processing_instruction_target(&mut self, piece: &[u8]) {
        self.visit.part(Part::More, piece);
    }
    fn push_processing_instruction_data(&mut self, piece: &[u8]) {
        self.visit.part(Part::More, piece);
    }

    fn emit_current_comment(&mut self) {}
    fn emit_current_doctype(&mut self) {}
    fn emit_current_processing_instruction(&mut self) {}
    fn emit_eof(&mut self) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn set_self_closing(&mut self) {}
}

fn tokenize<const ERRORS: bool, const POSITIONS: bool>(
    text: &str,
    visit: &mut Visit,
) -> Result<()> {
    let visitor = Visitor::<ERRORS, POSITIONS>::new(text, visit);
    Ok(Tokenizer::new_with_emitter(text, visitor).finish()?)
}

fn whole<const ERRORS: bool, const POSITIONS: bool>() -> Entrant {
    Entrant::new("html5gum", |page, visit| tokenize::<ERRORS, POSITIONS>(&page.text, visit))
        .giving(Answer::ByName)
}

fn in_chunks(page: &Page, size: usize, visit: &mut Visit) -> Result<()> {
    /// The buffer must hold html5gum's longest look-ahead, which is a reference's name.
    const LOOK_AHEAD: usize = 64;
    let input = page.text.as_bytes();
    let mut buffer = vec![0; size.min(input.len()) + LOOK_AHEAD];
    let reader = IoReader::new_with_buffer(Chunks::new(input.chunks(size)), &mut buffer);
    let visitor = Visitor::<false, false>::new(&page.text, visit);
    Ok(Tokenizer::new_with_emitter(reader, visitor).finish()?)
}

pub fn tokens(chunk: usize) -> Entrant {
    if chunk == WHOLE {
        return whole::<false, false>();
    }
    Entrant::new("html5gum", move |page, visit| in_chunks(page, chunk, visit))
        .giving(Answer::ByName)
}

pub fn errors() -> Entrant {
    whole::<true, false>()
}

pub fn positions() -> Entrant {
    whole::<false, true>()
}

/// encoding_rs decodes first.
pub fn bytes() -> Entrant {
    Entrant::new("html5gum", |page, visit| {
        tokenize::<false, false>(&page.encoding.decode(&page.bytes).0, visit)
    })
}
