"""From a source to its documents and its data frames."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias, TypedDict, Unpack

from nomhtml._native import Document, FormatError, PageWarning, Reader, data_frames

if TYPE_CHECKING:
    import pandas


class File(Protocol):
    """A file that is open for reading."""

    def read(self) -> str | bytes: ...


Source: TypeAlias = str | bytes | bytearray | memoryview | os.PathLike[str] | File


class Options(TypedDict, total=False):
    """The keyword arguments that say how a source is read."""

    base: str | None
    encoding: str | None
    syntax: Literal["html", "xhtml"] | None
    limits: Mapping[str, int] | None


_ADDRESS_OR_NAME = re.compile(
    r"https?://[^\s<]+|[^\n<]{1,255}\.(x?html?|xls|mht|eml|gz|warc)", re.IGNORECASE
)


def _documents(
    source: Source,
    *,
    base: str | None = None,
    encoding: str | None = None,
    syntax: str | None = None,
    limits: Mapping[str, int] | None = None,
    **unknown: object,
) -> Iterator[Document]:
    if unknown:
        raise TypeError(f"unexpected keyword argument {next(iter(unknown))!r}")
    reader = Reader(base, encoding, syntax, dict(limits) if limits else None)
    if isinstance(source, os.PathLike):
        # This raises the usual error, with the file's name, if it cannot be read.
        os.stat(source)
        return reader.open(None, source)
    name = None
    if not isinstance(source, str | bytes | bytearray | memoryview):
        if not hasattr(source, "read"):
            raise TypeError(
                f"cannot parse {type(source).__name__}: give str, bytes, a Path or a file"
            )
        source, name = source.read(), getattr(source, "name", None)
    if not isinstance(source, str):
        return reader.open(bytes(source), name if isinstance(name, str) else None)
    if len(source) < 2048 and _ADDRESS_OR_NAME.fullmatch(source):
        message = (
            "a str is read as markup, and nothing is opened or fetched; for a file, give a Path"
        )
        warnings.warn(message, PageWarning, stacklevel=3)
    return iter([reader.parse(source)])


def _announce(document: Document) -> Document:
    for warning in document.warnings:
        warnings.warn(warning, PageWarning, stacklevel=3)
    return document


def parse(source: Source, **options: Unpack[Options]) -> Document:
    """Return the document in markup, in bytes, at a Path or in an open file.

    A str is always markup. Bytes and files may also be gzip, mail, MHTML or WARC; of several pages
    this gives the first, with a warning, and parse_all() gives them all.

    base is the page's address, which links are resolved against. encoding overrides the one that
    bytes declare. syntax is "html" or "xhtml". limits changes limits by name, as in
    {"open_elements": 5_000_000}.
    """
    documents = _documents(source, **options)
    first = next(documents, None)
    if first is None:
        raise FormatError("the file holds no page")
    try:
        has_more = next(documents, None) is not None
    except ValueError:
        has_more = True
    if has_more:
        warnings.warn(
            "the file holds more pages; parse_all() gives them", PageWarning, stacklevel=2
        )
    return _announce(first)


def parse_all(source: Source, **options: Unpack[Options]) -> Iterator[Document]:
    """Return an iterator over each document in a source, which is read as parse() reads it.

    A WARC file at a Path is read as it is asked for. If a page raises, next() gives the later ones.
    """
    return map(_announce, _documents(source, **options))


def read_html(
    source: Source,
    match: str | re.Pattern[str] | None = None,
    *,
    header_rows: int | None = None,
    thousands: str | None = None,
    decimal: str | None = None,
    hidden: bool = False,
    css: bool = False,
    **options: Unpack[Options],
) -> list[pandas.DataFrame]:
    """Return a pandas DataFrame for each table of a source, which is read as parse() reads it.

    With match, only the innermost tables whose own text or caption matches are taken. Values are
    strings, unless thousands or decimal says how numbers are written; then a column of amounts
    becomes numbers, with brackets as minus. As in pandas, ValueError says that there is no table.
    """
    frames = []
    for document in _documents(source, **options):
        tables = _announce(document).tables(match, hidden=hidden, css=css)
        frames += data_frames(tables, header_rows, thousands, decimal)
    if not frames:
        raise ValueError("no tables found" + ("" if match is None else f" that match {match!r}"))
    return frames
