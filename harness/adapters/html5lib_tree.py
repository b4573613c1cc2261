"""html5lib's trees, for `nomhtml-diff check --against-command`."""

from xml.dom.minidom import Comment, DocumentType, Element, Node, Text

import html5lib
from protocol import doctype, element, line, serve

PREFIXES = {
    "http://www.w3.org/2000/svg": "svg ",
    "http://www.w3.org/1998/Math/MathML": "math ",
}


def dump(node: Node, depth: int) -> str:
    if isinstance(node, DocumentType):
        return doctype(node.name, node.publicId, node.systemId)
    if isinstance(node, Comment):
        return line(depth, f"<!-- {node.data} -->")
    if isinstance(node, Text):
        return line(depth, f'"{node.data}"')
    if not isinstance(node, Element):
        return "".join(dump(child, depth) for child in node.childNodes)
    name = PREFIXES.get(node.namespaceURI or "", "") + node.tagName
    attributes = [
        (f"{it.prefix or it.name} {it.localName}" if it.namespaceURI else it.name, it.value)
        for it in node.attributes.values()
    ]
    lines = element(depth, name, attributes)
    # It keeps a template's contents as its children.
    if name == "template":
        depth += 1
        lines += line(depth, "content")
    return lines + "".join(dump(child, depth + 1) for child in node.childNodes)


def tree(chunks: list[str]) -> str:
    document = html5lib.parse("".join(chunks), treebuilder="dom")
    document.normalize()
    return dump(document, 0)


if __name__ == "__main__":
    serve({"name": "html5lib", "answers": "tree", "gaps": ["instructions", "chunks"]}, tree)
