"""Print the calls that html.parser makes for the UTF-8 text on standard input, as one JSON array.

Each difference from nomhtml that docs/library.md lists, and that real pages meet, is bridged here
in one marked place. Everything else is html.parser's own.
"""

import json
import re
import sys
from html.parser import HTMLParser

Attributes = list[tuple[str, str | None]]


class Recorder(HTMLParser):
    """Notes each call as [method, line, column from 1, *arguments]."""

    def __init__(self) -> None:
        super().__init__()
        self.calls: list[list[object]] = []

    def note(self, method: str, *arguments: object) -> None:
        line, offset = self.getpos()
        self.calls.append([method, line, offset + 1, *arguments])

    def note_tag(self, method: str, tag: str, attrs: Attributes) -> None:
        # Difference: of several attributes with one name, the first is kept.
        first: dict[str, str | None] = {}
        for name, value in attrs:
            first.setdefault(name, value)
        self.note(method, tag, list(first.items()), self.get_starttag_text())

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self.note_tag("start_tag", tag, attrs)

    def handle_startendtag(self, tag: str, attrs: Attributes) -> None:
        self.note_tag("self_closing_tag", tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self.note("end_tag", tag)

    def handle_data(self, data: str) -> None:
        # Difference: a run of text is one call.
        if self.calls and self.calls[-1][0] == "data":
            self.calls[-1][-1] = f"{self.calls[-1][-1]}{data}"
        else:
            self.note("data", data)

    def handle_comment(self, data: str) -> None:
        self.note("comment", data)

    def handle_decl(self, decl: str) -> None:
        self.note("declaration", f"<!{decl}>")

    def unknown_decl(self, data: str) -> None:
        self.note("cdata", data.removeprefix("CDATA["))

    def handle_pi(self, data: str) -> None:
        # Difference: the target is apart, and without a valid one this is a comment.
        pattern = r"([A-Za-z_][\w-]*)(?:\s+|(?=\?)|$)(.*?)\??"
        match = re.fullmatch(pattern, data, re.ASCII | re.DOTALL)
        if match and match[1].lower() not in ("xml", "xml-stylesheet"):
            self.note("processing_instruction", match[1], match[2])
        else:
            self.note("comment", f"?{data}")


def main() -> None:
    # Difference: line ends become LF, and a leading byte order mark is skipped.
    text = re.sub(r"\r\n?", "\n", sys.stdin.buffer.read().decode("utf-8-sig"))
    recorder = Recorder()
    recorder.feed(text)
    recorder.close()
    json.dump(recorder.calls, sys.stdout)


if __name__ == "__main__":
    main()
