//! `tables --header-rows`.

use std::num::NonZeroUsize;
use std::str::FromStr;

use nomhtml::extract::{Table, TidyOptions};

/// `N`, or `PATH=N`.
#[derive(Clone, Debug)]
pub struct HeaderRows {
    /// `None` in it is `*`. Without a path, it is about the chosen tables.
    path: Option<Vec<Option<NonZeroUsize>>>,
    rows: usize,
}

impl FromStr for HeaderRows {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str =
            "give a number of rows, perhaps after a table's path: 1, 2.1=1 or '2.*=1'";
        let step = |step: &str| (step != "*").then(|| step.parse()).transpose();
        let (path, rows) =
            text.split_once('=').map_or((None, text), |(path, rows)| (Some(path), rows));
        let path = path.map(|path| path.split('.').map(step).collect()).transpose();
        Ok(Self { path: path.or(Err(FORM))?, rows: rows.parse().or(Err(FORM))? })
    }
}

/// What the last of `rules` that is about `table` says.
pub fn options(rules: &[HeaderRows], table: Table<'_>, is_chosen: bool) -> TidyOptions {
    let applies = |rule: &&HeaderRows| match &rule.path {
        None => is_chosen,
        Some(steps) => {
            let path = table.path();
            let mut pairs = steps.iter().zip(path.numbers());
            steps.len() == path.numbers().len()
                && pairs.all(|(step, &number)| step.is_none_or(|step| step.get() == number))
        }
    };
    TidyOptions { header_rows: rules.iter().rfind(applies).map(|rule| rule.rows) }
}
