//! From text, bytes or a path to documents.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use nomhtml::archive::{self, Parsed, Warning};
use nomhtml::extract::{self, Url};
use nomhtml::{Syntax, dom};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::arguments;
use crate::errors::OrRaise;
use crate::node::{Node, Place};
use crate::page::{Page, parse_options};
use crate::strings::text_of;
use crate::tree::Tree;

/// A page, as the tree that a browser builds of it.
#[pyclass(frozen, extends = Node, module = "nomhtml")]
pub struct Document {
    /// The address that links are resolved against: the one given, or that of an archived page.
    #[pyo3(get)]
    base: Option<String>,
    /// The encoding in which its bytes were read; None if it was given as a str.
    #[pyo3(get)]
    encoding: Option<&'static str>,
    /// Why it may lack something or be misread. Each was also issued as a PageWarning.
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Document {
    fn __repr__(&self) -> String {
        self.base.as_ref().map_or("<Document>".into(), |base| format!("<Document {base}>"))
    }
}

fn document(
    document: dom::Document,
    base: Option<Url>,
    warnings: &[Warning],
) -> PyClassInitializer<Document> {
    let advice = |warning: &Warning| match warning {
        Warning::Guessed(_) | Warning::InvalidBytes(_) => {
            "; if that is wrong, give encoding=".into()
        }
        Warning::UnmarkedUtf16(label) => format!("; give encoding={label:?}"),
        _ => String::new(),
    };
    let warnings = warnings.iter().map(|warning| format!("{warning}{}", advice(warning)));
    let own = Document {
        base: base.as_ref().map(Url::to_string),
        encoding: document.encoding().map(|choice| choice.encoding.name()),
        warnings: warnings
            .chain(extract::losses(&document).iter().map(ToString::to_string))
            .collect(),
    };
    let page = Page::new(Tree::new(document, base));
    PyClassInitializer::from(Node(Place::Root(page))).add_subclass(own)
}

/// How pages are read.
#[pyclass(frozen, module = "nomhtml._native")]
pub struct Reader(archive::Options);

#[pymethods]
impl Reader {
    #[new]
    fn new(
        base: Option<&str>,
        encoding: Option<&str>,
        syntax: Option<&str>,
        limits: Option<BTreeMap<String, u64>>,
    ) -> PyResult<Self> {
        Ok(Self(archive::Options {
            base: arguments::base(base)?,
            encoding: arguments::encoding(encoding)?,
            syntax: arguments::syntax(syntax)?,
            limits: arguments::limits(limits)?,
            ..archive::Options::default()
        }))
    }

    /// Parse markup.
    fn parse<'py>(&self, markup: &Bound<'py, PyString>) -> PyResult<Bound<'py, Document>> {
        let (py, text) = (markup.py(), text_of(markup)?);
        let archive::Options { ref base, syntax, limits, .. } = self.0;
        let parsed = py.detach(|| {
            let syntax = syntax
                .or_else(|| archive::declares_xhtml(&text).then_some(Syntax::Xhtml))
                .unwrap_or_default();
            dom::Document::parse_owned(
                text.into_owned(),
                &dom::Options { syntax, ..parse_options(limits) },
            )
        });
        Bound::new(py, document(parsed.or_raise()?, base.clone(), &[]))
    }

    /// The pages in bytes, or else in the file at path. With bytes, only its extension counts.
    fn open(
        &self,
        py: Python<'_>,
        bytes: Option<PyBackedBytes>,
        path: Option<PathBuf>,
    ) -> PyResult<Pages> {
        let options = self.0.clone();
        let pages = py.detach(|| match bytes {
            Some(bytes) => archive::Pages::new(Cursor::new(bytes), path.as_deref(), options),
            None => archive::Pages::open(path.unwrap_or_default(), options),
        });
        Ok(Pages { pages: pages.or_raise()?.into(), limits: self.0.limits })
    }
}

/// The pages of one file. After an exception, the later ones still come.
#[pyclass(frozen, module = "nomhtml._native")]
pub struct Pages {
    pages: Mutex<archive::Pages>,
    limits: nomhtml::Limits,
}

#[pymethods]
impl Pages {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, Document>>> {
        let parsed = py.detach(|| {
            let page = self.pages.lock().unwrap_or_else(PoisonError::into_inner).next();
            page.map(|page| page?.read()?.parse(&parse_options(self.limits))).transpose()
        });
        let to_python = |Parsed { document: tree, base, warnings, .. }| {
            Bound::new(py, document(tree, base, &warnings))
        };
        parsed.or_raise()?.map(to_python).transpose()
    }
}
