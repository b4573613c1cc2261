"""Times the package against turbohtml, html.parser and pandas, in turns, in one process.

    pip install turbohtml pandas lxml ./python
    python python/benches/compare.py DIR...

Each DIR is a set of pages. Each figure is the best of several passes over the whole set. Every pass
gets new strings, so that no parser finds the UTF-8 that Python has kept from an earlier one.
"""

import argparse
import contextlib
import html.parser
import io
import resource
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pandas
import turbohtml
import turbohtml.migration.stdlib

import nomhtml

Job = Callable[[str], object]


def handlers(base: Any) -> Job:
    """Runs a subclass of `base` that has three handlers."""

    class Counter(base):  # type: ignore[misc]
        count = 0

        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            self.count += len(attrs)

        def handle_endtag(self, tag: str) -> None:
            self.count += 1

        def handle_data(self, data: str) -> None:
            self.count += len(data)

    def run(page: str) -> None:
        parser = Counter()
        parser.feed(page)
        parser.close()

    return run


def tables(read: Job) -> Job:
    """Both libraries raise ValueError for a page without tables."""

    def run(page: str) -> None:
        with contextlib.suppress(ValueError):
            read(page)

    return run


WORKLOADS: dict[str, dict[str, Job]] = {
    "parse": {"nomhtml": nomhtml.parse, "turbohtml": turbohtml.parse},
    "text": {
        "nomhtml": lambda page: nomhtml.parse(page).text(),
        "turbohtml": lambda page: turbohtml.parse(page).to_text(),
    },
    "markdown": {
        "nomhtml": lambda page: nomhtml.parse(page).markdown(),
        "turbohtml": lambda page: turbohtml.parse(page).to_markdown(),
    },
    "select": {
        "nomhtml": lambda page: nomhtml.parse(page).select("a[href]"),
        "turbohtml": lambda page: turbohtml.parse(page).select("a[href]"),
    },
    "handlers": {
        "nomhtml": handlers(nomhtml.HTMLParser),
        "turbohtml": handlers(turbohtml.migration.stdlib.HTMLParser),
        "html.parser": handlers(html.parser.HTMLParser),
    },
    "read_html": {
        "nomhtml": tables(nomhtml.read_html),
        "pandas": tables(lambda page: pandas.read_html(io.StringIO(page), flavor="lxml")),
    },
}


def seconds(job: Job, files: list[bytes], threads: int = 1) -> float:
    """The time that `threads` threads take if each does `job` on every file."""
    sets = [[file.decode(errors="replace") for file in files] for _ in range(threads)]

    def run(pages: list[str]) -> None:
        for page in pages:
            job(page)

    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(run, sets))
    return time.perf_counter() - start


def race(folder: Path, rounds: int, names: list[str]) -> None:
    files = [path.read_bytes() for path in sorted(folder.rglob("*.htm*"))]
    for name in names:
        jobs = WORKLOADS[name]
        passes = [{who: seconds(job, files) for who, job in jobs.items()} for _ in range(rounds)]
        best = {who: min(each[who] for each in passes) for who in jobs}
        ours = best.pop("nomhtml")
        ratios = ", ".join(f"{theirs / ours:.2f} times {who}" for who, theirs in best.items())
        print(f"{folder.name} {name}: {sum(map(len, files)) / ours / 1e6:.0f} MB/s, {ratios}")
    one, two = (min(seconds(nomhtml.parse, files * 4, n) for _ in range(rounds)) for n in (1, 2))
    print(f"{folder.name} parse on two threads: {2 * one / two:.2f} times one")


def memory() -> None:
    """Prints the peak memory as documents come and go, with all that can be made of them."""
    feed = handlers(nomhtml.HTMLParser)
    for number in range(1, 100_001):
        page = f"<noscript></noscript><table><tr><th>k{number}<th>b<tr><td><a href=x>1</a><td>2"
        document = nomhtml.parse(page * 4)
        document.text(), document.markdown(), document.links(), document.meta(), feed(page)
        document.select("a")[0].attrs, document.tables()[0].records(), document.html
        if number in (10_000, 100_000):
            print(f"{number} documents: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss} KiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="DIR", nargs="*", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", action="append", choices=list(WORKLOADS))
    parser.add_argument("--memory", action="store_true", help="also read 100,000 small documents")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", nomhtml.PageWarning)
    if arguments.memory:
        memory()
    for folder in arguments.folders:
        race(folder, arguments.rounds, arguments.only or list(WORKLOADS))


if __name__ == "__main__":
    main()
