//! Finds and calls the handlers that a subclass overrides.

use pyo3::call::PyCallArgs;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

#[derive(Clone, Copy)]
pub enum Method {
    StartTag,
    StartEndTag,
    EndTag,
    Data,
    EntityRef,
    CharRef,
    Comment,
    Decl,
    Pi,
    UnknownDecl,
}

impl Method {
    const COUNT: usize = Self::UnknownDecl as usize + 1;

    fn name(self, py: Python<'_>) -> &Bound<'_, PyString> {
        match self {
            Self::StartTag => intern!(py, "handle_starttag"),
            Self::StartEndTag => intern!(py, "handle_startendtag"),
            Self::EndTag => intern!(py, "handle_endtag"),
            Self::Data => intern!(py, "handle_data"),
            Self::EntityRef => intern!(py, "handle_entityref"),
            Self::CharRef => intern!(py, "handle_charref"),
            Self::Comment => intern!(py, "handle_comment"),
            Self::Decl => intern!(py, "handle_decl"),
            Self::Pi => intern!(py, "handle_pi"),
            Self::UnknownDecl => intern!(py, "unknown_decl"),
        }
    }
}

#[derive(Default)]
enum Found<'py> {
    #[default]
    NotYet,
    Default,
    InClass(Bound<'py, PyAny>),
    /// A handler may assign another to the instance, so this one is looked up for each call.
    InInstance,
}

/// The handlers of one parser, during one call of `feed` or `close`.
pub struct Handlers<'a, 'py> {
    parser: &'a Bound<'py, PyAny>,
    defaults: &'a Bound<'py, PyDict>,
    fields: Bound<'py, PyDict>,
    /// How many fields there were when `found` was filled. Assigning a handler adds one.
    field_count: usize,
    found: [Found<'py>; Method::COUNT],
}

impl<'a, 'py> Handlers<'a, 'py> {
    pub fn new(parser: &'a Bound<'py, PyAny>, defaults: &'a Bound<'py, PyDict>) -> PyResult<Self> {
        let fields: Bound<PyDict> =
            parser.getattr(intern!(parser.py(), "__dict__"))?.cast_into()?;
        Ok(Self { parser, defaults, field_count: fields.len(), fields, found: Default::default() })
    }

    #[inline]
    pub fn is_overridden(&mut self, method: Method) -> PyResult<bool> {
        if let Found::NotYet = self.found[method as usize] {
            self.found[method as usize] = self.find(method)?;
        }
        Ok(!matches!(self.found[method as usize], Found::Default))
    }

    /// Calls `method` if it is overridden. Only then are its arguments made.
    #[inline]
    pub fn call<A: PyCallArgs<'py>>(
        &mut self,
        method: Method,
        arguments: impl FnOnce() -> PyResult<A>,
    ) -> PyResult<()> {
        if !self.is_overridden(method)? {
            return Ok(());
        }
        match &self.found[method as usize] {
            Found::InClass(handler) => handler.call1(arguments()?)?,
            _ => self.parser.call_method1(method.name(self.parser.py()), arguments()?)?,
        };
        if self.fields.len() != self.field_count {
            (self.field_count, self.found) = (self.fields.len(), Default::default());
        }
        Ok(())
    }

    #[cold]
    fn find(&self, method: Method) -> PyResult<Found<'py>> {
        let name = method.name(self.parser.py());
        if self.fields.contains(name)? {
            return Ok(Found::InInstance);
        }
        let function = self.parser.get_type().getattr(name)?;
        if self.defaults.get_item(name)?.is_some_and(|default| default.is(&function)) {
            return Ok(Found::Default);
        }
        self.parser.getattr(name).map(Found::InClass)
    }
}
