//! The format in which html5lib's tests give a tree.

use std::borrow::Cow;
use std::fmt::{self, Write};

use foldhash::HashMap;

use super::buffer::Buffer;
use super::{Attribute, Edge, Element, Namespace, Node, NodeKind};

impl Node<'_> {
    /// All below the node, in the format of html5lib's tree-construction tests. Each line ends in
    /// a line feed.
    ///
    /// ```
    /// let document = nomhtml::dom::Document::parse_fragment("<a href=/>x", "div")?;
    /// assert_eq!(document.root().dump(), "| <a>\n|   href=\"/\"\n|   \"x\"\n");
    /// # Ok::<(), nomhtml::LimitError>(())
    /// ```
    pub fn dump(self) -> String {
        Buffer::collect(0, |out| write_dump(self, out))
    }

    /// Writes [`dump`](Self::dump) to `out`. Its indentation makes it quadratic in the depth.
    pub fn write_dump(self, out: &mut impl Write) -> fmt::Result {
        Buffer::stream(out, |out| write_dump(self, out))
    }
}

/// Attributes by their labels, in order.
type Sorted<'a> = Vec<(Cow<'a, str>, &'a str)>;

fn write_dump(root: Node<'_>, out: &mut Buffer<'_>) -> fmt::Result {
    let mut margin = String::from("| ");
    let mut shared = HashMap::default();
    for edge in root.traverse().with_template_contents() {
        match edge {
            Edge::Open(node) | Edge::Close(node) if node == root => {}
            Edge::Open(node) => {
                write_node(node, &margin, out)?;
                margin.push_str("  ");
                if let Some(element) = node.as_element() {
                    let attributes = match element.shared_attributes() {
                        Some(key) => &*shared.entry(key).or_insert_with(|| sorted(element)),
                        None => &sorted(element),
                    };
                    for (label, value) in attributes {
                        out.write_all([&margin, label, "=\"", value, "\"\n"])?;
                    }
                }
            }
            Edge::Close(_) => margin.truncate(margin.len() - 2),
        }
    }
    Ok(())
}

fn write_node(node: Node<'_>, margin: &str, out: &mut Buffer<'_>) -> fmt::Result {
    out.write_str(margin)?;
    match node.kind() {
        NodeKind::Element(element) => {
            let prefix = match element.namespace() {
                Namespace::Html => "",
                Namespace::Svg => "svg ",
                Namespace::MathMl => "math ",
            };
            out.write_all(["<", prefix, element.name(), ">\n"])
        }
        NodeKind::Text(text) => out.write_all(["\"", text, "\"\n"]),
        NodeKind::Comment(data) => writeln!(out, "<!-- {data} -->"),
        NodeKind::Instruction { target, data } => writeln!(out, "<?{target} {data}?>"),
        NodeKind::Doctype { name, public_id: "", system_id: "" } => {
            writeln!(out, "<!DOCTYPE {name}>")
        }
        NodeKind::Doctype { name, public_id, system_id } => {
            writeln!(out, "<!DOCTYPE {name} \"{public_id}\" \"{system_id}\">")
        }
        NodeKind::Document | NodeKind::Fragment => writeln!(out, "content"),
    }
}

fn sorted(element: Element<'_>) -> Sorted<'_> {
    let mut attributes: Sorted<'_> = element.attributes().map(|it| (label(it), it.value)).collect();
    attributes.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
    attributes
}

fn label(attribute: Attribute<'_>) -> Cow<'_, str> {
    match attribute.namespace() {
        Some(namespace) => format!("{} {}", namespace.prefix(), attribute.local_name()).into(),
        None => attribute.name.into(),
    }
}
