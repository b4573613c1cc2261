//! From a tree back to HTML.
//!
//! Spec: `#serialising-html-fragments`.

use std::fmt::{self, Write};

use super::{Edge, Element, Node, NodeKind, Tag, faithful};

impl<'a> Node<'a> {
    /// The node and all below it as HTML, like the DOM's `outerHTML`.
    ///
    /// As in a browser, the text of `script`, `style` and their kin is written without escaping,
    /// and not every tree is read back the same.
    pub fn html(self) -> String {
        // A whole document comes out about as long as it went in.
        let is_whole = self == self.document.root();
        let capacity = if is_whole { self.document.source().len() / 8 * 9 } else { 0 };
        collect(capacity, |out| self.write_html(out))
    }

    /// All below the node as HTML, like the DOM's `innerHTML`.
    pub fn inner_html(self) -> String {
        collect(0, |out| self.write_inner_html(out))
    }

    /// Writes [`html`](Self::html) to `out`. To reach an [`io::Write`](std::io::Write), display
    /// the node with `write!`.
    pub fn write_html(self, out: &mut impl Write) -> fmt::Result {
        write_tree::<false>(self, out)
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
        fmt::from_fn(move |out| write_tree::<true>(self, out))
    }

    /// Writes [`inner_html`](Self::inner_html) to `out`.
    pub fn write_inner_html(self, out: &mut impl Write) -> fmt::Result {
        if self.as_element().is_some_and(is_void) {
            return Ok(());
        }
        self.child_holder().children().try_for_each(|child| child.write_html(out))
    }
}

pub(super) fn collect(capacity: usize, write: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut text = String::with_capacity(capacity);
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

/// Writes `root` and all below it: by the standard's algorithm, unless it is to be `FAITHFUL`.
fn write_tree<const FAITHFUL: bool>(root: Node<'_>, out: &mut impl Write) -> fmt::Result {
    let mut walk = root.traverse().with_template_contents();
    let mut is_plaintext = false;
    while let Some(edge) = walk.next() {
        match edge {
            Edge::Open(node) => {
                write_opening::<FAITHFUL>(node, out)?;
                if node.as_element().is_some_and(is_void) {
                    walk.skip_children();
                }
            }
            Edge::Close(node) => {
                if let Some(element) = node.as_element().filter(|&it| !is_void(it)) {
                    is_plaintext |= FAITHFUL && element.is(Tag::Plaintext);
                    if !is_plaintext {
                        write_all(["</", element.name(), ">"], out)?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Writes what comes before a node's children.
#[inline(always)]
fn write_opening<const FAITHFUL: bool>(node: Node<'_>, out: &mut impl Write) -> fmt::Result {
    match node.kind() {
        NodeKind::Element(element) => {
            write_all(["<", element.name()], out)?;
            for attribute in element.attributes() {
                write_all([" ", attribute.name, "=\""], out)?;
                let is_meta = FAITHFUL && element.is(Tag::Meta);
                let value = if is_meta {
                    faithful::meta_value(element, attribute)
                } else {
                    attribute.value
                };
                write_escaped::<true, FAITHFUL>(value, out)?;
                out.write_str("\"")?;
            }
            out.write_str(if FAITHFUL && faithful::loses_line_feed(element) { ">\n" } else { ">" })
        }
        NodeKind::Text(text) if is_literal(node) => out.write_str(text),
        NodeKind::Text(text) => write_escaped::<false, FAITHFUL>(text, out),
        NodeKind::Comment(data) => write_all(["<!--", data, "-->"], out),
        NodeKind::Instruction { target, data } => write_all(["<?", target, " ", data, "?>"], out),
        NodeKind::Doctype { name, public_id, system_id } if FAITHFUL => {
            faithful::write_doctype([name, public_id, system_id], node.document.quirks_mode, out)
        }
        NodeKind::Document if FAITHFUL && faithful::lacks_doctype(node) => {
            out.write_str(faithful::PLAIN_DOCTYPE)
        }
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
fn write_escaped<const IN_ATTRIBUTE: bool, const FAITHFUL: bool>(
    text: &str,
    out: &mut impl Write,
) -> fmt::Result {
    let (mut written, mut index) = (0, 0);
    while let Some(skipped) = find_escapable::<IN_ATTRIBUTE, FAITHFUL>(&text.as_bytes()[index..]) {
        let start = index + skipped;
        let (reference, len) = match text.as_bytes()[start..] {
            [b'&', ..] => ("&amp;", 1),
            [b'<', ..] => ("&lt;", 1),
            [b'>', ..] => ("&gt;", 1),
            [b'"', ..] => ("&quot;", 1),
            [b'\r', ..] => ("&#13;", 1),
            [NBSP_LEAD, 0xA0, ..] => ("&nbsp;", 2),
            _ => {
                index = start + 1;
                continue;
            }
        };
        write_all([&text[written..start], reference], out)?;
        (written, index) = (start + len, start + len);
    }
    out.write_str(&text[written..])
}

/// Finds the first byte that may have to be escaped. Most strings are too short to repay a call of
/// `memchr`, which takes three bytes at most, so this tests a machine word at a time.
#[inline(always)]
fn find_escapable<const IN_ATTRIBUTE: bool, const FAITHFUL: bool>(bytes: &[u8]) -> Option<usize> {
    // `<` and `>` differ in one bit, and so do `"` and `&`.
    let quote_bit = if IN_ATTRIBUTE { b'&' ^ b'"' } else { 0 };
    let patterns = [(b'>', b'>' ^ b'<'), (b'&', quote_bit), (NBSP_LEAD, 0), (b'\r', 0)];
    let patterns = &patterns[..3 + usize::from(FAITHFUL)];
    let Some(last) = bytes.last_chunk::<8>() else {
        let is_match = |byte| patterns.iter().any(|(wanted, free)| byte | free == *wanted);
        return bytes.iter().position(is_match);
    };
    let find_in = |word: &[u8; 8]| {
        let every = |byte: u8| u64::from_ne_bytes([byte; 8]);
        let found = patterns.iter().fold(0, |found, &(wanted, free)| {
            let difference = (u64::from_le_bytes(*word) | every(free)) ^ every(wanted);
            // The lowest byte that is zero is the lowest whose top bit this sets.
            found | (difference.wrapping_sub(every(1)) & !difference)
        }) & every(0x80);
        (found != 0).then(|| found.trailing_zeros() as usize / 8)
    };
    let mut words = bytes.as_chunks().0.iter().enumerate();
    let found = words.find_map(|(index, word)| Some(8 * index + find_in(word)?));
    found.or_else(|| Some(bytes.len() - 8 + find_in(last)?))
}
