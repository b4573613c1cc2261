//! One table of a document.

use nomhtml::extract::{self, Records, Tidy, TidyOptions};
use nomhtml::{Budget, dom};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::columns::Columns;
use crate::errors::OrRaise;
use crate::node::Handle;
use crate::output::{from_json, written};
use crate::tree::{Look, TableIndex};

/// A table, as a browser lays it out. It keeps its document alive.
#[pyclass(frozen, module = "nomhtml")]
pub struct Table {
    handle: Handle,
    look: Look,
}

/// The outermost tables at or below `root` or, given a `pattern`, the innermost that match it.
pub fn find(
    py: Python<'_>,
    root: &Handle,
    look: Look,
    pattern: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<Table>> {
    let wrap = |table: extract::Table<'_>| Table { handle: root.to(table.element()), look };
    let outermost = py.detach(|| {
        root.tree.with_tables(look, |index| {
            outermost(root.node(), index).into_iter().map(wrap).collect()
        })
    });
    let Some(pattern) = pattern else {
        return outermost.or_raise();
    };
    let test = py.import("nomhtml._tables")?.call_method1("matcher", (pattern,))?;
    let found = root.tree.with_tables(look, |index| {
        let mut failure = None;
        let mut found = index.tables.matching(|text| {
            let is_match = test.call1((text,)).and_then(|result| result.is_truthy());
            is_match.map_err(|error| failure = Some(error)).unwrap_or(true)
        });
        found.retain(|table| {
            table.element().node() == root.node()
                || table.element().ancestors().any(|it| it == root.node())
        });
        failure.map_or_else(|| Ok(found.into_iter().map(wrap).collect()), Err)
    });
    found.or_raise()?
}

fn outermost<'t>(root: dom::Node<'_>, index: &'t TableIndex<'_>) -> Vec<extract::Table<'t>> {
    let mut found = Vec::from_iter(index.get(root.id()));
    match root.parent() {
        None => found.extend(index.tables.top_level()),
        Some(_) if found.is_empty() => {
            let mut nodes = root.descendants();
            while let Some(node) = nodes.next() {
                if let Some(table) = index.get(node.id()) {
                    found.push(table);
                    nodes.skip_children();
                }
            }
        }
        Some(_) => {}
    }
    found
}

impl Table {
    fn with<T>(&self, job: impl FnOnce(extract::Table<'_>, &Budget) -> T) -> T {
        let Handle { tree, id } = &self.handle;
        let found = tree
            .with_tables(self.look, |index| Some(job(index.get(*id)?, &tree.document().budget())));
        found.ok().flatten().expect("the table came from this index")
    }

    /// The object that `nomhtml tables --format records` prints for it.
    fn described<'py>(
        &self,
        py: Python<'py>,
        header_rows: Option<usize>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let limits = self.handle.node().document().limits();
        let (json, ()) = py.detach(|| {
            self.with(|table, budget| {
                let options =
                    |each| TidyOptions { header_rows: header_rows.filter(|_| each == table) };
                let records = Records::new_within([table], options, limits, budget).or_raise()?;
                written(budget, |mut out| records.write_list(&mut out))
            })
        })?;
        from_json(py, &json)?.get_item(0)
    }

    fn beside(&self, table: extract::Table<'_>) -> Self {
        Self { handle: self.handle.to(table.element()), look: self.look }
    }
}

#[pymethods]
impl Table {
    /// The text of each slot, row by row. A cell that spans several fills each of them.
    #[getter]
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        self.with(|table, budget| {
            let bytes = table.rows().flatten().map(Columns::cost_of).sum();
            budget.memory(bytes).or_raise()?;
            table.rows().map(|row| PyList::new(py, row)).collect()
        })
    }

    /// The text of its caption, or None.
    #[getter]
    fn caption(&self) -> Option<String> {
        self.with(|table, _| table.caption().map(String::from))
    }

    /// Its place in the document: "2.1" is the first table inside the second.
    #[getter]
    fn path(&self) -> String {
        self.with(|table, _| table.path().to_string())
    }

    /// The tables in its cells.
    #[getter]
    fn nested(&self) -> Vec<Self> {
        self.with(|table, _| table.nested().map(|nested| self.beside(nested)).collect())
    }

    /// Its element.
    #[getter]
    fn element(&self) -> Handle {
        self.handle.clone()
    }

    /// Return what a reader would copy out: a dict for each row, with nested tables as values.
    ///
    /// header_rows says how many rows are the header. By default the table's look and content do.
    #[pyo3(signature = (*, header_rows = None))]
    fn records<'py>(
        &self,
        py: Python<'py>,
        header_rows: Option<usize>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.described(py, header_rows)?.get_item("records")
    }

    /// Its titles, and the other texts in it that are no key or value of its records.
    #[getter]
    fn notes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let described = self.described(py, None)?;
        let notes = described.get_item("notes")?.try_iter()?.map(|note| note?.get_item("text"));
        described.get_item("titles")?.try_iter()?.chain(notes).collect()
    }

    /// Return the table as a pandas DataFrame, without spacers and under one header row.
    ///
    /// Values are strings, unless thousands or decimal says how numbers are written.
    #[pyo3(signature = (*, header_rows = None, thousands = None, decimal = None))]
    fn to_pandas<'py>(
        &self,
        py: Python<'py>,
        header_rows: Option<usize>,
        thousands: Option<char>,
        decimal: Option<char>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let columns = py.detach(|| {
            self.with(|table, budget| {
                Columns::of(
                    &Tidy::new(table, &TidyOptions { header_rows }, budget)?,
                    (thousands, decimal),
                    budget,
                )
            })
        });
        columns.or_raise()?.into_frame(py)
    }

    fn __repr__(&self) -> String {
        self.with(|table, _| {
            format!("<Table {}: {} x {}>", table.path(), table.height(), table.width())
        })
    }
}

/// Return a DataFrame for each of these tables of one document, and for those nested in them.
#[pyfunction]
pub fn data_frames<'py>(
    py: Python<'py>,
    tables: Vec<Py<Table>>,
    header_rows: Option<usize>,
    thousands: Option<char>,
    decimal: Option<char>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let Some(Table { handle: Handle { tree, .. }, look }) = tables.first().map(Py::get) else {
        return Ok(Vec::new());
    };
    let all = py.detach(|| {
        tree.with_tables(*look, |index| {
            let budget = tree.document().budget();
            let chosen = tables.iter().filter_map(|table| index.get(table.get().handle.id));
            let chosen = chosen.flat_map(extract::Table::with_descendants);
            let views = extract::tidy_tables(chosen, |_| TidyOptions { header_rows }, &budget)?;
            views
                .iter()
                .map(|tidy| Columns::of(tidy, (thousands, decimal), &budget))
                .collect::<Result<Vec<_>, _>>()
        })?
    });
    all.or_raise()?.into_iter().map(|columns| columns.into_frame(py)).collect()
}
