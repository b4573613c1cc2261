"""Times `nomhtml markdown` against turbohtml's `to_markdown`, parsing included.

    pip install turbohtml
    python tools/time_markdown.py FOLDER... [--rounds N]

turbohtml is timed inside this process, on bytes already read, without source positions. nomhtml is
timed as a whole process on one core: starting, reading, parsing, converting and printing. They take
turns, and each figure is the best of the rounds.
"""

import argparse
import os
import subprocess
import time
from pathlib import Path

import turbohtml

NOMHTML = os.environ.get("NOMHTML", str(Path(__file__).parent.parent / "target/release/nomhtml"))
# Over the folder in each round, so that starting the process counts for little.
PASSES = 5


def time_folder(folder: Path, rounds: int) -> None:
    files = sorted(folder.glob("*.htm*")) * PASSES
    pages = [file.read_bytes() for file in files]
    command = [NOMHTML, "markdown", "--jobs", "1", *map(str, files)]
    our_size = len(subprocess.run(command, capture_output=True, check=True).stdout)
    ours = theirs = float("inf")
    their_size = 0
    for _ in range(rounds):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        middle = time.perf_counter()
        documents = (turbohtml.parse(page, positions=False, scripting=True) for page in pages)
        their_size = sum(len(document.to_markdown()) for document in documents)
        ours, theirs = min(ours, middle - start), min(theirs, time.perf_counter() - middle)
    megabytes = sum(map(len, pages)) / 1e6
    print(
        f"{folder.name}: nomhtml {megabytes / ours:.0f} MB/s ({our_size} bytes out), "
        f"turbohtml {megabytes / theirs:.0f} MB/s ({their_size} characters out), "
        f"{theirs / ours:.2f} times"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0] if __doc__ else None)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    # Until glibc has seen a large block freed, it returns memory to the system after every page,
    # which halves turbohtml's speed on large pages. A long-running program does not pay that.
    bytearray(30 << 20)
    for folder in arguments.folders:
        time_folder(folder, arguments.rounds)


main()
