//! The one definition of each workload, shared by `nomhtml-diff bench` and `cargo bench`.

use nomhtml::Modes;

use super::entrant::{Entrant, WHOLE};
use super::entrants::{dom, guest, html5ever, html5gum, interfaces, lol_html, rewriters, scraper};
use crate::Implementation;
use crate::ours::Nomhtml;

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
            interfaces::by_name(chunk),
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
            [interfaces::errors(), html5gum::errors()],
        ),
        Workload::new(
            "positions",
            "Tokenize, with lines and columns",
            [
                interfaces::positions("nomhtml", Modes::Browser),
                interfaces::positions("nomhtml-by-name", Modes::ByName),
                html5gum::positions(),
            ],
        ),
        Workload::new(
            "interfaces",
            "Tokenize through each of our interfaces",
            [push(WHOLE), iterator(), handler(), reader(), bytes(), html5gum::tokens(WHOLE)],
        ),
        Workload::new(
            "bytes",
            "Decode and tokenize",
            [bytes(), html5gum::bytes(), lol_html::bytes()],
        ),
        Workload::new("rewrite-links", "Put a prefix before every href", rewriters::links()),
        Workload::new(
            "rewrite-visit",
            "Copy a page, and read every element's name",
            rewriters::elements(),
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
