//! Our tree against html5ever's.

use super::trial::{Trial, broken};
use crate::difference::{Difference, Stream};
use crate::reference::Html5ever;
use crate::{Case, ours};

pub fn check(trial: &Trial<'_>) -> Result<(), Difference> {
    let case = trial.case;
    if !case.options.tree {
        return Ok(());
    }
    let ours =
        |case: &Case| ours::tree(case).map_err(|error| broken("tree", "a limit was met", error));
    let reference = Html5ever::default();
    let whole = match trial.tree.get() {
        Some(tree) => tree,
        None => {
            let whole = case.whole();
            let tree = ours(&whole)?;
            equal("tree", ("nomhtml", &tree), ("html5ever", &reference.tree(&whole)))?;
            trial.tree.get_or_init(|| tree)
        }
    };
    if case.cuts.is_empty() {
        return Ok(());
    }
    equal("tree-chunked", ("whole", whole), ("nomhtml, chunked", &ours(case)?))?;
    equal("tree-chunked", ("whole", whole), ("html5ever, chunked", &reference.tree(case)))
}

fn equal(
    property: &'static str,
    left: (&str, &str),
    right: (&str, &str),
) -> Result<(), Difference> {
    if left.1 == right.1 {
        return Ok(());
    }
    let [left, right] = [left, right].map(|(name, dump)| Stream::of_tree(name, dump));
    Err(Difference::between(property, left, right))
}
