//! What a document and an element can both do.

use std::io::Write;
use std::sync::Arc;

use nomhtml::dom::{self, NodeId};
use nomhtml::extract::{self, LinkFilter, LinkOptions, Loss, Schemes};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments;
use crate::errors::{OrRaise, warn};
use crate::output::{from_json, written};
use crate::page::Page;
use crate::table::{self, Table};
use crate::tree::{Look, Tree};

/// A node in a tree, which it keeps alive.
#[derive(Clone)]
pub struct Handle {
    pub tree: Arc<Tree>,
    pub id: NodeId,
}

impl Handle {
    pub fn root(tree: &Arc<Tree>) -> Self {
        Self { tree: tree.clone(), id: tree.document().root().id() }
    }

    pub fn node(&self) -> dom::Node<'_> {
        self.tree.document().node(self.id)
    }

    pub fn to<'d>(&self, node: impl Into<dom::Node<'d>>) -> Self {
        Self { tree: self.tree.clone(), id: node.into().id() }
    }

    /// Runs `job` without the GIL, unless there is so little to do that giving it up costs more.
    fn detached<T: Send>(&self, py: Python<'_>, job: impl FnOnce() -> T + Send) -> T {
        const FEW_NODES: usize = 64;
        if self.node().descendants().nth(FEW_NODES).is_some() { py.detach(job) } else { job() }
    }
}

/// What a Document and an Element have in common.
#[pyclass(frozen, subclass, module = "nomhtml")]
pub struct Node(pub Place);

pub enum Place {
    Root(Page),
    Inside(Handle),
}

impl Node {
    /// The node, for what a reader sees.
    fn as_read(&self) -> Handle {
        match &self.0 {
            Place::Root(page) => Handle::root(&page.as_read),
            Place::Inside(handle) => handle.clone(),
        }
    }

    /// The node, for its markup.
    pub fn as_written(&self, py: Python<'_>) -> PyResult<Handle> {
        match &self.0 {
            Place::Root(page) => py.detach(|| page.as_written().map(Handle::root)).or_raise(),
            Place::Inside(handle) => Ok(handle.clone()),
        }
    }

    fn find(&self, selector: &Bound<'_, PyString>, most: usize) -> PyResult<Vec<Handle>> {
        let (py, selector) = (selector.py(), arguments::selector(selector)?);
        let scope = self.as_written(py)?;
        let found = scope.detached(py, || {
            let budget = scope.tree.document().budget();
            let matches = selector.select_within(scope.node(), &budget).take(most);
            matches
                .map(|element| Ok(scope.to(element?)))
                .collect::<Result<_, nomhtml::LimitError>>()
        });
        found.or_raise()
    }

    /// What `write` writes of what a reader sees, without its last line feed.
    fn prose<'py>(
        &self,
        py: Python<'py>,
        look: Look,
        write: impl FnOnce(
            &Handle,
            extract::View<'_>,
            &nomhtml::Budget,
            &mut dyn Write,
        ) -> std::io::Result<Option<Loss>>
        + Send,
    ) -> PyResult<Bound<'py, PyString>> {
        let root = self.as_read();
        let (text, loss) = root.detached(py, || {
            let (view, budget) = (root.tree.view(look).or_raise()?, root.tree.document().budget());
            written(&budget, |out| write(&root, view, &budget, out))
        })?;
        if let (Some(loss), Place::Root(_)) = (loss, &self.0) {
            warn(py, format_args!("{loss}; hidden=True keeps it"), 1)?;
        }
        PyString::from_bytes(py, text.strip_suffix(b"\n").unwrap_or(&text))
    }
}

#[pymethods]
impl Node {
    /// Return the elements inside this that match a CSS selector, in order.
    fn select(&self, selector: &Bound<'_, PyString>) -> PyResult<Vec<Handle>> {
        self.find(selector, usize::MAX)
    }

