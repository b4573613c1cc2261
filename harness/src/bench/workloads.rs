//! The one definition of each workload, shared by `nomhtml-diff bench` and `cargo bench`.

use anyhow::Result;

use super::entrants::{dom, html5ever, html5gum, interfaces, lol_html, ours, scraper};
use super::{Page, Visit};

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
        Self::prepared(name, move |page| {
            Ok(Box::new(move |visit| run(page, visit)))
        })
    }

    /// An entrant that does unmeasured work first, such as parsing the page that it will query.
    pub fn prepared(
        name: &str,
        prepare: impl for<'a> Fn(&'a Page) -> Result<Job<'a>> + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            answer: None,
            prepare: Box::new(prepare),
        }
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
    let standard = |name, about, entrants| Workload {
        name,
        about,
        by_default: true,
        entrants,
    };
    let extra = |name, about, entrants| Workload {
        by_default: false,
        ..standard(name, about, entrants)
    };
    vec![
        standard("tokens", "Tokenize a whole page", tokens(WHOLE)),
        standard("tokens-4k", "Tokenize in chunks of 4 KiB", tokens(4096)),
        standard("tree", "Parse to a DOM, and drop it", tree()),
        extra("tokens-1", "Tokenize a character at a time", tokens(1)),
        extra("tokens-64", "Tokenize in chunks of 64 bytes", tokens(64)),
        extra("tokens-64k", "Tokenize in chunks of 64 KiB", tokens(65_536)),
        extra("errors", "Tokenize, reporting parse errors", errors()),
        extra("positions", "Tokenize, with lines and columns", positions()),
        extra(
            "interfaces",
            "Tokenize through each of our interfaces",
            each_interface(),
        ),
        extra("bytes", "Decode and tokenize", bytes()),
        extra(
            "select",
            "Count the matches of ten selectors in a DOM",
            select(),
        ),
        extra("serialize", "Write a DOM as HTML", serialize()),
        extra("scan", "Only find each `<`: the ceiling", scan()),
    ]
}

fn tokens(chunk: usize) -> Vec<Entrant> {
    vec![
        interfaces::push(chunk),
        ours::by_name(chunk),
        html5ever::tokens(chunk),
        html5gum::tokens(chunk),
        lol_html::tokens(chunk),
    ]
}

fn tree() -> Vec<Entrant> {
    vec![dom::tree(), scraper::tree()]
}

fn errors() -> Vec<Entrant> {
    vec![ours::errors(), html5gum::errors()]
}

fn positions() -> Vec<Entrant> {
    vec![ours::positions(), html5gum::positions()]
}

fn each_interface() -> Vec<Entrant> {
    use interfaces::{bytes, handler, iterator, push, reader};
    vec![push(WHOLE), iterator(), handler(), reader(), bytes()]
}

fn bytes() -> Vec<Entrant> {
    vec![interfaces::bytes(), html5gum::bytes(), lol_html::bytes()]
}

fn serialize() -> Vec<Entrant> {
    vec![
        dom::serialize(),
        html5ever::serialize(),
        scraper::serialize(),
    ]
}

fn select() -> Vec<Entrant> {
    vec![dom::select(), scraper::select()]
}

fn scan() -> Vec<Entrant> {
    vec![Entrant::new("memchr", |page, visit| {
        for offset in memchr::memchr_iter(b'<', page.text.as_bytes()) {
            visit.number(offset as u64);
        }
        Ok(())
    })]
}
