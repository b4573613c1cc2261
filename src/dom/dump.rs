//! The format in which html5lib's tests give a tree.

use std::fmt::{self, Write};

use super::serialize::collect;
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
        collect(0, |out| self.write_dump(out))
    }

    /// Writes [`dump`](Self::dump) to `out`. Its indentation makes it quadratic in the depth.
    pub fn write_dump(self, out: &mut impl Write) -> fmt::Result {
        let mut margin = String::from("| ");
        for edge in self.traverse().with_template_contents() {
            match edge {
                Edge::Open(node) | Edge::Close(node) if node == self => {}
                Edge::Open(node) => {
                    write_node(node, &margin, out)?;
                    margin.push_str("  ");
                }
                Edge::Close(_) => margin.truncate(margin.len() - 2),
            }
        }
        Ok(())
    }
}

fn write_node(node: Node<'_>, margin: &str, out: &mut impl Write) -> fmt::Result {
    out.write_str(margin)?;
    match node.kind() {
        NodeKind::Element(element) => write_element(element, margin, out),
        NodeKind::Text(text) => writeln!(out, "\"{text}\""),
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

fn write_element(element: Element<'_>, margin: &str, out: &mut impl Write) -> fmt::Result {
    let prefix = match element.namespace() {
        Namespace::Html => "",
        Namespace::Svg => "svg ",
        Namespace::MathMl => "math ",
    };
    writeln!(out, "<{prefix}{}>", element.name())?;

    let mut attributes: Vec<_> = element.attributes().map(|it| (label(it), it.value)).collect();
    attributes.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
    for (label, value) in attributes {
        writeln!(out, "{margin}  {label}=\"{value}\"")?;
    }
    Ok(())
}

fn label(attribute: Attribute<'_>) -> String {
    match attribute.namespace() {
        Some(namespace) => format!("{} {}", namespace.prefix(), attribute.local_name()),
        None => attribute.name.to_owned(),
    }
}
