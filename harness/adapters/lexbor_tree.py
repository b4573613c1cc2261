"""lexbor's trees, through selectolax, for `nomhtml-diff check --against-command`."""

import re

from protocol import serve
from selectolax.lexbor import LexborHTMLParser

# lexbor can write the form of the html5lib tests, but without the margin that tells a new node
# from a line feed in a text. Indenting every node further than any text does makes up for that.
INDENT = 200
MARGIN = re.compile(f"^ {{{2 * INDENT}}}", re.MULTILINE)


def tree(chunks: list[str]) -> str:
    parser = LexborHTMLParser("".join(chunks))
    return MARGIN.sub("| ", parser.html_pretty(indent=INDENT, html5test=True) or "")


if __name__ == "__main__":
    serve({"name": "lexbor", "answers": "tree", "gaps": ["chunks"]}, tree)
