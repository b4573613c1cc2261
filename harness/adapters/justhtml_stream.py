"""justhtml's `stream`, for `nomhtml-diff check --against-command`."""

from justhtml import stream
from protocol import Event, serve, start_tag

INTRODUCTION: dict[str, object] = {
    "name": "justhtml",
    "modes": "browser",
    "gaps": ["chunks", "instructions", "self-closing", "force-quirks", "no-scripting"],
}


def tokenize(chunks: list[str]) -> list[Event]:
    events = []
    for event in stream("".join(chunks)):
        match event:
            case ("start", (name, attributes)):
                events.append(start_tag(name, attributes.items(), self_closing=False))
            case ("end", name):
                events.append({"type": "end_tag", "name": name})
            case ("doctype", (name, public_id, system_id)):
                ids = {"public_id": public_id, "system_id": system_id}
                events.append({"type": "doctype", "name": name, **ids})
            case (kind, data):
                events.append({"type": kind, "data": data})
    return events


if __name__ == "__main__":
    serve(INTRODUCTION, tokenize)
