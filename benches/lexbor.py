"""Times lexbor's tokenizer and DOM, and prints lines like `nomhtml-diff bench --json`.

Usage: python3 benches/lexbor.py DIR...

It needs selectolax, which holds lexbor, and a C compiler. As in the bench, each page gets a new
parser, and the best whole pass over a set counts.
"""

import ctypes
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import selectolax.lexbor
from selectolax.lexbor import LexborHTMLParser

ROUNDS = 5
SAMPLE = b"<!doctype html><a b=c>d</a><!--<e>--><script><f></script><title><g></title><h-i/>"


def load_tokenizer() -> Callable[[bytes], int]:
    """Returns a function that tokenizes a page and counts its start tags."""
    ctypes.CDLL(selectolax.lexbor.__file__, ctypes.RTLD_GLOBAL)
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("lexbor_tokens.c"), Path(folder, "tokens.so")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, source], check=True)
        count = ctypes.CDLL(str(built)).count_start_tags
    count.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_size_t]
    count.restype = ctypes.c_long
    first_element = LexborHTMLParser("<a>").css("a")[0].tag_id

    def tokenize(page: bytes) -> int:
        start_tags = int(count(page, len(page), first_element))
        if start_tags < 0:
            sys.exit("lexbor failed on a page")
        return start_tags

    if tokenize(SAMPLE) != 4:
        sys.exit("lexbor_tokens.c does not fit this version of lexbor")
    return tokenize


def time_pass(run: Callable[[bytes], object], pages: list[bytes]) -> float:
    start = time.perf_counter()
    for page in pages:
        run(page)
    return time.perf_counter() - start


def time_set(folder: Path, workloads: dict[str, Callable[[bytes], object]]) -> None:
    pages = [path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()]
    if not pages:
        sys.exit(f"{folder}: no pages to time")
    for workload, run in workloads.items():
        seconds = min(time_pass(run, pages) for _ in range(ROUNDS))
        timing = {
            "set": folder.resolve().name,
            "workload": workload,
            "implementation": "lexbor",
            "mb_per_s": round(sum(map(len, pages)) / seconds / 1e6, 1),
            "seconds": seconds,
        }
        print(json.dumps(timing), flush=True)


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    tokens = load_tokenizer()
    for argument in sys.argv[1:]:
        time_set(Path(argument), {"tokens": tokens, "tree": LexborHTMLParser})
