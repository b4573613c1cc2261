//! The library's errors and warnings as Python's.

use std::ffi::CString;
use std::fmt::Display;
use std::io;

use nomhtml::archive;
use pyo3::create_exception;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;

use crate::arguments::limit_key;

create_exception!(nomhtml, Error, PyValueError, "The base of this package's exceptions.");
create_exception!(nomhtml, LimitError, Error, "A document would cost more than a limit allows.");
create_exception!(nomhtml, SelectorError, Error, "A CSS selector is not valid.");
create_exception!(nomhtml, FormatError, Error, "A file is damaged, or is not HTML and holds none.");
create_exception!(
    nomhtml,
    PageWarning,
    PyUserWarning,
    "A page was read, but the result may lack something or be misread."
);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, nomhtml::LimitError> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            LimitError::new_err(match limit_key(error.limit) {
                Some(key) => format!("{error}; limits={{{key:?}: ...}} changes the limit"),
                None => error.to_string(),
            })
        })
    }
}

impl<T> OrRaise<T> for Result<T, archive::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.or_else(|error| match error {
            archive::Error::Io(error) => Err(error.into()),
            archive::Error::Limit(error) => Err(error).or_raise(),
            archive::Error::Expansion { .. } => Err(LimitError::new_err(error.to_string())),
            _ => Err(FormatError::new_err(error.to_string())),
        })
    }
}

/// A writer passes a limit's error on inside its own.
impl<T> OrRaise<T> for io::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.or_else(|error| Err(error.downcast::<nomhtml::LimitError>()?).or_raise())
    }
}

/// Issues a warning for the line of Python that is `level` frames up.
pub fn warn(py: Python<'_>, message: impl Display, level: i32) -> PyResult<()> {
    let message = CString::new(message.to_string().replace('\0', "\u{FFFD}"))?;
    PyErr::warn(py, &py.get_type::<PageWarning>(), &message, level)
}
