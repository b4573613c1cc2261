//! The one definition of each workload, shared by `nomhtml-diff bench` and `cargo bench`.

use std::sync::LazyLock;

use anyhow::Result;
use nomhtml::extract::Url;

use super::entrants::{dom, guest, html5ever, html5gum, interfaces, lol_html, ours, scraper};
use super::{Page, Visit};
use crate::Implementation;
use crate::ours::Nomhtml;

/// The chunk size that stands for "all at once".
pub(super) const WHOLE: usize = usize::MAX;

/// What the `select` workload looks for.
pub(super) const SELECTORS: [&str; 10] = [
    "a[href]",
    "#content",
    ".title",
    "div p",
    "ul > li > a",
    "h1, h2, h3",
    "a[href^='http']:not([rel])",
    "tr:nth-child(odd) td",
    "h2 ~ p",
    "li:has(> a)",
];

/// Where the extraction workloads take each page to be from.
pub(super) fn location() -> &'static Url {
    static LOCATION: LazyLock<Url> =
        LazyLock::new(|| "https://example.org/section/page".parse().expect("it is valid"));
    &LOCATION
}

/// The measured work on one page.
pub type Job<'a> = Box<dyn FnMut(&mut Visit) -> Result<()> + 'a>;

type Prepare = dyn for<'a> Fn(&'a Page) -> Result<Job<'a>>;

/// A job that several implementations do.
pub struct Workload {
    /// The name in the results.
    pub name: &'static str,
    /// What the job is.
    pub about: &'static str,
    /// Whether it runs when no workload is named.
    pub by_default: bool,
    /// Who does it.
    pub entrants: Vec<Entrant>,
    /// The size of the chunks, if the job is plain tokenizing.
    chunk: Option<usize>,
}

impl Workload {
    fn new(name: &'static str, about: &'static str, entrants: impl Into<Vec<Entrant>>) -> Self {
        Self { name, about, by_default: false, entrants: entrants.into(), chunk: None }
    }

    fn tokens(name: &'static str, about: &'static str, chunk: usize) -> Self {
        let entrants = [
            interfaces::push(chunk),
            ours::by_name(chunk),
            html5ever::tokens(chunk),
            html5gum::tokens(chunk),
            lol_html::tokens(chunk),
        ];
        Self { chunk: Some(chunk), ..Self::new(name, about, entrants) }
    }

    fn by_default(mut self) -> Self {
        self.by_default = true;
        self
    }

    /// Adds your implementation, if the job is plain tokenizing.
    ///
    /// The trait's owned tokens cost time that the built-in entrants do not pay, so nomhtml is added
    /// through the trait too, as `nomhtml-owned`. To race without that cost, push an [`Entrant`].
    pub fn enter(&mut self, implementation: &'static dyn Implementation) {
        const OWNED: &str = "nomhtml-owned";
        let Some(chunk) = self.chunk else { return };
        if !self.entrants.iter().any(|entrant| entrant.name == OWNED) {
            self.entrants.push(guest::tokens(&Nomhtml, OWNED, chunk));
        }
        self.entrants.push(guest::tokens(implementation, implementation.name(), chunk));
    }
}

/// One implementation's way to do a workload.
pub struct Entrant {
    /// The name in the results.
    pub name: String,
    /// Entrants with the same answer must report the same content.
    pub answer: Option<Answer>,
    prepare: Box<Prepare>,
}

/// What an entrant claims to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The standard's tokens, with modes decided by each tag's name.
    ByName,
    /// The standard's tokens, with modes decided by the tree.
    Browser,
}

impl Entrant {
    /// An entrant all of whose work is measured, set-up included.
    pub fn new(name: &str, run: impl Fn(&Page, &mut Visit) -> Result<()> + Copy + 'static) -> Self {
        Self::prepared(name, move |page| Ok(Box::new(move |visit| run(page, visit))))
    }

    /// An entrant that does unmeasured work first, such as parsing the page that it will query.
    pub fn prepared(
        name: &str,
        prepare: impl for<'a> Fn(&'a Page) -> Result<Job<'a>> + 'static,
    ) -> Self {
        Self { name: name.to_owned(), answer: None, prepare: Box::new(prepare) }
    }

    /// Has the entrant checked against the others that give this answer.
    pub fn giving(mut self, answer: Answer) -> Self {
        self.answer = Some(answer);
        self
    }

    /// Does the unmeasured work on a page, and returns the measured.
    pub fn prepare<'a>(&self, page: &'a Page) -> Result<Job<'a>> {
        (self.prepare)(page)
    }
}

/// Every workload.
pub fn workloads() -> Vec<Workload> {
    use interfaces::{bytes, handler, iterator, push, reader};
    vec![
        Workload::tokens("tokens", "Tokenize a whole page", WHOLE).by_default(),
        Workload::tokens("tokens-4k", "Tokenize in chunks of 4 KiB", 4096).by_default(),
        Workload::tokens("tokens-1", "Tokenize a character at a time", 1),
        Workload::tokens("tokens-64", "Tokenize in chunks of 64 bytes", 64),
        Workload::tokens("tokens-64k", "Tokenize in chunks of 64 KiB", 65_536),
        Workload::new(
            "errors",
            "Tokenize, reporting parse errors",
            [ours::errors(), html5gum::errors()],
        ),
        Workload::new(
            "positions",
            "Tokenize, with lines and columns",
            [ours::positions(), html5gum::positions()],
        ),
        Workload::new(
            "interfaces",
            "Tokenize through each of our interfaces",
            [push(WHOLE), iterator(), handler(), reader(), bytes()],
        ),
        Workload::new(
            "bytes",
            "Decode and tokenize",
            [bytes(), html5gum::bytes(), lol_html::bytes()],
        ),
        Workload::new("scan", "Only find each `<`: the ceiling", [scan()]),
        Workload::new("tree", "Parse to a DOM, and drop it", [dom::tree(), scraper::tree()])
            .by_default(),
        Workload::new(
            "select",
            "Count the matches of ten selectors in a DOM",
            [dom::select(), scraper::select()],
        ),
        Workload::new(
            "serialize",
            "Write a DOM as HTML",
            [dom::serialize(), html5ever::serialize(), scraper::serialize()],
        ),
        Workload::new(
            "text",
            "Parse, and extract the visible text",
            [dom::text(), scraper::text()],
        ),
        Workload::new("links", "Parse, and resolve every link", [dom::links(), scraper::links()]),
        Workload::new("meta", "Parse, and extract the metadata", [dom::meta(), scraper::meta()]),
        Workload::new(
            "style",
            "Compute a DOM's styles; the added rules are meant for the set `classes`",
            [
                dom::styles("nomhtml", 0),
                dom::styles("nomhtml-50-rules", 50),
                dom::styles("nomhtml-5000-rules", 5000),
            ],
        ),
    ]
}

fn scan() -> Entrant {
    Entrant::new("memchr", |page, visit| {
        for offset in memchr::memchr_iter(b'<', page.text.as_bytes()) {
            visit.unchecked(offset as u64);
        }
        Ok(())
    })
}
