//! A method for each kind of event, as in Python's `html.parser`.

use std::borrow::Cow;

use super::context::Context;
use crate::tokenizer::{
    CharRef, Comment, Doctype, EndTag, Event, Instruction, ParseError, StartTag, State, Text,
};

/// Whether to read on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Read on.
    Continue,
    /// Skip the rest of the document. This is not an error.
    Stop,
}

/// Receives a document's events from a [`HandlerParser`](super::HandlerParser). Write the methods
/// that you need; the others ignore their events.
///
/// Every event has a `span`, and with [`Options::positions`](super::Options::positions) a line and
/// column. A start tag also has its [`source`](StartTag::source).
///
/// ```
/// use std::num::ParseIntError;
/// use nomhtml::{Flow, Handler, HandlerParser, StartTag};
///
/// /// Finds the width of the first image that has one.
/// struct FirstWidth(Option<u32>);
///
/// impl Handler for FirstWidth {
///     type Error = ParseIntError;
///
///     fn start_tag(&mut self, tag: &StartTag) -> Result<Flow, Self::Error> {
///         if let ("img", Some(width)) = (&*tag.name, tag.attributes.get("width")) {
///             self.0 = Some(width.parse()?);
///             return Ok(Flow::Stop);
///         }
///         Ok(Flow::Continue)
///     }
/// }
///
/// let found = HandlerParser::new(FirstWidth(None)).parse("<img width=40 /><img width=?>")?;
/// assert_eq!(found.0, Some(40));
/// assert!(HandlerParser::new(FirstWidth(None)).parse("<img width=?>").is_err());
/// # Ok::<(), nomhtml::HandlerError<ParseIntError>>(())
/// ```
#[allow(unused_variables)]
pub trait Handler {
    /// What the methods may fail with: [`Infallible`](std::convert::Infallible) if nothing.
    type Error;

    /// Any event with its [`Context`], just before the method for its kind is called.
    #[inline]
    fn in_context(&mut self, event: &Event<'_>, context: Context<'_>) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }

    /// `<a href=/x>`.
    #[inline]
    fn start_tag(&mut self, tag: &StartTag<'_>) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }

    /// `</a>`.
    #[inline]
    fn end_tag(&mut self, tag: &EndTag<'_>) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }

    /// `<br/>`. As in Python, it calls [`start_tag`](Self::start_tag) and then
    /// [`end_tag`](Self::end_tag), with the same span, unless you write it.
    #[inline]
    fn self_closing_tag(&mut self, tag: &StartTag<'_>) -> Result<Flow, Self::Error> {
        if self.start_tag(tag)? == Flow::Stop {
            return Ok(Flow::Stop);
        }
        self.end_tag(&EndTag {
            name: Cow::Borrowed(&tag.name),
            span: tag.span,
            position: tag.position,
        })
    }

    /// All the text between two pieces of markup, that of scripts and style sheets included.
    #[inline]
    fn data(&mut self, text: &Text<'_>) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }

    /// The inside of `<![CDATA[...]]>` in SVG or MathML. It is text like any other there, so it goes
    /// to [`data`](Self::data) unless you write this.
    #[inline]
    fn cdata(&mut self, text: &Text<'_>) -> Result<Flow, Self::Error> {
        self.data(text)
    }

    /// `<!-- c -->`.
    #[inline]
    fn comment(&mut self, comment: &Comment<'_>) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }

    /// `<!DOCTYPE html>`.
    #[inline]
    fn declaration(&mut self, doctype: &Doctype<'_>) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }

    /// `<?target data?>`.
    #[inline]
    fn processing_instruction(&mut self, pi: &Instruction<'_>) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }

    /// `&amp;` in text, if [`convert_charrefs`](super::Options::convert_charrefs) is off. `name` is
    /// `amp`.
    #[inline]
    fn named_reference(
        &mut self,
        name: &str,
        reference: &CharRef<'_>,
    ) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }

    /// `&#38;` or `&#x26;` in text, if [`convert_charrefs`](super::Options::convert_charrefs) is
    /// off. `number` is `38` or `x26`.
    #[inline]
    fn numeric_reference(
        &mut self,
        number: &str,
        reference: &CharRef<'_>,
    ) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }

    /// A fault that the parser repaired, if [`errors`](super::Options::errors) is on.
    #[inline]
    fn parse_error(&mut self, error: &ParseError) -> Result<Flow, Self::Error> {
        Ok(Flow::Continue)
    }
}

/// Calls the method for `event`.
#[inline(always)]
pub(super) fn dispatch<H: Handler>(
    handler: &mut H,
    event: &Event<'_>,
    context: Context<'_>,
) -> Result<Flow, H::Error> {
    if handler.in_context(event, context)? == Flow::Stop {
        return Ok(Flow::Stop);
    }
    match event {
        Event::StartTag(tag) if tag.self_closing => handler.self_closing_tag(tag),
        Event::StartTag(tag) => handler.start_tag(tag),
        Event::EndTag(tag) => handler.end_tag(tag),
        Event::Text(text) if text.state == State::Cdata => handler.cdata(text),
        Event::Text(text) => handler.data(text),
        Event::CharRef(reference) => {
            let name = reference.source.trim_matches(['&', ';']);
            match name.strip_prefix('#') {
                Some(number) => handler.numeric_reference(number, reference),
                None => handler.named_reference(name, reference),
            }
        }
        Event::Comment(comment) => handler.comment(comment),
        Event::Doctype(doctype) => handler.declaration(doctype),
        Event::Instruction(instruction) => handler.processing_instruction(instruction),
        Event::Error(error) => handler.parse_error(error),
    }
}
