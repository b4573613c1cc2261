//! Tells a table's row of data from one that only lays out the page.

use crate::dom::{Element, Node, Tag};
use crate::style::render::{Flow, default_flow};

/// A cell of several lines is prose, not a value, past either of these.
const MOST_BYTES: usize = 250;
const MOST_LINES: usize = 8;
/// How many rows, and how many children of each part, tell what kind of table it is.
const SAMPLED_ROWS: usize = 6;
const SAMPLED_CHILDREN: usize = 64;

/// What a cell holds, least like a value last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Holding {
    Nothing,
    Line,
    /// A few short lines.
    Lines,
    Prose,
    /// A part of a page: a title, a menu, a list or a form.
    Structure,
    Table,
}

/// What the first rows of a table suggest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Evidence {
    None,
    /// Rows have the same number of cells.
    Regular,
    /// It has a caption or header cells.
    Headed,
}

/// Whether the cells of `row` are parts of the page, to be read one after another. It reads no
/// further than the first nested table, so asking of every row takes linear time.
pub(super) fn is_frame_row(row: Element<'_>) -> bool {
    let (mut most, mut filled) = (Holding::Nothing, 0);
    for (holding, _) in row.child_elements().map(survey) {
        most = most.max(holding);
        filled += usize::from(holding > Holding::Nothing);
        if most == Holding::Table {
            return true;
        }
    }
    match most {
        Holding::Nothing | Holding::Line => false,
        Holding::Lines if filled > 1 => false,
        Holding::Lines | Holding::Prose => evidence_around(row) == Evidence::None,
        Holding::Structure | Holding::Table => evidence_around(row) != Evidence::Headed,
    }
}

/// What a cell holds, and whether Markdown has a block for any of it.
fn survey(cell: Element<'_>) -> (Holding, bool) {
    use Tag::*;
    let (mut lines, mut bytes, mut starts_line) = (0, 0, true);
    let (mut has_landmark, mut has_structure, mut has_block) = (false, false, false);
    let mut nodes = cell.descendants();
    while let Some(node) = nodes.next() {
        let Some(element) = node.as_element() else {
            let len = node.as_text().map_or(0, |text| text.trim_ascii().len());
            lines += usize::from(len > 0 && std::mem::take(&mut starts_line));
            bytes += len;
            continue;
        };
        match element.html_tag() {
            A | B | Font | Span => continue,
            Table => return (Holding::Table, true),
            Article | Aside | Footer | H1 | H2 | Header | Main | Nav | Pre | Section => {
                has_landmark = true;
            }
            Blockquote | Dl | Form | H3 | H4 | H5 | H6 | Ol | Ul => has_structure = true,
            _ => {}
        }
        has_block |= is_block(element);
        match default_flow(element) {
            Some(flow) => starts_line |= flow != Flow::Inline,
            None => nodes.skip_children(),
        }
    }
    let holding = match lines {
        0 => Holding::Nothing,
        _ if has_landmark => Holding::Structure,
        1 => Holding::Line,
        _ if has_structure => Holding::Structure,
        _ if lines > MOST_LINES || bytes > MOST_BYTES => Holding::Prose,
        _ => Holding::Lines,
    };
    (holding, has_block && lines > 0)
}

/// Whether Markdown has a block for `element`.
#[inline]
fn is_block(element: Element<'_>) -> bool {
    use Tag::*;
    matches!(element.tag(), Blockquote | H1 | H2 | H3 | H4 | H5 | H6 | Li | Pre | Table)
}

fn evidence_around(row: Element<'_>) -> Evidence {
    let mut around = row.ancestors().take(2).filter_map(Node::as_element);
    around.find(|it| it.is(Tag::Table)).map_or(Evidence::None, evidence)
}

fn evidence(table: Element<'_>) -> Evidence {
    fn parts(parent: Element<'_>) -> impl Iterator<Item = Element<'_>> {
        parent.children().take(SAMPLED_CHILDREN).filter_map(Node::as_element)
    }
    let role = table.attributes().take(SAMPLED_CHILDREN).find(|it| it.name == "role");
    if role.is_some_and(|it| matches!(it.value, "presentation" | "none")) {
        return Evidence::None;
    }
    let rows = parts(table).flat_map(parts).filter(|it| it.is(Tag::Tr)).take(SAMPLED_ROWS);
    if parts(table).any(|it| it.is(Tag::Caption) || it.is(Tag::Thead))
        || rows.flat_map(parts).any(|cell| cell.is(Tag::Th))
    {
        return Evidence::Headed;
    }
    let rows = parts(table).flat_map(parts).filter(|it| it.is(Tag::Tr)).take(SAMPLED_ROWS);
    let widths: Vec<_> = rows.map(|row| parts(row).count()).filter(|&width| width > 1).collect();
    match widths.iter().enumerate().any(|(at, width)| widths[..at].contains(width)) {
        true => Evidence::Regular,
        false => Evidence::None,
    }
}

/// Whether `table` is one to keep as a table, and not a frame for the page's blocks.
///
/// Under a row of header cells, anything goes. Otherwise it needs two rows, one of them with two
/// values, and no cell that holds a table or a part of a page.
pub(super) fn is_data_table(table: Element<'_>) -> bool {
    let evidence = evidence(table);
    let rows = (table.child_elements().flat_map(|group| group.child_elements()))
        .filter(|row| row.is(Tag::Tr));
    let is_header = |row: &Element<'_>| {
        let in_head = row.parent_element().is_some_and(|group| group.is(Tag::Thead));
        let names = row.child_elements().filter(|cell| in_head || cell.is(Tag::Th)).count();
        names > 1 && names + 1 >= row.child_elements().count()
    };
    if evidence == Evidence::Headed && rows.clone().take(2).any(|row| is_header(&row)) {
        return true;
    }
    let (mut filled_rows, mut has_pair) = (0, false);
    for row in rows {
        // Once a regular table has its values, only a block can still speak against it.
        let is_settled = has_pair && filled_rows > 1 && evidence != Evidence::None;
        if is_settled && !row.descendants().filter_map(Node::as_element).any(is_block) {
            continue;
        }
        let mut filled = 0;
        for cell in row.child_elements() {
            match survey(cell) {
                (_, true) => return false,
                (Holding::Prose | Holding::Structure, _) if evidence == Evidence::None => {
                    return false;
                }
                (holding, _) => filled += usize::from(holding > Holding::Nothing),
            }
        }
        filled_rows += usize::from(filled > 0);
        has_pair |= filled > 1;
    }
    has_pair && (filled_rows > 1 || evidence == Evidence::Headed)
}
