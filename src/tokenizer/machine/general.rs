//! Reads any token, with whatever the options add to it.

use std::cell::RefCell;

use super::keep::keeper;
use super::resume::SHORT_TOKEN;
use super::{Halt, Machine, Miss};
use crate::grammar::combinator::give;
use crate::grammar::markup::Markup;
use crate::grammar::tag::{Ending, Tag, attribute};
use crate::grammar::text::Content;
use crate::grammar::{self, Context, Cursor, Run, apply, end_of_file, non_text};
use crate::tokenizer::decode::Place;
use crate::tokenizer::duplicates::NameFilter;
use crate::tokenizer::errors::{Diagnosis, Silent, Strict};
use crate::tokenizer::event::ParseError;
use crate::tokenizer::limits::Limit;
use crate::tokenizer::position::Position;
use crate::tokenizer::token::{Kind, Piece, Rare, Token};

impl Machine {
    /// Moves past the next token of `text`, which [`next_quickly`](Self::next_quickly) missed.
    #[inline(never)]
    pub fn next(&mut self, text: &str, allows_cdata: bool) -> Result<Token, Halt> {
        if self.failure.is_some() {
            return Err(Halt::Failed);
        }
        if self.config.errors {
            return self.next_with_errors(text, allows_cdata);
        }
        if self.has_ended {
            return Err(Halt::Finished);
        }
        if self.should_try_common() {
            self.next_maybe_common(text, allows_cdata)
        } else {
            self.next_uncommon(text, allows_cdata)
        }
    }

    #[inline(never)]
    fn next_maybe_common(&mut self, text: &str, allows_cdata: bool) -> Result<Token, Halt> {
        match self.common::<Silent>(text) {
            Some(token) => self.admit(text, token),
            None => self.next_uncommon(text, allows_cdata),
        }
    }

    #[inline(never)]
    fn next_uncommon(&mut self, text: &str, allows_cdata: bool) -> Result<Token, Halt> {
        self.wait_if_short(text)?;
        self.is_quick = false;
        loop {
            if let Some(token) = self.any_token::<Silent>(text, allows_cdata)? {
                return self.admit(text, token);
            }
        }
    }

    #[inline(always)]
    fn should_try_common(&self) -> bool {
        self.miss == Miss::Untried && self.may_be_common()
    }

    /// A short common token that is unfinished just waits for the next text.
    #[inline(always)]
    fn wait_if_short(&mut self, text: &str) -> Result<(), Halt> {
        let is_short = || text.len() - self.start <= SHORT_TOKEN.min(self.safe_length);
        if self.miss == Miss::Incomplete && !self.is_last && !self.is_flushing && is_short() {
            self.miss = Miss::Untried;
            return Err(Halt::Starved);
        }
        Ok(())
    }

    /// Locates and counts a token, as far as that is asked for.
    #[inline(always)]
    fn admit(&mut self, text: &str, token: Token) -> Result<Token, Halt> {
        let offset = self.base + token.run.start as u64;
        if self.config.positions {
            self.position = Some(self.locate(text, offset));
        }
        self.is_quick = self.may_be_common() && !self.is_watched();
        self.count_event(offset).map(|()| token)
    }

    /// Each token's errors come before it.
    #[inline(never)]
    fn next_with_errors(&mut self, text: &str, allows_cdata: bool) -> Result<Token, Halt> {
        loop {
            if let Some((offset, code)) = self.errors.next_due() {
                let position = self.locate(text, offset);
                self.count_error(offset)?;
                self.rare = Rare::Error(ParseError {
                    code,
                    offset,
                    position,
                    positions_are_on: self.config.positions,
                });
                return Ok(Token { kind: Kind::Rare, run: Run::default(), data: Piece::default() });
            }
            if let Some((token, rare)) = self.held.take() {
                self.rare = rare;
                return self.count_event(self.base + token.run.start as u64).map(|()| token);
            }
            let offset = self.base + self.start as u64;
            let mut token = None;
            if self.should_try_common() {
                token = self.common::<Strict>(text);
                if token.is_none() {
                    self.errors.forget_uncollected();
                }
            }
            if token.is_none() {
                token = self.uncommon_with_errors(text, allows_cdata)?;
            }
            self.errors.collect(self.base);
            self.errors.release(self.base + self.start as u64 + u64::from(self.has_ended));
            if self.config.positions {
                self.position = Some(self.locate(text, offset));
            }
            match token {
                Some(token) if self.errors.is_empty() => {
                    return self.count_event(offset).map(|()| token);
                }
                _ => self.held = token.map(|token| (token, self.rare)),
            }
        }
    }

    #[inline(always)]
    fn count_event(&mut self, offset: u64) -> Result<(), Halt> {
        // The end of file is a token, but no event.
        if self.has_ended { Ok(()) } else { self.count_error(offset) }
    }

    #[inline(always)]
    fn count_error(&mut self, offset: u64) -> Result<(), Halt> {
        if let (true, Some(max)) = (self.caps_events, self.config.limits.events) {
            if self.events == max {
                return Err(self.refuse(Limit::Events, max, offset));
            }
            self.events += 1;
        }
        Ok(())
    }

