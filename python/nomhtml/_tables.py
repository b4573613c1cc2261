"""What the native module calls for tables: Python's patterns, and pandas."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas


def matcher(pattern: str | re.Pattern[str]) -> Callable[[str], object]:
    """A test of whether a text matches. A str also matches where it stands as it is."""
    if isinstance(pattern, re.Pattern):
        return pattern.search
    literal = re.escape(pattern)
    try:
        return re.compile(f"{re.compile(pattern).pattern}|{literal}").search
    except re.error:
        return re.compile(literal).search


def data_frame(
    header: list[str], columns: list[list[str] | list[int] | list[float]], notes: list[str]
) -> pandas.DataFrame:
    """A frame of these columns, with the table's titles and notes in its attrs."""
    try:
        import pandas
    except ImportError as error:
        raise ImportError("data frames need pandas: pip install 'nomhtml[pandas]'") from error
    frame = pandas.DataFrame(dict(zip(header, columns, strict=True)), copy=False)
    if notes:
        frame.attrs["notes"] = notes
    return frame
