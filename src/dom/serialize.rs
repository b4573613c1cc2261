//! From a tree back to HTML.
//!
//! Spec: `#serialising-html-fragments`.

use std::fmt::{self, Write};

use super::{Edge, Element, Node, NodeKind, Tag};

impl Node<'_> {
    /// The node and all below it as HTML, like the DOM's `outerHTML`.
    ///
    /// As in a browser, the text of `script`, `style` and their kin is written without escaping,
    /// and not every tree is read back the same.
    pub fn html(self) -> String {
        collect(|out| self.write_html(out))
    }

    /// All below the node as HTML, like the DOM's `innerHTML`.
    pub fn inner_html(self) -> String {
        collect(|out| self.write_inner_html(out))
    }

    /// Writes [`html`](Self::html) to `out`. To reach an [`io::Write`](std::io::Write), display
    /// the node with `write!`.
    pub fn write_html(self, out: &mut impl Write) -> fmt::Result {
        let mut walk = self.traverse().with_template_contents();
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Open(node) => {
                    write_opening(node, out)?;
                    if node.as_element().is_some_and(is_void) {
                        walk.skip_children();
                    }
                }
                Edge::Close(node) => {
                    if let Some(element) = node.as_element().filter(|&it| !is_void(it)) {
                        write_all(["</", element.name(), ">"], out)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Writes [`inner_html`](Self::inner_html) to `out`.
    pub fn write_inner_html(self, out: &mut impl Write) -> fmt::Result {
        if self.as_element().is_some_and(is_void) {
            return Ok(());
        }
        self.child_holder()
            .children()
            .try_for_each(|child| child.write_html(out))
    }
}

pub(super) fn collect(write: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    write(&mut text).expect("writing to a string cannot fail");
    text
}

#[inline(always)]
fn write_all<const N: usize>(pieces: [&str; N], out: &mut impl Write) -> fmt::Result {
    for piece in pieces {
        out.write_str(piece)?;
    }
    Ok(())
}

/// Writes what comes before a node's children.
#[inline(always)]
fn write_opening(node: Node<'_>, out: &mut impl Write) -> fmt::Result {
    match node.kind() {
        NodeKind::Element(element) => {
            write_all(["<", element.name()], out)?;
            for attribute in element.attributes() {
                write_all([" ", attribute.name, "=\""], out)?;
                write_escaped::<true>(attribute.value, out)?;
                out.write_str("\"")?;
            }
            out.write_str(">")
        }
        NodeKind::Text(text) if is_literal(node) => out.write_str(text),
        NodeKind::Text(text) => write_escaped::<false>(text, out),
        NodeKind::Comment(data) => write_all(["<!--", data, "-->"], out),
        NodeKind::Instruction { target, data } => write_all(["<?", target, " ", data, "?>"], out),
        NodeKind::Doctype { name, .. } => write_all(["<!DOCTYPE ", name, ">"], out),
        NodeKind::Document | NodeKind::Fragment => Ok(()),
    }
}

/// Spec: `#serializes-as-void`.
#[inline]
fn is_void(element: Element<'_>) -> bool {
    use Tag::*;
    matches!(
        element.html_tag(),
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

/// The first byte of U+00A0, and of the other characters from U+0080 to U+00BF.
const NBSP_LEAD: u8 = 0xC2;

/// Spec: `#escapingString`.
#[inline(always)]
fn write_escaped<const IN_ATTRIBUTE: bool>(text: &str, out: &mut impl Write) -> fmt::Result {
    let is_candidate =
        |byte: u8| matches!(byte, b'&' | b'<' | b'>' | NBSP_LEAD) | (IN_ATTRIBUTE & (byte == b'"'));
    // Most strings need no escaping. A test without an early exit is vectorised.
    if !text
        .bytes()
        .fold(false, |found, byte| found | is_candidate(byte))
    {
        return out.write_str(text);
    }
    let mut written = 0;
    for (index, byte) in text
        .bytes()
        .enumerate()
        .filter(|&(_, byte)| is_candidate(byte))
    {
        let (reference, len) = match byte {
            b'&' => ("&amp;", 1),
            b'<' => ("&lt;", 1),
            b'>' => ("&gt;", 1),
            b'"' => ("&quot;", 1),
            _ if text[index..].starts_with('\u{A0}') => ("&nbsp;", 2),
            _ => continue,
        };
        write_all([&text[written..index], reference], out)?;
        written = index + len;
    }
    out.write_str(&text[written..])
}
