//! The tree construction suite.

use anyhow::Result;

use super::dat;
use super::tried::{Tried, both_ways};
use crate::difference::{Difference, Stream};
use crate::reference::Html5ever;
use crate::{Case, Modes, ours};

pub fn run(file: &[u8]) -> Result<Vec<Tried>> {
    dat::cases(file)?.iter().map(try_case).collect()
}

fn try_case(sections: &dat::Sections) -> Result<Tried> {
    let expected = sections.text("document")?.trim_end_matches('\n');
    let mut case = Case::new(sections.text("data")?);
    case.options.modes = Modes::Browser;
    case.options.tree = true;
    if sections.has("document-fragment") {
        case.options.fragment = Some(sections.text("document-fragment")?.into());
    }
    let check = |case: &Case| {
        let tree = ours::tree(case).unwrap_or_else(|error| error.to_string());
        if tree.trim_end_matches('\n') == expected {
            return Ok(());
        }
        let (expected, found) =
            (Stream::of_tree("expected", expected), Stream::of_tree("nomhtml", &tree));
        Err(Difference::between("tree", expected, found))
    };
    // A case that names neither holds with scripting on and off.
    let settings = [(false, "script-on"), (true, "script-off")].into_iter();
    let outcome =
        settings.filter(|(_, unless)| !sections.has(unless)).try_for_each(|(scripting, _)| {
            case.options.scripting = scripting;
            both_ways(&case, check)
        });
    Ok(Tried { input: case.input.clone(), case: Some(case), outcome })
}

/// A case as an html5lib tree construction test. It expects the reference's tree, and lists no errors.
pub fn export(case: &Case) -> String {
    let context = case.options.fragment.as_ref();
    format!(
        "#data\n{}\n#errors\n{}#script-{}\n#document\n{}",
        case.input,
        context.map_or(String::new(), |it| format!("#document-fragment\n{it}\n")),
        if case.options.scripting { "on" } else { "off" },
        Html5ever::default().tree(&case.whole()),
    )
}
