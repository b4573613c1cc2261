//! Collects what the library writes, within a budget.

use std::io::{self, Write};

use nomhtml::Budget;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::OrRaise;

/// The UTF-8 that `write` writes, and what it returns.
pub fn written<T>(
    budget: &Budget,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> PyResult<(Vec<u8>, T)> {
    let mut bytes = Vec::new();
    let result = write(&mut budget.charging(&mut bytes)).or_raise()?;
    Ok((bytes, result))
}

/// Python's objects for the JSON that the command would print.
pub fn from_json<'py>(py: Python<'py>, json: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    py.import(intern!(py, "json"))?
        .call_method1(intern!(py, "loads"), (PyString::from_bytes(py, json)?,))
}
