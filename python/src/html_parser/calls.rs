//! Turns events into the calls that `html.parser` makes.

use nomhtml::{Event, Span, StartTag, State};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::handlers::{Handlers, Method};
use super::place::Place;
use crate::strings::Repeated;

pub struct Calls<'a, 'py> {
    pub py: Python<'py>,
    pub handlers: Handlers<'a, 'py>,
    pub strings: Repeated<'py>,
    pub place: &'a Place,
}

impl<'py> Calls<'_, 'py> {
    #[inline]
    pub fn event(&mut self, event: &Event<'_>) -> PyResult<()> {
        let py = self.py;
        self.place.enter(event.span());
        match event {
            Event::StartTag(tag) => self.start_tag(tag),
            Event::EndTag(tag) => self.end_tag(&tag.name),
            Event::Text(text) if text.state == State::Cdata => {
                self.place.enter_section(text.span);
                self.handlers.call(Method::UnknownDecl, || Ok((format!("CDATA[{}", text.data),)))
            }
            Event::Text(text) => self.handlers.call(Method::Data, || {
                let is_indentation =
                    text.data.starts_with('\n') && text.data.ends_with([' ', '\t', '\n']);
                let data = &*text.data;
                Ok((if is_indentation {
                    self.strings.string(data)
                } else {
                    PyString::new(py, data)
                },))
            }),
            Event::CharRef(reference) => {
                let name = reference.source.trim_matches(['&', ';']);
                match name.strip_prefix('#') {
                    Some(number) => self.handlers.call(Method::CharRef, || Ok((number,))),
                    None => self.handlers.call(Method::EntityRef, || Ok((name,))),
                }
            }
            // To the standard `<?xml ...?>` is a comment, but it ends where Python's instruction does.
            Event::Comment(comment) if self.place.starts_with(comment.span, "<?") => {
                self.declaration(Method::Pi, comment.span)
            }
            Event::Comment(comment) => {
                self.handlers.call(Method::Comment, || Ok((&*comment.data,)))
            }
            Event::Doctype(doctype) => self.declaration(Method::Decl, doctype.span),
            Event::Instruction(instruction) => self.declaration(Method::Pi, instruction.span),
            Event::Error(_) => Ok(()),
        }
    }

    #[inline]
    fn start_tag(&mut self, tag: &StartTag<'_>) -> PyResult<()> {
        self.place.enter_start_tag(tag.span);
        let as_one = tag.self_closing && self.handlers.is_overridden(Method::StartEndTag)?;
        let (py, strings) = (self.py, &mut self.strings);
        self.handlers.call(if as_one { Method::StartEndTag } else { Method::StartTag }, || {
            let name = strings.string(&tag.name);
            let attributes = tag.attributes.iter().map(|it| (strings.string(it.name), it.value));
            Ok((name, PyList::new(py, attributes)?))
        })?;
        if tag.self_closing && !as_one { self.end_tag(&tag.name) } else { Ok(()) }
    }

    #[inline]
    fn end_tag(&mut self, name: &str) -> PyResult<()> {
        self.handlers.call(Method::EndTag, || Ok((self.strings.string(name),)))
    }

    /// Passes on what is written between `<!` or `<?` and `>`.
    fn declaration(&mut self, method: Method, span: Span) -> PyResult<()> {
        self.handlers.call(method, || {
            let source = self.place.source();
            let inside = &source.slice(span)[2..];
            Ok((PyString::new(self.py, inside.strip_suffix('>').unwrap_or(inside)),))
        })
    }
}
