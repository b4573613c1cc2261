//! Keyword arguments as the library's options.

use std::collections::BTreeMap;

use nomhtml::encoding::{Encoding, for_label};
use nomhtml::extract::Url;
use nomhtml::select::Selector;
use nomhtml::{Limit, Limits, Syntax};
use pyo3::exceptions::{PyLookupError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::SelectorError;
use crate::strings::text_of;

type Set = fn(&mut Limits, u64);

/// The key of each limit, which is its field's name, and how to set it.
#[rustfmt::skip]
const LIMITS: [(&str, Option<Limit>, Set); 12] = [
    ("token_bytes", Some(Limit::TokenBytes), |limits, max| limits.token_bytes = size(max)),
    ("attributes", Some(Limit::Attributes), |limits, max| limits.attributes = size(max)),
    ("open_elements", Some(Limit::OpenElements), |limits, max| limits.open_elements = size(max)),
    ("nodes", Some(Limit::Nodes), |limits, max| limits.nodes = max),
    ("nodes_per_byte", None, |limits, max| limits.nodes_per_byte = max),
    ("table_depth", Some(Limit::TableDepth), |limits, max| limits.table_depth = size(max)),
    ("grid_slots", Some(Limit::GridSlots), |limits, max| limits.grid_slots = max),
    ("repeated_bytes", Some(Limit::RepeatedBytes), |limits, max| limits.repeated_bytes = max),
    ("work_per_byte", Some(Limit::Work), |limits, max| limits.work_per_byte = max),
    ("memory_per_byte", Some(Limit::Memory), |limits, max| limits.memory_per_byte = max),
    ("output_per_byte", Some(Limit::Output), |limits, max| limits.output_per_byte = max),
    ("total_bytes", Some(Limit::TotalBytes), |limits, max| limits.total_bytes = Some(max)),
];

fn size(max: u64) -> usize {
    max.try_into().unwrap_or(usize::MAX)
}

pub fn limit_key(limit: Limit) -> Option<&'static str> {
    LIMITS.iter().find(|entry| entry.1 == Some(limit)).map(|entry| entry.0)
}

pub fn limits(changes: Option<BTreeMap<String, u64>>) -> PyResult<Limits> {
    let mut limits = Limits::default();
    for (key, max) in changes.into_iter().flatten() {
        let Some((.., set)) = LIMITS.iter().find(|entry| entry.0 == key) else {
            let keys = LIMITS.map(|entry| entry.0).join(", ");
            return Err(PyValueError::new_err(format!(
                "no limit is named {key:?}; there are {keys}"
            )));
        };
        set(&mut limits, max);
    }
    Ok(limits)
}

pub fn encoding(label: Option<&str>) -> PyResult<Option<&'static Encoding>> {
    let find = |label| for_label(label).or_else(|error| python_codec(label).ok_or(error));
    label.map(find).transpose().map_err(|error| PyLookupError::new_err(error.to_string()))
}

/// The encoding that Python knows by this name, such as `latin-1`, which is no label on the web.
fn python_codec(name: &str) -> Option<&'static Encoding> {
    let name: PyResult<String> = Python::attach(|py| {
        py.import("codecs")?.call_method1("lookup", (name,))?.getattr("name")?.extract()
    });
    let name = name.ok()?.replace('_', "-");
    let label = match name.as_str() {
        "utf-8-sig" => "utf-8",
        "utf-16-le" => "utf-16le",
        "utf-16-be" => "utf-16be",
        "cp874" => "windows-874",
        "cp932" => "shift_jis",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "iso2022-jp" => "iso-2022-jp",
        "mac-roman" => "macintosh",
        name => name,
    };
    for_label(label).ok()
}

pub fn base(address: Option<&str>) -> PyResult<Option<Url>> {
    let invalid = |address, error| PyValueError::new_err(format!("base={address:?}: {error}"));
    address.map(|address| Url::parse(address).map_err(|error| invalid(address, error))).transpose()
}

pub fn syntax(name: Option<&str>) -> PyResult<Option<Syntax>> {
    match name {
        None => Ok(None),
        Some("html") => Ok(Some(Syntax::Html)),
        Some("xhtml") => Ok(Some(Syntax::Xhtml)),
        Some(name) => Err(PyValueError::new_err(format!("syntax={name:?}: not html or xhtml"))),
    }
}

pub fn selector(source: &Bound<'_, PyString>) -> PyResult<Selector> {
    let source = text_of(source)?;
    Selector::parse(&source).map_err(|error| SelectorError::new_err(format!("{source:?}: {error}")))
}
