//! The native half of `nomhtml.HTMLParser`.

mod calls;
mod handlers;
mod place;
mod reading;
mod source;

use std::collections::BTreeMap;
use std::sync::Mutex;

use nomhtml::Options;
use nomhtml::encoding::Detection;
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyString};

use crate::arguments;
use crate::strings::{Repeated, text_of};
use calls::Calls;
use handlers::Handlers;
use place::Place;
use reading::Reading;

/// Reads a document, and calls the handlers of an HTMLParser.
#[pyclass(frozen, module = "nomhtml._native")]
pub struct Tokenizer {
    options: Options,
    /// `None` between documents.
    reading: Mutex<Option<Reading>>,
    place: Place,
}

#[pymethods]
impl Tokenizer {
    #[new]
    fn new(encoding: Option<&str>, limits: Option<BTreeMap<String, u64>>) -> PyResult<Self> {
        let encoding = Detection { label: arguments::encoding(encoding)?, ..Detection::default() };
        let options =
            Options { encoding, limits: arguments::limits(limits)?, ..Options::default() };
        Ok(Self { options, reading: None.into(), place: Place::default() })
    }

    /// Read data and, if it is the last, end the document. After an exception another document starts.
    fn read<'py>(
        &self,
        parser: &Bound<'py, PyAny>,
        defaults: &Bound<'py, PyDict>,
        data: &Bound<'py, PyAny>,
        last: bool,
    ) -> PyResult<()> {
        let py = parser.py();
        let Ok(mut slot) = self.reading.try_lock() else {
            return Err(PyRuntimeError::new_err("the parser is in a call of feed() or close()"));
        };
        let reading = match &mut *slot {
            Some(reading) => reading,
            None => slot.insert(Reading::new(parser, self.options)?),
        };
        let (handlers, strings) = (Handlers::new(parser, defaults)?, Repeated::new(py));
        let calls = &mut Calls { py, handlers, strings, place: &self.place };
        let result = match data.cast::<PyString>() {
            Ok(text) => reading.feed(&text_of(text)?, last, calls),
            Err(_) => match data.extract::<PyBackedBytes>() {
                Ok(bytes) => reading.feed_bytes(&bytes, calls),
                Err(_) => {
                    let name = data.get_type().name()?;
                    return Err(PyTypeError::new_err(format!("feed str or bytes, not {name}")));
                }
            },
        };
        if result.is_err() {
            *slot = None;
            self.place.abandon_document();
        } else if last {
            *slot = None;
            self.place.pass_document();
        }
        result
    }

    /// The line and column of the current token.
    fn position(&self) -> (u64, u64) {
        self.place.position()
    }

    /// The latest start tag as it is written.
    fn start_tag_source(&self) -> Option<String> {
        self.place.start_tag()
    }

    /// How many start tags have been read.
    fn start_tag_count(&self) -> u64 {
        self.place.start_tag_count()
    }
}