    /// The position of `offset` in the document, which must not be before the last one asked for.
    #[inline(always)]
    pub(super) fn locate(&mut self, text: &str, offset: u64) -> Position {
        self.locator.advance_to(offset, text, self.base)
    }

    #[inline(never)]
    fn uncommon_with_errors(
        &mut self,
        text: &str,
        allows_cdata: bool,
    ) -> Result<Option<Token>, Halt> {
        self.wait_if_short(text)?;
        if self.has_ended {
            Err(Halt::Finished)
        } else {
            self.any_token::<Strict>(text, allows_cdata)
        }
    }

    /// Moves past the next token. Yields `None` for source that gives no event.
    #[inline(always)]
    fn any_token<D: Diagnosis>(
        &mut self,
        text: &str,
        allows_cdata: bool,
    ) -> Result<Option<Token>, Halt> {
        let start = self.start;
        let is_spent = self.is_last && start == text.len();
        if std::mem::take(&mut self.miss) != Miss::NoText && !is_spent {
            let end = start + self.text_length::<D>(text)?;
            if end > start {
                return Ok(self.text::<D>(text, Run { start, end }));
            }
        }
        if let Some((end, ())) = apply(self.input::<D>(text, start), end_of_file(self.content)) {
            (self.has_ended, self.rare) = (true, Rare::EndOfFile);
            return Ok(Some(Token {
                kind: Kind::Rare,
                run: Run { start, end },
                data: Piece::default(),
            }));
        }

        let mut filter = NameFilter::default();
        let Some((end, found)) = self.non_text::<D>(text, allows_cdata, &mut filter) else {
            return Err(self.stall(text, allows_cdata));
        };
        let run = Run { start, end };
        let token = match found {
            grammar::Token::StartTag(tag) => {
                self.check_tag::<D>(text, run, &tag)?;
                Some(self.start_tag::<D>(text, run, &tag, filter)).filter(|_| is_finished(&tag))
            }
            grammar::Token::EndTag(tag) => {
                self.check_tag::<D>(text, run, &tag)?;
                self.content = Content::Data;
                Some(self.end_tag::<D>(text, run, &tag, filter)).filter(|_| is_finished(&tag))
            }
            grammar::Token::Markup(markup) => {
                self.check_length(end)?;
                self.markup::<D>(text, run, markup)
            }
            grammar::Token::Reference(characters) => {
                self.rare = Rare::CharRef { state: self.content.into() };
                Some(Token {
                    kind: Kind::Rare,
                    run,
                    data: self.decoder::<D>(text).just(characters),
                })
            }
            grammar::Token::CdataEnd | grammar::Token::Text(_) => {
                self.content = Content::Data;
                None
            }
        };
        self.start = end;
        Ok(token)
    }

    /// Reads the token at `start`, with any attributes into the store.
    #[inline(always)]
    fn non_text<D: Diagnosis>(
        &mut self,
        text: &str,
        allows_cdata: bool,
        filter: &mut NameFilter,
    ) -> Option<(usize, grammar::Token<()>)> {
        let Self { start, is_last, content, ref element, ref scanner, ref config, .. } = *self;
        let splits_references = !config.convert_charrefs;
        let context = Context { content, element, splits_references, allows_cdata };
        let input =
            D::input(Cursor { text: text.as_bytes(), at: start, is_last, scanner }, &self.errors);
        self.store.slots.clear();
        let keep = RefCell::new(keeper(text, start, &mut self.store.slots, filter, &config.limits));
        let keep = &keep;
        apply(input, non_text(context, move || give(attribute(), move |it| keep.borrow_mut()(it))))
    }

    fn markup<D: Diagnosis>(&mut self, text: &str, run: Run, markup: Markup) -> Option<Token> {
        if D::ON {
            let allows_nul = matches!(markup, Markup::Instruction(_));
            self.errors.check_characters(&self.scanner, text, run, allows_nul);
        }
        let mut decoder = self.decoder::<D>(text);
        let mut raw = |run| decoder.value(run, Place::Raw);
        let (rare, data) = match markup {
            Markup::Comment(data) => (Rare::Comment, raw(data)),
            Markup::Doctype(doctype) => {
                let ids = (doctype.public_id.map(&mut raw), doctype.system_id.map(&mut raw));
                let parts = [doctype.name.map(|run| decoder.name(run)), ids.0, ids.1];
                (Rare::Doctype { parts, force_quirks: doctype.force_quirks }, Piece::default())
            }
            Markup::Instruction(it) => {
                (Rare::Instruction { target: raw(it?.target) }, raw(it?.data))
            }
            Markup::CdataStart => {
                self.content = Content::Cdata;
                return None;
            }
        };
        self.rare = rare;
        Some(Token { kind: Kind::Rare, run, data })
    }
}

fn is_finished(tag: &Tag<()>) -> bool {
    tag.ending != Ending::Unfinished
}
