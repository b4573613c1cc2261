//! One element of a document.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use nomhtml::dom;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

use crate::arguments;
use crate::errors::OrRaise;
use crate::node::{Handle, Node, Place};
use crate::strings::text_of;

/// An element. It keeps its document alive.
#[pyclass(frozen, extends = Node, module = "nomhtml")]
pub struct Element(Handle);

impl<'py> IntoPyObject<'py> for Handle {
    type Target = Element;
    type Output = Bound<'py, Element>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let node = PyClassInitializer::from(Node(Place::Inside(self.clone())));
        Bound::new(py, node.add_subclass(Element(self)))
    }
}

impl Element {
    fn element(&self) -> dom::Element<'_> {
        self.0.node().as_element().expect("only elements become Elements")
    }

    fn attribute(&self, name: &Bound<'_, PyString>) -> PyResult<Option<&str>> {
        let (name, mut attributes) = (text_of(name)?, self.element().attributes());
        Ok(attributes.find(|it| it.name.eq_ignore_ascii_case(&name)).map(|it| it.value))
    }
}

#[pymethods]
impl Element {
    /// The name, in lower case but for SVG's own spellings.
    #[getter]
    fn name(&self) -> &str {
        self.element().name()
    }

    /// The attributes, in order. One that is written without a value has "".
    #[getter]
    fn attrs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.element().attributes().map(|it| (it.name, it.value)).into_py_dict(py)
    }

    /// Return the value of an attribute, or default if the element has none of that name.
    #[pyo3(signature = (name, default = None))]
    fn get<'py>(
        &self,
        name: &Bound<'py, PyString>,
        default: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(self
            .attribute(name)?
            .map(|value| PyString::new(name.py(), value).into_any())
            .or(default))
    }

    fn __getitem__(&self, name: &Bound<'_, PyString>) -> PyResult<&str> {
        self.attribute(name)?.ok_or_else(|| PyKeyError::new_err(name.clone().unbind()))
    }

    fn __contains__(&self, name: &Bound<'_, PyString>) -> PyResult<bool> {
        Ok(self.attribute(name)?.is_some())
    }

    /// The element around this, or None.
    #[getter]
    fn parent(&self) -> Option<Handle> {
        self.element().parent_element().map(|it| self.0.to(it))
    }

    /// The next element that has the same parent, or None.
    #[getter]
    fn next_sibling(&self) -> Option<Handle> {
        self.element().next_element().map(|it| self.0.to(it))
    }

    /// The previous element that has the same parent, or None.
    #[getter]
    fn previous_sibling(&self) -> Option<Handle> {
        self.element().previous_element().map(|it| self.0.to(it))
    }

    /// Return this element or the nearest around it that matches a CSS selector, or None.
    fn closest(&self, selector: &Bound<'_, PyString>) -> PyResult<Option<Handle>> {
        Ok(arguments::selector(selector)?.closest(self.element()).map(|it| self.0.to(it)))
    }

    /// All the text inside, as it is written, that of scripts and hidden elements included.
    #[getter]
    fn text_content(&self) -> String {
        self.element().text()
    }

    /// The line of the source on which it starts, from 1.
    #[getter]
    fn line(&self) -> PyResult<Option<u64>> {
        self.0.tree.line(self.0.id).or_raise()
    }

    fn __eq__(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.tree, &other.0.tree) && self.0.id == other.0.id
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.id.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        format!("<Element {}>", self.name().escape_debug())
    }
}
