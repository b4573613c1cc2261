//! What it takes to enter a race, and the inputs that all entrants share.

use std::sync::LazyLock;

use anyhow::Result;
use nomhtml::extract::Url;

use super::pages::Page;
use super::visit::Visit;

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
