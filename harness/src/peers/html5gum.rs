//! html5gum's state machine, under an emitter that loses nothing.

use std::convert::Infallible;
use std::io::{self, Read};
use std::mem::take;

use html5gum::{Emitter, Error, IoReader, State, Tokenizer};

use super::faults::{self, Sidestep};
use crate::token::push_text;
use crate::{Case, Failure, Gap, Implementation, Token};

/// html5gum's state machine. With `errors` on it reports their codes, without line or column.
#[derive(Clone, Copy, Debug, Default)]
pub struct Html5gum;

impl Implementation for Html5gum {
    fn name(&self) -> &str {
        "html5gum"
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        let mut tokens = Vec::new();
        let last_start_tag = case.options.last_start_tag.as_deref().unwrap_or_default();
        let recorder = Recorder {
            case,
            tokens: &mut tokens,
            text: Vec::new(),
            markup: Markup::default(),
            last_start_tag: last_start_tag.to_ascii_lowercase().into_bytes(),
        };
        let mut tokenizer = Tokenizer::new_with_emitter(reader(case), recorder);
        tokenizer.set_state(match case.options.initial_state {
            nomhtml::State::Data => State::Data,
            nomhtml::State::Rcdata => State::RcData,
            nomhtml::State::Rawtext => State::RawText,
            nomhtml::State::ScriptData => State::ScriptData,
            nomhtml::State::Plaintext => State::PlainText,
            nomhtml::State::Cdata => State::CdataSection,
        });
        tokenizer.finish().expect("memory can be read");
        Ok(tokens)
    }

    fn gaps(&self) -> &[Gap] {
        &[Gap::BrowserModes]
    }

    fn sidestep(&self, case: &Case) -> Sidestep {
        faults::nul_in_instruction(self, case)
    }
}

/// The state that a start tag's name leads to, with scripting off.
#[inline]
pub(crate) fn state_after(name: &[u8]) -> Option<State> {
    match name {
        b"script" => Some(State::ScriptData),
        b"title" | b"textarea" => Some(State::RcData),
        b"style" | b"xmp" | b"iframe" | b"noembed" | b"noframes" => Some(State::RawText),
        b"plaintext" => Some(State::PlainText),
        _ => None,
    }
}

/// html5gum streams by pulling from a reader; this one stops at the end of each chunk.
pub(crate) struct Chunks<'a, I> {
    current: &'a [u8],
    later: I,
}

impl<'a, I: Iterator<Item = &'a [u8]>> Chunks<'a, I> {
    pub fn new(chunks: I) -> Self {
        Self { current: &[], later: chunks }
    }
}

impl<'a, I: Iterator<Item = &'a [u8]>> Read for Chunks<'a, I> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.is_empty() {
            self.current = (self.later.find(|chunk| !chunk.is_empty())).unwrap_or_default();
        }
        self.current.read(buffer)
    }
}

/// The case's bytes. html5gum leaves a byte order mark to whoever decodes them.
pub(super) fn reader(case: &Case) -> IoReader<impl Read> {
    let mut chunks = Chunks::new(case.byte_chunks());
    if case.input.starts_with('\u{feff}') {
        chunks.read_exact(&mut [0; 3]).expect("the mark is there");
    }
    IoReader::new_with_buffer_size::<256>(chunks)
}

struct Recorder<'a> {
    case: &'a Case,
    tokens: &'a mut Vec<Token>,
    /// Text comes in pieces that can end inside a character.
    text: Vec<u8>,
    markup: Markup,
    last_start_tag: Vec<u8>,
}

/// The parts of whichever tag, comment, doctype or instruction is being read.
#[derive(Default)]
struct Markup {
    name: Vec<u8>,
    data: Vec<u8>,
    attributes: Vec<(Vec<u8>, Vec<u8>)>,
    /// Whether the last of `attributes` has yet to be compared with the others.
    attribute_is_open: bool,
    public_id: Option<Vec<u8>>,
    system_id: Option<Vec<u8>>,
    is_end_tag: bool,
    self_closing: bool,
    force_quirks: bool,
}

pub(super) fn string(bytes: impl AsRef<[u8]>) -> String {
    String::from_utf8_lossy(bytes.as_ref()).into_owned()
}

impl Recorder<'_> {
    fn flush_text(&mut self) {
        push_text(self.tokens, &String::from_utf8_lossy(&self.text));
        self.text.clear();
    }

    fn emit(&mut self, token: Token) {
        self.flush_text();
        self.tokens.push(token);
    }

    /// html5gum leaves it to its emitter to find duplicates.
    fn close_attribute(&mut self) {
        if take(&mut self.markup.attribute_is_open)
            && let Some(((name, _), earlier)) = self.markup.attributes.split_last()
            && earlier.iter().any(|(other, _)| other == name)
        {
            self.markup.attributes.pop();
            self.emit_error(Error::DuplicateAttribute);
        }
    }
}

