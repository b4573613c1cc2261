"""turbohtml's tokenizer, for `nomhtml-diff check --against-command`."""

from protocol import Event, serve, start_tag
from turbohtml import Token, Tokenizer, TokenType


def event(token: Token) -> Event:
    match token.type:
        case TokenType.START_TAG:
            return start_tag(token.tag, token.attrs or [], self_closing=token.self_closing)
        case TokenType.END_TAG:
            return {"type": "end_tag", "name": token.tag}
        case TokenType.COMMENT:
            return {"type": "comment", "data": token.data}
        case TokenType.PROCESSING_INSTRUCTION:
            return {"type": "pi", "target": token.target, "data": token.data}
        case TokenType.DOCTYPE:
            ids = {"public_id": token.public_id, "system_id": token.system_id}
            return {
                "type": "doctype",
                "name": token.name,
                "force_quirks": token.force_quirks,
                **ids,
            }
        case _:
            return {"type": "text", "data": token.data}


def tokenize(chunks: list[str]) -> list[Event]:
    tokenizer = Tokenizer()
    events = [event(token) for chunk in chunks for token in tokenizer.feed(chunk)]
    return events + [event(token) for token in tokenizer.close()]


if __name__ == "__main__":
    serve({"name": "turbohtml", "modes": "browser", "gaps": ["no-scripting"]}, tokenize)
