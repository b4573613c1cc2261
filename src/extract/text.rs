//! The text that a reader sees.

use super::View;
use super::lines::{Layout, Lines};
use super::walk::Walk;
use crate::dom::Node;

/// The text that a reader sees below `root`.
///
/// Blocks and `<br>` break lines, an empty line parts paragraphs, a tab parts the cells of a row,
/// and `pre` keeps its spacing. `root` itself counts as shown.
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
    let mut lines = Lines::new(Layout::Page);
    for step in Walk::below(root, view) {
        lines.add(&step);
    }
    lines.into_string()
}