    /// Return the first element inside this that matches a CSS selector, or None.
    fn select_one(&self, selector: &Bound<'_, PyString>) -> PyResult<Option<Handle>> {
        Ok(self.find(selector, 1)?.pop())
    }

    /// Return the text that a reader sees, in lines and paragraphs.
    ///
    /// With hidden, keep what the page hides. With css, let its style sheets say what that is.
    #[pyo3(signature = (*, hidden = false, css = false))]
    fn text<'py>(
        &self,
        py: Python<'py>,
        hidden: bool,
        css: bool,
    ) -> PyResult<Bound<'py, PyString>> {
        self.prose(py, Look { hidden, css }, |root, view, _, out| {
            extract::write_text(root.node(), view, out)
        })
    }

    /// Return what a reader sees as GitHub's Markdown. The arguments are those of text().
    #[pyo3(signature = (*, hidden = false, css = false))]
    fn markdown<'py>(
        &self,
        py: Python<'py>,
        hidden: bool,
        css: bool,
    ) -> PyResult<Bound<'py, PyString>> {
        self.prose(py, Look { hidden, css }, |root, view, budget, out| {
            extract::write_page_markdown(root.node(), view, root.tree.resolver(), budget, out)
        })
    }

    /// Return the addresses of the links, in order, resolved against the page's base.
    ///
    /// With all, also give other schemes than http and https. With resources, also give images,
    /// scripts, frames and the like.
    #[pyo3(signature = (*, all = false, resources = false))]
    fn links(&self, py: Python<'_>, all: bool, resources: bool) -> PyResult<Vec<String>> {
        let root = self.as_written(py)?;
        let schemes = if all { Schemes::All } else { Schemes::Web };
        let filter = LinkFilter { schemes, ..LinkFilter::default() };
        let found = root.detached(py, || {
            let (budget, mut found) = (root.tree.document().budget(), Vec::new());
            let options = LinkOptions { resources };
            for link in extract::links_within(root.node(), root.tree.resolver(), options, &budget) {
                let address = link?.address;
                if filter.allows(&address) {
                    budget.memory(2 * address.as_str().len() as u64)?;
                    found.push(address.as_str().to_owned());
                }
            }
            Ok::<_, nomhtml::LimitError>(found)
        });
        found.or_raise()
    }

    /// Return the page's title, description, other tags, link relations, Open Graph and JSON-LD.
    fn meta<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let tree = self.as_written(py)?.tree;
        let (json, ()) = py.detach(|| {
            let (document, budget) = (tree.document(), tree.document().budget());
            let metadata =
                extract::metadata_within(document, tree.base.as_ref(), &budget).or_raise()?;
            written(&budget, |out| Ok(serde_json::to_writer(out, &metadata)?))
        })?;
        from_json(py, &json)
    }

    /// Return the outermost tables or, given match, the innermost whose own text matches.
    ///
    /// match is a regular expression, or text to find as it is. The other arguments are those of
    /// text().
    #[pyo3(signature = (r#match = None, *, hidden = false, css = false))]
    fn tables(
        &self,
        py: Python<'_>,
        r#match: Option<&Bound<'_, PyAny>>,
        hidden: bool,
        css: bool,
    ) -> PyResult<Vec<Table>> {
        table::find(py, &self.as_read(), Look { hidden, css }, r#match)
    }

    /// The markup, as the browser's tree gives it.
    #[getter]
    fn html<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let root = self.as_written(py)?;
        let (html, ()) = root.detached(py, || {
            written(&root.tree.document().budget(), |out| {
                write!(out, "{}", root.node().faithful_html())
            })
        })?;
        PyString::from_bytes(py, &html)
    }

    /// The elements directly inside this.
    #[getter]
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Handle>> {
        let parent = self.as_written(py)?;
        Ok(parent.node().child_elements().map(|child| parent.to(child)).collect())
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        self.html(py)
    }
}
