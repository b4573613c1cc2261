//! Where HTML has to differ from the standard's serialisation to be read back as it was.

use std::fmt::{self, Write};

use super::{Element, Node, NodeKind, QuirksMode, Tag};

/// The value to write for an attribute of a `meta` element, so that it declares UTF-8 if anything.
pub(super) fn meta_value<'a>(meta: Element<'_>, name: &str, written: &'a str) -> &'a str {
    let value = || written.to_ascii_lowercase();
    let is_content_type =
        || meta.attribute("http-equiv").is_some_and(|it| it.eq_ignore_ascii_case("content-type"));
    match name {
        "charset" if value() != "utf-8" => "utf-8",
        "content" if is_content_type() => match value().split_once("charset") {
            None | Some((_, "=utf-8")) => written,
            Some(_) => "text/html; charset=utf-8",
        },
        _ => written,
    }
}

/// Whether the parser would take the element's first character for a line feed that it is to drop.
#[inline]
pub(super) fn loses_line_feed(element: Element<'_>) -> bool {
    matches!(element.html_tag(), Tag::Pre | Tag::Listing | Tag::Textarea)
        && element.first_child().and_then(Node::as_text).is_some_and(|it| it.starts_with('\n'))
}

/// Whether a document needs a doctype that it lacks to keep its mode, as XHTML does.
pub(super) fn lacks_doctype(root: Node<'_>) -> bool {
    root.document().quirks_mode() != QuirksMode::Quirks
        && !root.children().any(|child| matches!(child.kind(), NodeKind::Doctype { .. }))
}

pub(super) const PLAIN_DOCTYPE: &str = "<!DOCTYPE html>";

/// Writes a doctype with its identifiers, so that it gives `mode`.
pub(super) fn write_doctype(
    [name, public_id, system_id]: [&str; 3],
    mode: QuirksMode,
    out: &mut impl Write,
) -> fmt::Result {
    // A doctype that is cut short forces quirks, whatever it says.
    let is_cut = match QuirksMode::of_parts(name, public_id, system_id) {
        implied if implied == mode => false,
        _ if mode == QuirksMode::Quirks => true,
        _ => return out.write_str(PLAIN_DOCTYPE),
    };
    write!(out, "<!DOCTYPE {name}")?;
    if !public_id.is_empty() {
        out.write_str(" PUBLIC")?;
    } else if !system_id.is_empty() || is_cut {
        out.write_str(" SYSTEM")?;
    }
    let mut ids = [public_id, system_id].into_iter().filter(|id| !id.is_empty()).peekable();
    while let Some(id) = ids.next() {
        let quote = if id.contains('"') { "'" } else { "\"" };
        let closing = if is_cut && ids.peek().is_none() { "" } else { quote };
        write!(out, " {quote}{id}{closing}")?;
    }
    out.write_str(">")
}
