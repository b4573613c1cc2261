//! Our tree against html5ever's, and against itself.

use nomhtml::dom::Document;

use super::trial::{Trial, broken};
use crate::difference::Difference;
use crate::reference::Html5ever;
use crate::{Case, ours};

pub fn check(trial: &Trial<'_>) -> Result<(), Difference> {
    if !trial.case.options.tree {
        return Ok(());
    }
    let whole = trial.case.whole();
    let document = parse(&whole)?;
    let tree = document.root().dump();
    let (theirs, their_mode) = Html5ever::default().tree_and_mode(&whole);
    Difference::of_trees("tree", &whole, ("nomhtml", &tree), ("html5ever", &theirs))?;
    // Limited quirks never show in the tree.
    if whole.options.fragment.is_none() {
        let [ours, theirs] = [document.quirks_mode(), their_mode].map(|it| [format!("{it:?}")]);
        Difference::unless_equal("quirks", ("nomhtml", &ours), ("html5ever", &theirs))?;
    }
    if tree == theirs {
        trial.tree.get_or_init(|| tree);
    }
    Ok(())
}

pub fn chunked(trial: &Trial<'_>) -> Result<(), Difference> {
    let case = trial.case;
    if !case.options.tree || case.cuts.is_empty() {
        return Ok(());
    }
    let is_whole = |whole: &str, name, tree: &str| {
        Difference::of_trees("tree-chunked", case, ("whole", whole), (name, tree))
    };
    let ours = parse(case)?.root().dump();
    let Some(agreed) = trial.tree.get() else {
        return is_whole(&parse(&case.whole())?.root().dump(), "nomhtml, chunked", &ours);
    };
    is_whole(agreed, "nomhtml, chunked", &ours)?;
    is_whole(agreed, "html5ever, chunked", &Html5ever::default().tree(case))
}

pub fn reparse(trial: &Trial<'_>) -> Result<(), Difference> {
    let mut case = trial.case.whole();
    let first = parse(&case)?;
    case.input = first.root().inner_html();
    let [first, second] = [first, parse(&case)?].map(|it| it.root().dump());
    let outcome =
        Difference::of_trees("reparse", trial.case, ("parsed", &first), ("parsed again", &second));
    outcome.map_err(|difference| Difference { property: "reparse", ..difference })
}

fn parse(case: &Case) -> Result<Document, Difference> {
    ours::document(case).map_err(|error| broken("limits", "a default limit was met", error))
}
