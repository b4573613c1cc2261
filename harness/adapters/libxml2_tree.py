"""libxml2's trees, through lxml, for `nomhtml-diff check --against-command`.

libxml2 follows the standard's tokenizer but not its tree construction, so most trees differ, and
`--live` is the telling way to run it.
"""

from collections.abc import Mapping

from lxml import etree
from protocol import doctype, element, line, serve


class Dump:
    """A parser target. It sees names and text that lxml's own elements would refuse."""

    def __init__(self) -> None:
        self.lines, self.text, self.depth = "", "", 0

    def add(self, lines: str) -> None:
        self.lines += (line(self.depth, f'"{self.text}"') if self.text else "") + lines
        self.text = ""

    def start(self, tag: str, attrib: Mapping[str, str]) -> None:
        # libxml2 adds `html` and `body` where they are left out, but no empty `head`.
        if tag == "body" and self.depth == 1 and "\n|   <head>\n" not in self.lines:
            self.add(line(1, "<head>"))
        self.add(element(self.depth, tag, attrib.items()))
        self.depth += 1

    def end(self, _tag: str) -> None:
        self.add("")
        self.depth -= 1

    def data(self, data: str) -> None:
        self.text += data

    def comment(self, text: str) -> None:
        self.add(line(self.depth, f"<!-- {text} -->"))

    def doctype(self, name: str | None, public_id: str | None, system_id: str | None) -> None:
        self.add(doctype(name, public_id, system_id))

    def close(self) -> str:
        self.add("")
        return self.lines


def tree(chunks: list[str]) -> str:
    target = Dump()
    parser = etree.HTMLParser(target=target, encoding="utf-8")  # type: ignore[call-overload]
    etree.fromstring("".join(chunks).encode(), parser)
    return target.close()


if __name__ == "__main__":
    serve({"name": "libxml2", "answers": "tree", "gaps": ["instructions", "chunks"]}, tree)
