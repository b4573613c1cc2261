//! Makes an event of a token, and shows it to the feedback.

use std::mem::ManuallyDrop;

use super::Machine;
use super::keep::element_name;
use crate::grammar::Run;
use crate::scan::substring;
use crate::tokenizer::attributes::{Attributes, Storage};
use crate::tokenizer::event::*;
use crate::tokenizer::feedback::Feedback;
use crate::tokenizer::output::Output;
use crate::tokenizer::position::{Position, Span};
use crate::tokenizer::state::State;
use crate::tokenizer::token::{Found, Kind, Piece, Rare, Token};

/// Lends the feedback an event of its own, of which only what it reads is really made. Yields its
/// answer, or returns if it refuses.
macro_rules! show {
    ($machine:ident, $output:ident, $feedback:ident.$method:ident($event:expr $(, $more:expr)?)) => {
        match $feedback.$method(&ManuallyDrop::new($event) $(, $more)?) {
            Ok(answer) => answer,
            Err(error) => {
                ($machine.failure, $machine.is_quick) = (Some(error), false);
                return $output.none(Some(error));
            }
        }
    };
}

/// Changes those of a doctype's parts that it has. `array::map` would not be inlined.
#[inline(always)]
fn each<T, U>([a, b, c]: [Option<T>; 3], change: impl Fn(T) -> U + Copy) -> [Option<U>; 3] {
    [a.map(change), b.map(change), c.map(change)]
}

impl Machine {
    /// Delivers a token from [`next_quickly`](Self::next_quickly), where that is called.
    #[inline(always)]
    pub fn deliver<'a, 's, F: Feedback, O: Output<'a, 's, F>>(
        &'s mut self,
        text: &'a str,
        Token { kind, run, data }: Token,
        position: Option<Position>,
        feedback: &'s mut F,
        output: O,
    ) -> O::Result {
        let store = &self.store;
        match kind {
            Kind::StartTag { self_closing } => {
                let (name, span) = (data.read(text, store), self.span(run));
                let source = substring(text, run.start, run.end);
                let attributes = Attributes::new(source, span.start, Storage::Lent(store));
                let tag =
                    StartTag { name: name.lent(), attributes, self_closing, span, position: None };
                let state = show!(self, output, feedback.start_tag(tag, data.key(text, name)));
                if state != State::Data {
                    std::hint::cold_path();
                    (self.content, self.is_quick) = (state.into(), false);
                    self.element = element_name(&name.lent());
                }
                let (name, attributes) =
                    (O::string(name), Attributes::new(source, span.start, O::storage(store)));
                output.event(
                    Event::StartTag(StartTag { name, attributes, self_closing, span, position }),
                    feedback,
                )
            }
            Kind::EndTag => {
                let (name, span) = (data.read(text, store), self.span(run));
                let tag = EndTag { name: name.lent(), span, position: None };
                show!(self, output, feedback.end_tag(tag, data.key(text, name)));
                output.event(
                    Event::EndTag(EndTag { name: O::string(name), span, position }),
                    feedback,
                )
            }
            Kind::Text { state, has_nul } => {
                let (data, span) = (data.read(text, store), self.span(run));
                let text = Text { data: data.lent(), state, span, position: None };
                show!(self, output, feedback.text(text, has_nul));
                output.event(
                    Event::Text(Text { data: O::string(data), state, span, position }),
                    feedback,
                )
            }
            Kind::Rare => unreachable!("it is not common"),
        }
    }

    /// Delivers a token from [`next`](Self::next).
    #[inline(never)]
    pub fn deliver_any<'a, 's, F: Feedback, O: Output<'a, 's, F>>(
        &'s mut self,
        text: &'a str,
        token: Token,
        feedback: &'s mut F,
        output: O,
    ) -> O::Result {
        match token.kind {
            Kind::Rare => self.deliver_rare(text, token, feedback, output),
            _ => self.deliver(text, token, self.position, feedback, output),
        }
    }

    #[inline(never)]
    fn deliver_rare<'a, 's, F: Feedback, O: Output<'a, 's, F>>(
        &'s mut self,
        text: &'a str,
        Token { run, data, .. }: Token,
        feedback: &'s mut F,
        output: O,
    ) -> O::Result {
        let (store, span, position) = (&self.store, self.span(run), self.position);
        let (read, source) = (|piece: Piece| piece.read(text, store), || text[run.range()].into());
        let data = read(data);
        let event = match self.rare {
            Rare::Comment => {
                let comment = Comment { data: data.lent(), span, position: None };
                show!(self, output, feedback.comment(comment));
                Event::Comment(Comment { data: O::string(data), span, position })
            }
            Rare::CharRef { state } => {
                let text = Text { data: data.lent(), state, span, position: None };
                show!(self, output, feedback.text(text, false));
                Event::CharRef(CharRef { source: source(), data: O::string(data), span, position })
            }
            Rare::Doctype { parts, force_quirks } => {
                let parts = each(parts, read);
                let [name, public_id, system_id] = each(parts, Found::lent);
                let doctype = Doctype {
                    name,
                    public_id,
                    system_id,
                    force_quirks,
                    source: source(),
                    span,
                    position: None,
                };
                show!(self, output, feedback.doctype(doctype));
                let [name, public_id, system_id] = each(parts, O::string);
                Event::Doctype(Doctype {
                    name,
                    public_id,
                    system_id,
                    force_quirks,
                    source: source(),
                    span,
                    position,
                })
            }
            Rare::Instruction { target } => {
                let target = read(target);
                let instruction =
                    Instruction { target: target.lent(), data: data.lent(), span, position: None };
                show!(self, output, feedback.instruction(instruction));
                Event::Instruction(Instruction {
                    target: O::string(target),
                    data: O::string(data),
                    span,
                    position,
                })
            }
            Rare::Error(error) => Event::Error(error),
            Rare::EndOfFile => {
                self.failure = feedback.end_of_file(span.start).err();
                return output.none(self.failure);
            }
        };
        output.event(event, feedback)
    }

    #[inline(always)]
    fn span(&self, run: Run) -> Span {
        Span::new(self.base + run.start as u64, self.base + run.end as u64)
    }
}