impl Emitter for Recorder<'_> {
    type Token = Infallible;

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }
    fn should_emit_errors(&mut self) -> bool {
        self.case.options.errors
    }
    fn emit_error(&mut self, error: Error) {
        if self.case.options.errors {
            self.tokens.push(Token::Error { code: error.as_str().into(), line: 0, column: 0 });
        }
    }
    fn emit_string(&mut self, piece: &[u8]) {
        self.text.extend(piece);
    }
    fn emit_eof(&mut self) {
        self.close_attribute();
        self.flush_text();
    }

    fn init_start_tag(&mut self) {
        self.markup = Markup::default();
    }
    fn init_end_tag(&mut self) {
        self.markup = Markup::default();
        self.markup.is_end_tag = true;
    }
    fn push_tag_name(&mut self, piece: &[u8]) {
        self.markup.name.extend(piece);
    }
    fn init_attribute(&mut self) {
        self.close_attribute();
        self.markup.attributes.push(Default::default());
        self.markup.attribute_is_open = true;
    }
    fn push_attribute_name(&mut self, piece: &[u8]) {
        if let Some((name, _)) = self.markup.attributes.last_mut() {
            name.extend(piece);
        }
    }
    fn push_attribute_value(&mut self, piece: &[u8]) {
        if let Some((_, value)) = self.markup.attributes.last_mut() {
            value.extend(piece);
        }
    }
    fn set_self_closing(&mut self) {
        self.markup.self_closing = true;
    }
    fn emit_current_tag(&mut self) -> Option<State> {
        self.close_attribute();
        let tag = take(&mut self.markup);
        let name = string(&tag.name);
        if tag.is_end_tag {
            if !tag.attributes.is_empty() {
                self.emit_error(Error::EndTagWithAttributes);
            }
            if tag.self_closing {
                self.emit_error(Error::EndTagWithTrailingSolidus);
            }
            self.emit(Token::EndTag { name });
            return None;
        }
        let attributes = tag.attributes.iter();
        self.emit(Token::StartTag {
            name,
            attrs: attributes.map(|(name, value)| (string(name), string(value))).collect(),
            self_closing: tag.self_closing,
        });
        self.last_start_tag = tag.name;
        match &self.last_start_tag[..] {
            b"noscript" if self.case.options.scripting => Some(State::RawText),
            name => state_after(name),
        }
    }
    fn set_last_start_tag(&mut self, name: Option<&[u8]>) {
        self.last_start_tag = name.unwrap_or_default().to_vec();
    }
    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.markup.is_end_tag && self.markup.name == self.last_start_tag
    }

    fn init_comment(&mut self) {
        self.markup = Markup::default();
    }
    fn push_comment(&mut self, piece: &[u8]) {
        self.markup.data.extend(piece);
    }
    fn emit_current_comment(&mut self) {
        let data = string(&self.markup.data);
        self.emit(Token::Comment { data });
    }

    fn init_doctype(&mut self) {
        self.markup = Markup::default();
    }
    fn push_doctype_name(&mut self, piece: &[u8]) {
        self.markup.name.extend(piece);
    }
    fn set_doctype_public_identifier(&mut self, value: &[u8]) {
        self.markup.public_id = Some(value.to_vec());
    }
    fn push_doctype_public_identifier(&mut self, piece: &[u8]) {
        self.markup.public_id.get_or_insert_default().extend(piece);
    }
    fn set_doctype_system_identifier(&mut self, value: &[u8]) {
        self.markup.system_id = Some(value.to_vec());
    }
    fn push_doctype_system_identifier(&mut self, piece: &[u8]) {
        self.markup.system_id.get_or_insert_default().extend(piece);
    }
    fn set_force_quirks(&mut self) {
        self.markup.force_quirks = true;
    }
    fn emit_current_doctype(&mut self) {
        let doctype = take(&mut self.markup);
        self.emit(Token::Doctype {
            name: (!doctype.name.is_empty()).then(|| string(doctype.name)),
            public_id: doctype.public_id.map(string),
            system_id: doctype.system_id.map(string),
            force_quirks: doctype.force_quirks,
        });
    }

    fn init_processing_instruction(&mut self) {
        self.markup = Markup::default();
    }
    fn push_processing_instruction_target(&mut self, piece: &[u8]) {
        self.markup.name.extend(piece);
    }
    fn push_processing_instruction_data(&mut self, piece: &[u8]) {
        self.markup.data.extend(piece);
    }
    fn emit_current_processing_instruction(&mut self) {
        let (target, data) = (string(&self.markup.name), string(&self.markup.data));
        self.emit(Token::Pi { target, data });
    }
}
