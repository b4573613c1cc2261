//! A token sink that records what html5ever's tokenizer emits, and tells it its modes.

use std::cell::{Cell, RefCell};

use html5ever::QualName;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{self as html5, Tag, TagKind, TokenSink, TokenSinkResult};
use markup5ever_rcdom::Handle;

use super::repair::Builder;
use super::{dump, instruction};
use crate::Token;
use crate::token::push_text;

/// html5ever hands its sink only `&self`, hence the cells.
pub struct Tap {
    pub tokens: RefCell<Vec<Token>>,
    /// Decides the modes. Without one, the tag's name does.
    pub builder: Option<Builder>,
    pub input_has_ended: Cell<bool>,
    /// If this is `Some`, it gets the open elements after each tag.
    pub stacks: Option<RefCell<Vec<Vec<QualName>>>>,
    /// How many parse errors the tree builder had reported before the end of the input.
    pub complaints: Cell<usize>,
    scripting: bool,
    /// Whether the next comment was opened by `<?`.
    saw_question_mark: Cell<bool>,
}

impl Tap {
    pub fn new(builder: Option<Builder>, scripting: bool) -> Self {
        Self {
            tokens: RefCell::new(Vec::with_capacity(16)),
            builder,
            input_has_ended: Cell::new(false),
            stacks: None,
            complaints: Cell::new(0),
            scripting,
            saw_question_mark: Cell::new(false),
        }
    }

    /// Records a token, and returns what the tree builder should see of it.
    fn record(&self, token: html5::Token) -> Option<html5::Token> {
        let tokens = &mut *self.tokens.borrow_mut();
        match &token {
            html5::ParseError(message) => {
                if message == "Saw ? in state TagOpen" {
                    self.saw_question_mark.set(true);
                }
                // Passed on, it would cancel the newline skip after `<pre>`.
                return None;
            }
            html5::CharacterTokens(text) if text.is_empty() => return None,
            html5::CharacterTokens(text) => push_text(tokens, text),
            html5::NullCharacterToken => push_text(tokens, "\0"),
            html5::CommentToken(data) if self.saw_question_mark.take() => {
                tokens.push(instruction::rebuild(data, !self.input_has_ended.get())?);
                if let Some(Token::Pi { target, data }) = tokens.last() {
                    return Some(html5::CommentToken(dump::as_comment(target, data)));
                }
            }
            html5::CommentToken(data) => tokens.push(Token::Comment { data: data.into() }),
            html5::DoctypeToken(doctype) => tokens.push(Token::Doctype {
                name: doctype.name.as_ref().map(Into::into),
                public_id: doctype.public_id.as_ref().map(Into::into),
                system_id: doctype.system_id.as_ref().map(Into::into),
                force_quirks: doctype.force_quirks,
            }),
            html5::TagToken(tag) => tokens.push(tag_token(tag)),
            html5::EOFToken => {}
        }
        Some(token)
    }

    fn mode_by_name(&self, name: &str) -> TokenSinkResult<Handle> {
        TokenSinkResult::RawData(match name {
            "textarea" | "title" => RawKind::Rcdata,
            "iframe" | "noembed" | "noframes" | "style" | "xmp" => RawKind::Rawtext,
            "noscript" if self.scripting => RawKind::Rawtext,
            "script" => RawKind::ScriptData,
            "plaintext" => return TokenSinkResult::Plaintext,
            _ => return TokenSinkResult::Continue,
        })
    }
}

fn tag_token(tag: &Tag) -> Token {
    let name = String::from(&*tag.name);
    match tag.kind {
        TagKind::EndTag => Token::EndTag { name },
        TagKind::StartTag => Token::StartTag {
            name,
            attrs: (tag.attrs.iter())
                .map(|each| (String::from(&*each.name.local), String::from(&each.value)))
                .collect(),
            self_closing: tag.self_closing,
        },
    }
}

impl TokenSink for Tap {
    type Handle = Handle;

    fn process_token(&self, token: html5::Token, _line: u64) -> TokenSinkResult<Handle> {
        match (self.record(token), &self.builder) {
            (Some(token), Some(builder)) => {
                let stacks = self.stacks.as_ref().filter(|_| matches!(token, html5::TagToken(_)));
                self.complaints.set(builder.complaints());
                let answer = builder.process(token);
                stacks.inspect(|stacks| stacks.borrow_mut().push(builder.open_elements()));
                answer
            }
            (Some(html5::TagToken(tag)), None) if tag.kind == TagKind::StartTag => {
                self.mode_by_name(&tag.name)
            }
            _ => TokenSinkResult::Continue,
        }
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder.as_ref().is_some_and(Builder::is_in_foreign_element)
    }
}
