"""A replacement for html.parser.HTMLParser."""

import re
from collections.abc import Mapping
from typing import Self, overload

from nomhtml._native import Tokenizer


class _Coordinate:
    """One half of getpos(). Unlike a property, it gives way to a subclass's field of that name."""

    def __init__(self, index: int) -> None:
        self._index = index

    @overload
    def __get__(self, parser: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, parser: "HTMLParser", owner: type | None = None) -> int: ...
    def __get__(self, parser: "HTMLParser | None", owner: type | None = None) -> Self | int:
        # A subclass's own getpos() may be written in terms of these.
        return self if parser is None else HTMLParser.getpos(parser)[self._index]


class HTMLParser:
    """Calls a method for each tag, text and comment of a document.

    It is used as html.parser.HTMLParser is: override the handlers that you need, then call feed()
    and close(). The document is read as the HTML standard says.
    """

    # For subclasses that call reset() and not __init__().
    convert_charrefs = True
    scripting = False
    __encoding: str | None = None
    __limits: dict[str, int] | None = None

    lineno = _Coordinate(0)
    offset = _Coordinate(1)

    def __init__(
        self,
        *,
        convert_charrefs: bool = True,
        scripting: bool = False,
        encoding: str | None = None,
        limits: Mapping[str, int] | None = None,
    ) -> None:
        """Make a parser at the start of a document.

        With convert_charrefs off, references in text go to handle_entityref() and handle_charref().
        With scripting on, the inside of <noscript> is text. encoding names that of any bytes fed;
        by default it is as the document declares, or guessed. limits changes limits by name.
        """
        self.convert_charrefs = convert_charrefs
        self.scripting = scripting
        self.__encoding = encoding
        self.__limits = dict(limits) if limits else None
        self.reset()

    def reset(self) -> None:
        """Start a new document, and lose whatever was fed but not yet handled."""
        self.__tokenizer = Tokenizer(self.__encoding, self.__limits)
        self.__assigned_lasttag: tuple[int, str | None] = (0, "???")

    def feed(self, data: str | bytes | bytearray) -> None:
        """Read the next part of the document, and call the handlers for all that is complete.

        Bytes may wait until their encoding is known, so call close() after the last of them.
        """
        self.__tokenizer.read(self, _DEFAULT_HANDLERS, data, last=False)

    def close(self) -> None:
        """End the document, and call the handlers for what is left of it."""
        self.__tokenizer.read(self, _DEFAULT_HANDLERS, "", last=True)

    def getpos(self) -> tuple[int, int]:
        """Return the line, from 1, and the column, from 0, at which the current token starts."""
        return self.__tokenizer.position()

    def get_starttag_text(self) -> str | None:
        """Return the latest start tag as it is written."""
        return self.__tokenizer.start_tag_source()

    @property
    def lasttag(self) -> str | None:
        """The name of the latest start tag, or "???" before the first."""
        count, name = self.__assigned_lasttag
        if count == self.__tokenizer.start_tag_count():
            return name
        return re.split(r"[\t\n\f\r />]", self.get_starttag_text() or "", maxsplit=1)[0][1:].lower()

    @lasttag.setter
    def lasttag(self, name: str | None) -> None:
        self.__assigned_lasttag = (self.__tokenizer.start_tag_count(), name)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """Handle <a href="/x" hidden>, as ("a", [("href", "/x"), ("hidden", None)])."""

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """Handle <br/>; by default, as a start tag and then an end tag."""
        self.handle_starttag(tag, attrs)
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        """Handle </a>, as "a"."""

    def handle_data(self, data: str) -> None:
        """Handle text, that of scripts and style sheets included."""

    def handle_entityref(self, name: str) -> None:
        """Handle &gt;, as "gt", if convert_charrefs is off."""

    def handle_charref(self, name: str) -> None:
        """Handle &#62; or &#x3E;, as "62" or "x3E", if convert_charrefs is off."""

    def handle_comment(self, data: str) -> None:
        """Handle <!--note-->, as "note"."""

    def handle_decl(self, decl: str) -> None:
        """Handle <!DOCTYPE html>, as "DOCTYPE html"."""

    def handle_pi(self, data: str) -> None:
        """Handle <?go now?>, as "go now?"."""

    def unknown_decl(self, data: str) -> None:
        """Handle <![CDATA[x]]> in SVG or MathML, as "CDATA[x"."""


# A copy, so that a handler patched onto the class itself still counts as overridden.
_DEFAULT_HANDLERS = dict(vars(HTMLParser))
