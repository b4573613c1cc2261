"""Python's html.parser, for `nomhtml-diff check --against-command`.

Reads one case a line, and prints its events as one line. Nothing is corrected on the way.
"""

from html.parser import HTMLParser

from protocol import Event, serve, start_tag

Attributes = list[tuple[str, str | None]]

# html.parser hands over a doctype or an instruction unparsed, and every attribute of a name.
INTRODUCTION: dict[str, object] = {
    "name": "html.parser",
    "gaps": ["doctype-parts", "instructions", "duplicate-attributes"],
}


class Recorder(HTMLParser):
    """Keeps each call as an event."""

    def __init__(self) -> None:
        super().__init__()
        self.events: list[Event] = []

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self.events.append(start_tag(tag, attrs, self_closing=False))

    def handle_startendtag(self, tag: str, attrs: Attributes) -> None:
        self.events.append(start_tag(tag, attrs, self_closing=True))

    def handle_endtag(self, tag: str) -> None:
        self.events.append({"type": "end_tag", "name": tag})

    def handle_data(self, data: str) -> None:
        self.events.append({"type": "text", "data": data})

    def handle_comment(self, data: str) -> None:
        self.events.append({"type": "comment", "data": data})

    def handle_decl(self, decl: str) -> None:
        self.events.append({"type": "doctype"})

    def unknown_decl(self, data: str) -> None:
        self.handle_data(data.removeprefix("CDATA["))


def tokenize(chunks: list[str]) -> list[Event]:
    recorder = Recorder()
    for chunk in chunks:
        recorder.feed(chunk)
    recorder.close()
    return recorder.events


if __name__ == "__main__":
    serve(INTRODUCTION, tokenize)
