"""Times lexbor's DOM through selectolax, and prints lines like `nomhtml-diff bench --json`.

Usage: python3 benches/lexbor.py DIR...

As in the `tree` workload, each page is parsed and its tree dropped, and its best round counts.
"""

import json
import sys
import time
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

ROUNDS = 5


def seconds_to_parse(page: bytes) -> float:
    start = time.perf_counter()
    LexborHTMLParser(page)
    return time.perf_counter() - start


def time_set(folder: Path) -> dict[str, str | float]:
    pages = [path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()]
    if not pages:
        sys.exit(f"{folder}: no pages to time")
    rounds = [[seconds_to_parse(page) for page in pages] for _ in range(ROUNDS)]
    seconds = sum(map(min, zip(*rounds, strict=True)))
    return {
        "set": folder.resolve().name,
        "workload": "tree",
        "implementation": "lexbor",
        "mb_per_s": round(sum(map(len, pages)) / seconds / 1e6, 1),
        "seconds": seconds,
    }


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    for argument in sys.argv[1:]:
        print(json.dumps(time_set(Path(argument))), flush=True)
