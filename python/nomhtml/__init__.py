"""HTML as a browser reads it: a drop-in html.parser, selectors, text, Markdown and tables."""

from nomhtml._html_parser import HTMLParser
from nomhtml._native import (
    Document,
    Element,
    Error,
    FormatError,
    LimitError,
    Node,
    PageWarning,
    SelectorError,
    Table,
    __version__,
)
from nomhtml._reading import parse, parse_all, read_html

__all__ = [
    "Document",
    "Element",
    "Error",
    "FormatError",
    "HTMLParser",
    "LimitError",
    "Node",
    "PageWarning",
    "SelectorError",
    "Table",
    "__version__",
    "parse",
    "parse_all",
    "read_html",
]
