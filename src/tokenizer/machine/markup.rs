//! Reads and delivers the tokens that are neither text nor tags, and the end of file.

use super::text::Reading;
use super::{Halt, Machine, Output};
use crate::grammar::charref::reference;
use crate::grammar::markup::{Markup, markup};
use crate::grammar::text::Stop;
use crate::grammar::{ErrorCode, Run, apply};
use crate::tokenizer::decode::Place;
use crate::tokenizer::errors::Diagnosis;
use crate::tokenizer::token::Kind;
use crate::tokenizer::{Event, Feedback, State, Text};

impl Machine {
    /// Deals with what `stop` announces at `start`.
    #[inline(never)]
    pub(super) fn rare_token<D: Diagnosis>(
        &mut self,
        stop: Stop,
        text: &str,
        feedback: &mut impl Feedback,
        output: &mut impl Output,
    ) -> Result<(), Halt> {
        let (end, kind) = match stop {
            Stop::Markup => self.read_markup::<D>(text, feedback.allows_cdata())?,
            Stop::Reference => self.read_reference::<D>(text)?,
            Stop::CdataEnd => {
                self.reading = Reading::new(State::Data, &self.config);
                (self.start + "]]>".len(), Kind::Dropped)
            }
            _ if self.ended => return Err(Halt::Finished),
            _ => {
                self.end_file::<D>();
                feedback.end_of_file(self.base + self.start as u64)?;
                (self.start, Kind::Dropped)
            }
        };
        self.scanned = end;
        let token = self.finish::<D>(end, kind);
        let event = self.event(text, token);
        match &*event {
            Some(Event::Comment(comment)) => feedback.comment(comment)?,
            Some(Event::Doctype(doctype)) => feedback.doctype(doctype)?,
            Some(Event::Instruction(instruction)) => feedback.instruction(instruction)?,
            Some(Event::CharRef(reference)) => {
                let (data, state, span) =
                    (reference.data.clone(), self.reading.state(), reference.span);
                feedback.text(&Text { data, state, span, position: None }, false)?;
            }
            _ => {}
        }
        output.take(token, event.as_ref())
    }

    /// Moves past source that gives no event.
    #[cold]
    pub(super) fn drop_token<D: Diagnosis>(
        &mut self,
        end: usize,
        output: &mut impl Output,
    ) -> Result<(), Halt> {
        output.take(self.finish::<D>(end, Kind::Dropped), None)
    }

    #[inline(never)]
    fn read_markup<D: Diagnosis>(
        &mut self,
        text: &str,
        allows_cdata: bool,
    ) -> Result<(usize, Kind), Halt> {
        let input = self.input::<D>(text, self.start);
        let Some((end, markup)) = apply(input, self::markup(allows_cdata)) else {
            return Err(self.stall(text, Stop::Markup, allows_cdata));
        };
        self.check_length(end)?;
        if D::ON {
            let is_instruction = matches!(markup, Markup::Instruction { .. } | Markup::Unfinished);
            self.errors.check_characters(
                &self.scanner,
                text,
                Run { start: self.start, end },
                is_instruction,
            );
        }
        let (mut decoder, _) = self.decoder::<D>(text);
        let kind = match markup {
            Markup::Comment(data) => Kind::Comment { data: decoder.value(data, Place::Raw) },
            Markup::Doctype(doctype) => Kind::Doctype {
                name: doctype.name.map(|run| decoder.name(run)),
                public_id: doctype.public_id.map(|id| decoder.value(id, Place::Raw)),
                system_id: doctype.system_id.map(|id| decoder.value(id, Place::Raw)),
                force_quirks: doctype.force_quirks,
            },
            Markup::Instruction { target, data } => Kind::Instruction {
                target: decoder.value(target, Place::Raw),
                data: decoder.value(data, Place::Raw),
            },
            Markup::CdataStart => {
                self.reading = Reading::Cdata;
                Kind::Dropped
            }
            Markup::Unfinished => Kind::Dropped,
        };
        Ok((end, kind))
    }

    #[inline(never)]
    fn read_reference<D: Diagnosis>(&mut self, text: &str) -> Result<(usize, Kind), Halt> {
        let input = self.input::<D>(text, self.start);
        let Some((end, reference)) = apply(input, reference()) else {
            return Err(self.stall(text, Stop::Reference, false));
        };
        let (decoder, _) = self.decoder::<D>(text);
        decoder.resolve(reference, end).append_to(decoder.output);
        Ok((end, Kind::CharRef))
    }

    fn end_file<D: Diagnosis>(&mut self) {
        self.ended = true;
        let code = match self.reading {
            Reading::EscapedScript | Reading::DoubleEscapedScript => {
                ErrorCode::EofInScriptHtmlCommentLikeText
            }
            Reading::Cdata => ErrorCode::EofInCdata,
            _ => return,
        };
        if D::ON {
            self.errors.report(code, self.start);
        }
    }
}
