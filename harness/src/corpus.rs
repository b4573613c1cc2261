//! The built-in corpus: our own awkward cases and small pages.

use std::sync::LazyLock;

use crate::Case;

const SEEDS: &str = include_str!("../../corpus/seeds.jsonl");
const REGRESSIONS: &str = include_str!("../../corpus/regressions.jsonl");

/// Small pages of the kinds that people parse.
pub const PAGES: &[&str] = &[
    include_str!("../../corpus/pages/article.html"),
    include_str!("../../corpus/pages/legacy-report.html"),
    include_str!("../../corpus/pages/application.html"),
];

/// The seeds, the regressions and the pages.
pub fn cases() -> Vec<Case> {
    let pages = PAGES.iter().copied().map(Case::new);
    read(SEEDS).chain(read(REGRESSIONS)).chain(pages).collect()
}

/// The inputs of the seeds. Regressions are left out, so that adding one changes no seed's cases.
pub(crate) fn inputs() -> &'static [String] {
    static INPUTS: LazyLock<Vec<String>> =
        LazyLock::new(|| read(SEEDS).map(|it| it.input).collect());
    &INPUTS
}

fn read(lines: &str) -> impl Iterator<Item = Case> {
    (lines.lines()).map(|line| serde_json::from_str(line).expect("the tests read every line"))
}
