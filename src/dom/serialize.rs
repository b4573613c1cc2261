//! From a tree back to HTML.
//!
//! Spec: `#serialising-html-fragments`.

use std::fmt::{self, Write};

use super::arena::Data;
use super::buffer::{BLOCK, Buffer, collect_within};
use super::document::StoredAttribute;
use super::escape::{plain_len, write_escaped};
use super::strings::{Str, Strings};
use super::{Element, Node, NodeKind, Tag, faithful};
use crate::scan::append;
use crate::{Budget, LimitError};

impl<'a> Node<'a> {
    /// The node and all below it as HTML, like the DOM's `outerHTML`.
    ///
    /// As in a browser, the text of `script`, `style` and their kin is written without escaping,
    /// and not every tree is read back the same.
    pub fn html(self) -> String {
        // A whole document comes out about as long as it went in.
        let is_whole = self == self.document.root();
        let capacity = if is_whole { self.document.source().len() / 8 * 9 } else { 0 };
        Buffer::collect(capacity, |out| write_tree(self, false, out))
    }

    /// As [`html`](Self::html), for a page that you do not trust: reopened formatting elements
    /// repeat their attributes, so the HTML can be thousands of times as long as the source.
    pub fn html_within(self, budget: &Budget) -> Result<String, LimitError> {
        collect_within(budget, |mut out| self.write_html(&mut out))
    }

    /// All below the node as HTML, like the DOM's `innerHTML`.
    pub fn inner_html(self) -> String {
        Buffer::collect(0, |out| write_children(self, out))
    }

    /// As [`inner_html`](Self::inner_html), within a budget.
    pub fn inner_html_within(self, budget: &Budget) -> Result<String, LimitError> {
        collect_within(budget, |mut out| self.write_inner_html(&mut out))
    }

    /// Writes [`html`](Self::html) to `out`. To reach an [`io::Write`](std::io::Write), display
    /// the node with `write!`.
    pub fn write_html(self, out: &mut impl Write) -> fmt::Result {
        Buffer::stream(out, |out| write_tree(self, false, out))
    }

    /// Writes [`inner_html`](Self::inner_html) to `out`.
    pub fn write_inner_html(self, out: &mut impl Write) -> fmt::Result {
        Buffer::stream(out, |out| write_children(self, out))
    }

    /// The node as HTML to be saved in UTF-8. It is written as it is displayed, piece by piece.
    ///
    /// It differs from [`html`](Self::html) where that would be read back as something else: a
    /// `meta` element declares UTF-8, the doctype keeps its identifiers and the document its mode,
    /// carriage returns and a line feed at the start of `pre` or `textarea` survive, and no end tag
    /// follows `plaintext`.
    ///
    /// ```
    /// let document = nomhtml::dom::Document::parse("<meta charset=gbk><pre>\n\na")?;
    /// let html = document.root().faithful_html().to_string();
    /// assert!(html.contains("<meta charset=\"utf-8\">") && html.contains("<pre>\n\na"));
    /// # Ok::<(), nomhtml::LimitError>(())
    /// ```
    pub fn faithful_html(self) -> impl fmt::Display + 'a {
        fmt::from_fn(move |out| Buffer::stream(out, |out| write_tree(self, true, out)))
    }
}

fn write_children(parent: Node<'_>, out: &mut Buffer<'_>) -> fmt::Result {
    if parent.as_element().is_some_and(|element| is_void(element.html_tag())) {
        return Ok(());
    }
    parent.child_holder().children().try_for_each(|child| write_tree(child, false, out))
}

/// Writes `root` and all below it: by the standard's algorithm, unless it is to be `faithful`.
fn write_tree(root: Node<'_>, faithful: bool, out: &mut Buffer<'_>) -> fmt::Result {
    let (mut node, mut writes_end_tags) = (root, true);
    loop {
        out.pass_on_if_full()?;
        // The node whose children come next, if the node has an end.
        let holder = match &node.record().data {
            Data::Element(data) => {
                let element = Element { node, data };
                write_start_tag(element, faithful, out)?;
                writes_end_tags &= !(faithful && element.is(Tag::Plaintext));
                (!is_void(element.html_tag())).then(|| element.template_contents().unwrap_or(node))
            }
            &Data::Text(text) if append_plain(&node.document.strings, text, out) => None,
            _ => write_other(node, faithful, out).map(|()| Some(node))?,
        };
        if let Some(child) = holder.and_then(Node::first_child) {
            node = child;
            continue;
        }
        let mut has_end = holder.is_some();
        node = loop {
            if let Some(element) = node.as_element().filter(|_| has_end && writes_end_tags) {
                out.text.push_str("</");
                append_name(element, out);
                out.text.push('>');
            }
            if node.id == root.id {
                return Ok(());
            }
            match node.next_sibling() {
                Some(sibling) => break sibling,
                None => (node, has_end) = (node.container().unwrap_or(root), true),
            }
        };
    }
}

