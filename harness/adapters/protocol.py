"""The protocol of `nomhtml-diff --against-command`, for the adapters that are written in Python."""

import json
import sys
from collections.abc import Callable, Iterable

Event = dict[str, object]


def serve(introduction: dict[str, object], answer: Callable[[list[str]], object]) -> None:
    """Reads one case a line, and prints the answer to its chunks as one line."""
    for line in sys.stdin.buffer:
        case = json.loads(line)
        try:
            reply = introduction if case.get("hello") else answer(case["chunks"])
        except Exception as error:  # noqa: BLE001 - whatever the parser raises is a finding
            reply = {"error": repr(error)}
        print(json.dumps(reply), flush=True)


def start_tag(
    name: str | None, attributes: Iterable[tuple[str, str | None]], *, self_closing: bool
) -> Event:
    """A start tag. Of two attributes with one name, the first counts."""
    firsts: dict[str, str | None] = {}
    for key, value in attributes:
        firsts.setdefault(key, value)
    return {"type": "start_tag", "name": name, "attrs": firsts, "self_closing": self_closing}


def line(depth: int, node: str) -> str:
    """One line of a tree in the form of the html5lib tests."""
    return f"| {'  ' * depth}{node}\n"


def element(depth: int, name: str, attributes: Iterable[tuple[str, str]]) -> str:
    """The lines of an element and its attributes."""
    ordered = sorted(attributes, key=lambda pair: pair[0].encode("utf-16-be"))
    pairs = (line(depth + 1, f'{key}="{value}"') for key, value in ordered)
    return line(depth, f"<{name}>") + "".join(pairs)


def doctype(name: str | None, public_id: str | None, system_id: str | None) -> str:
    """The line of a doctype."""
    ids = f' "{public_id or ""}" "{system_id or ""}"' if public_id or system_id else ""
    return line(0, f"<!DOCTYPE {name or ''}{ids}>")
