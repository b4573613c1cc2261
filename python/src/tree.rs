//! One tree, with what has been worked out from it so far.

use std::collections::HashMap;
use std::sync::OnceLock;

use nomhtml::LimitError;
use nomhtml::dom::{self, Document, NodeId};
use nomhtml::extract::{self, Resolver, Table, TableOptions, TablePath, Tables, Url, View};
use nomhtml::style::Styles;

type Once<T> = OnceLock<Result<T, LimitError>>;

/// The keyword arguments that say how a page is looked at.
#[derive(Clone, Copy)]
pub struct Look {
    pub hidden: bool,
    pub css: bool,
}

/// A document's tables, and where to find that of an element.
pub struct TableIndex<'d> {
    pub tables: Tables<'d>,
    paths: HashMap<NodeId, TablePath>,
}

impl TableIndex<'_> {
    pub fn get(&self, element: NodeId) -> Option<Table<'_>> {
        self.tables.get(self.paths.get(&element)?)
    }
}

/// By `hidden` and `css`.
type TablesByLook<'d> = [[Once<TableIndex<'d>>; 2]; 2];

self_cell::self_cell! {
    struct WithTables {
        owner: Document,
        #[not_covariant]
        dependent: TablesByLook,
    }
}

pub struct Tree {
    document: WithTables,
    styles: Once<Styles>,
    resolver: OnceLock<Resolver>,
    /// The same nodes with their spans, which slow parsing and are seldom wanted.
    with_spans: Once<Document>,
    pub base: Option<Url>,
}

impl Tree {
    pub fn new(document: Document, base: Option<Url>) -> Self {
        let document = WithTables::new(document, |_| Default::default());
        Self {
            document,
            styles: Once::new(),
            resolver: OnceLock::new(),
            with_spans: Once::new(),
            base,
        }
    }

    pub fn document(&self) -> &Document {
        self.document.borrow_owner()
    }

    /// The document as it is with a `change` to the options that it was parsed with.
    pub fn parse_again(&self, change: fn(&mut dom::Options)) -> Result<Document, LimitError> {
        let document = self.document();
        let (syntax, scripting, limits) =
            (document.syntax(), document.scripting(), *document.limits());
        let mut options = dom::Options { syntax, scripting, limits, ..dom::Options::default() };
        change(&mut options);
        let mut other = Document::parse_with(document.source(), &options)?;
        document.encoding().inspect(|choice| other.set_encoding(*choice));
        Ok(other)
    }

    pub fn line(&self, node: NodeId) -> Result<Option<u64>, LimitError> {
        let document = once(&self.with_spans, || self.parse_again(|options| options.spans = true))?;
        Ok(document.node(node).position().map(|position| position.line))
    }

    pub fn resolver(&self) -> &Resolver {
        self.resolver.get_or_init(|| Resolver::new(self.document(), self.base.as_ref()))
    }

    pub fn view(&self, look: Look) -> Result<View<'_>, LimitError> {
        let (document, view) = (self.document(), View::default().keep_hidden(look.hidden));
        if !look.css {
            return Ok(view);
        }
        let compute = || Styles::compute_within(document, &Default::default(), &document.budget());
        Ok(view.with_styles(once(&self.styles, compute)?))
    }

    pub fn with_tables<T>(
        &self,
        look: Look,
        job: impl FnOnce(&TableIndex<'_>) -> T,
    ) -> Result<T, LimitError> {
        self.document.with_dependent(|document, by_look| {
            let index = once(&by_look[usize::from(look.hidden)][usize::from(look.css)], || {
                let options = TableOptions {
                    view: self.view(look)?,
                    limits: *document.limits(),
                    ..Default::default()
                };
                let tables = extract::tables(document, &options)?;
                let paths =
                    tables.all().map(|table| (table.element().id(), table.path())).collect();
                Ok(TableIndex { tables, paths })
            })?;
            Ok(job(index))
        })
    }
}

/// What `make` gave, the first time that it was asked.
pub fn once<T>(
    cell: &Once<T>,
    make: impl FnOnce() -> Result<T, LimitError>,
) -> Result<&T, LimitError> {
    cell.get_or_init(make).as_ref().map_err(|error| *error)
}
