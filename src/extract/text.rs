//! The text that a reader sees.

use std::io::{self, Write};

use super::lines::{Layout, Lines};
use super::losses::{Hiding, Loss};
use crate::dom::{Namespace, Node};
use crate::style::render::{Spacing, Step, View, Walk};
use crate::{Budget, LimitError};

/// Text is written in blocks of about this many bytes.
pub(super) const BLOCK: usize = 64 << 10;

/// The steps of work that it takes to spell one element of a formula.
const FORMULA_WORK: u64 = 80;

/// The text that a reader sees at and below `root`.
///
/// Blocks and `<br>` break lines, an empty line parts paragraphs, a tab parts the cells of a row,
/// and `pre` keeps its spacing. `root` itself counts as shown. It takes linear time.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let html = "<h1>Menu</h1><b>so</b>up <i hidden>stale</i><br>bread<script>x()</script>";
/// let document = Document::parse_with(html, &extract::parse_options())?;
/// let text = extract::text(document.root(), extract::View::default());
/// assert_eq!(text, "Menu\n\nsoup\nbread");
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
pub fn text(root: Node<'_>, view: View<'_>) -> String {
    text_within(root, view, &Budget::unlimited()).expect("the budget has no limit")
}

/// [`text()`], charged to a budget: for the texts of many elements, which may lie in one another.
///
/// # Errors
///
/// If the budget's work is spent.
pub fn text_within(root: Node<'_>, view: View<'_>, budget: &Budget) -> Result<String, LimitError> {
    let (mut lines, mut walk) = (Lines::new(Layout::Page), Walk::at(root, view));
    let mut work = 0;
    for step in &mut walk {
        work += match step {
            Step::Text { text, .. } => text.len() as u64,
            Step::Open(element, _) if element.namespace() == Namespace::MathMl => FORMULA_WORK,
            _ => 0,
        };
        lines.add(&step);
    }
    budget.work(walk.work() + work)?;
    Ok(lines.into_string())
}

/// Writes [`text()`] as it is read, with a line feed after its last line. If most of the text was
/// left out because the page hides it, that is returned.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<h1>Notes</h1><p hidden>A script would show all of the rest of this page.")?;
/// let mut out = Vec::new();
/// let loss = extract::write_text(document.root(), extract::View::default(), &mut out)?;
/// assert_eq!(out, b"Notes\n");
/// assert!(matches!(loss, Some(extract::Loss::MostlyHidden { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If writing fails.
pub fn write_text(root: Node<'_>, view: View<'_>, out: &mut dyn Write) -> io::Result<Option<Loss>> {
    let (mut lines, mut hiding, mut written) = (Lines::new(Layout::Page), Hiding::default(), 0);
    for step in Walk::at(root, view) {
        match step {
            Step::Text { mut text, spacing, .. } => {
                while text.len() > BLOCK && spacing != Spacing::Trim {
                    let piece;
                    (piece, text) = text.split_at(text.floor_char_boundary(BLOCK));
                    lines.add_text(piece, spacing);
                    written += lines.drain_to(out)?;
                }
                lines.add_text(text, spacing);
                if lines.len() > BLOCK {
                    written += lines.drain_to(out)?;
                }
            }
            Step::Invisible(_) | Step::Hidden(_) => hiding.note(step),
            _ => lines.add(&step),
        }
    }
    let mut rest = lines.into_string();
    written += rest.len();
    rest.extend((written > 0).then_some('\n'));
    out.write_all(rest.as_bytes())?;
    Ok(hiding.loss(root, view, written))
}