#[inline(always)]
fn write_start_tag(element: Element<'_>, faithful: bool, out: &mut Buffer<'_>) -> fmt::Result {
    let (document, is_meta) = (element.node.document, faithful && element.is(Tag::Meta));
    out.text.push('<');
    append_name(element, out);
    for stored in document.attributes_of(element.data) {
        out.pass_on_if_full()?;
        if !is_meta && append_as_written(&document.strings, stored, out) {
            continue;
        }
        out.text.push(' ');
        let (buffer, name) = document.strings.locate(stored.name);
        append(&mut out.text, buffer, name.start, name.end);
        out.text.push_str("=\"");
        let value = document.strings.get(stored.value);
        let value =
            if is_meta { faithful::meta_value(element, &buffer[name], value) } else { value };
        write_escaped::<true>(value, faithful, out)?;
        out.text.push('"');
    }
    out.text.push('>');
    if faithful && faithful::loses_line_feed(element) {
        out.text.push('\n');
    }
    Ok(())
}

#[inline(always)]
fn append_name(element: Element<'_>, out: &mut Buffer<'_>) {
    let (buffer, name) = element.node.document.names.locate(element.data.name);
    append(&mut out.text, buffer, name.start, name.end);
}

/// Copies ` name="value"` from the source if it is short and stands there just so, as most do. Says
/// whether it did.
#[inline(always)]
fn append_as_written(strings: &Strings, attribute: &StoredAttribute, out: &mut Buffer<'_>) -> bool {
    let (source, name, value) =
        (strings.source.as_str(), attribute.name.range(), attribute.value.range());
    let Some([b' ', rest @ ..]) = source.as_bytes().get(name.start.wrapping_sub(1)..) else {
        return false;
    };
    let Some([b'=', b'"', rest @ ..]) = rest.get(name.len()..) else { return false };
    let len = attribute.value.len();
    let is_so = value.start == name.end + 2
        && len < BLOCK
        && rest.get(len) == Some(&b'"')
        && plain_len::<true>(rest, len) == len;
    if is_so {
        append(&mut out.text, source, name.start - 1, value.end + 1);
    }
    is_so
}

/// Adds text if it is short and needs no escaping, and says whether it did.
#[inline(always)]
fn append_plain(strings: &Strings, text: Str, out: &mut Buffer<'_>) -> bool {
    let (buffer, range) = strings.locate(text);
    let is_plain = text.len() < BLOCK
        && plain_len::<false>(&buffer.as_bytes()[range.start..], text.len()) == text.len();
    if is_plain {
        append(&mut out.text, buffer, range.start, range.end);
    }
    is_plain
}

/// Writes a node that is not an element.
#[inline(never)]
fn write_other(node: Node<'_>, faithful: bool, out: &mut Buffer<'_>) -> fmt::Result {
    match node.kind() {
        NodeKind::Text(text) if is_literal(node) => out.write_all([text]),
        NodeKind::Text(text) => write_escaped::<false>(text, faithful, out),
        NodeKind::Comment(data) => out.write_all(["<!--", data, "-->"]),
        NodeKind::Instruction { target, data } => out.write_all(["<?", target, " ", data, "?>"]),
        NodeKind::Doctype { name, public_id, system_id } if faithful => {
            faithful::write_doctype([name, public_id, system_id], node.document.quirks_mode, out)
        }
        NodeKind::Doctype { name, .. } => out.write_all(["<!DOCTYPE ", name, ">"]),
        NodeKind::Document if faithful && faithful::lacks_doctype(node) => {
            out.write_all([faithful::PLAIN_DOCTYPE])
        }
        NodeKind::Document | NodeKind::Fragment | NodeKind::Element(_) => Ok(()),
    }
}

/// Spec: `#serializes-as-void`.
#[inline]
fn is_void(tag: Tag) -> bool {
    use Tag::*;
    matches!(
        tag,
        Area | Base
            | Basefont
            | Bgsound
            | Br
            | Col
            | Embed
            | Frame
            | Hr
            | Img
            | Input
            | Keygen
            | Link
            | Meta
            | Param
            | Source
            | Track
            | Wbr
    )
}

/// Whether a text node is written as it is, because its parent's content is read as raw text.
#[inline]
fn is_literal(text: Node<'_>) -> bool {
    use Tag::*;
    match text.parent_element().map(Element::html_tag) {
        Some(Style | Script | Xmp | Iframe | Noembed | Noframes | Plaintext) => true,
        Some(Noscript) => text.document.scripting,
        _ => false,
    }
}
