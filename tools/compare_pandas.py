"""Times `nomhtml tables` against pandas' `read_html` with lxml, on generated reports.

    pip install pandas lxml
    python tools/compare_pandas.py [--only large|small] [--rounds N]

pandas is timed inside this process, after its import and a first call. nomhtml is timed as a whole
process on one core: starting, reading, decoding, parsing and printing the grids or the records as
JSON. Each figure is the best of the rounds, and the two must first have found the same cells.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import pandas as pd

T = TypeVar("T")

NOMHTML = os.environ.get("NOMHTML", str(Path(__file__).parent.parent / "target/release/nomhtml"))
PARTS = ["hinge", "crème brûlée", "nut &amp; bolt", "<b>rope</b>, 12 mm", "<a href=/p/7>latch</a>"]
HEADER = ["Depot", "Order", "Part", "Count", "Price", "Due"]

# How many files, and how many bytes in each.
WORKLOADS = {"large": (1, 10_000_000), "small": (500, 8_000)}


def report(size: int, rng: random.Random) -> bytes:
    """A report as an old system exports it: windows-1252, merged cells, some end tags missing."""
    names = "".join(f"<th>{name}</th>" for name in HEADER)
    lines = [f'<html><head><meta charset="windows-1252"></head><body><table><tr>{names}</tr>']
    written = 0
    while written < size:
        for row in range(4):
            depot = f"<td rowspan=4>D{rng.randrange(100)}</td>" if row == 0 else ""
            lines.append(
                f'<tr class="r{row % 2}">{depot}<td>A-{rng.randrange(10**6):06}</td>'
                f"<td>{rng.choice(PARTS)}</td><td align=right>{rng.randrange(500)}"
                f'<td style="text-align:right">{rng.randrange(9000)}.{rng.randrange(100):02} €</td>'
                f"<td>2026-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}</td></tr>"
            )
            written += len(lines[-1]) + 2
    return "\r\n".join([*lines, "</table></body></html>"]).encode("windows-1252")


def with_pandas(files: list[Path]) -> list[pd.DataFrame]:
    return [pd.read_html(file, flavor="lxml")[0] for file in files]


def with_nomhtml(folder: Path, output: str, stdout: int) -> bytes:
    command = [NOMHTML, "tables", "--format", output, "--jobs", "1", str(folder)]
    return subprocess.run(command, stdout=stdout, check=True).stdout


def timed(job: Callable[[], T], rounds: int) -> tuple[float, T]:
    """The least time that `job` takes, and its result."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return min(times), result


def compare(workload: str, folder: Path, rounds: int) -> None:
    count, size = WORKLOADS[workload]
    rng = random.Random(1)
    files = [folder / f"{index:03}.html" for index in range(count)]
    files[0].write_bytes(report(1000, rng))
    with_pandas(files[:1])
    for file in files:
        file.write_bytes(report(size, rng))

    theirs, frames = timed(lambda: with_pandas(files), rounds)
    for output, key in [("json", "grid"), ("records", "records")]:
        lines = with_nomhtml(folder, output, subprocess.PIPE).splitlines()
        for frame, line in zip(frames, lines, strict=True):
            rows = frame.astype(str).to_numpy().tolist()
            expected: dict[str, object] = {
                "grid": [list(frame.columns), *rows],
                "records": [dict(zip(frame.columns, row, strict=True)) for row in rows],
            }
            if json.loads(line)["tables"][0][key] != expected[key]:
                raise SystemExit(f"{workload}: the two found different {key}")
        ours, _ = timed(partial(with_nomhtml, folder, output, subprocess.DEVNULL), rounds)
        times = f"pandas {theirs:.3f} s, nomhtml {ours:.3f} s, {theirs / ours:.1f} times"
        print(f"{workload}, {output}: {times}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Times `nomhtml tables` against pandas.")
    parser.add_argument("--only", choices=list(WORKLOADS))
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    for workload in [arguments.only] if arguments.only else WORKLOADS:
        with tempfile.TemporaryDirectory() as folder:
            compare(workload, Path(folder), arguments.rounds)


if __name__ == "__main__":
    main()
