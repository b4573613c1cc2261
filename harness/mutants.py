"""Plants faults of the kinds that a grammar can have, and counts how many the harness finds.

Usage: python3 harness/mutants.py [--sample N] [--seed N] [--seconds N] [--only TEXT] [--list]

It works on a copy of the last commit, in target/planted. See docs/mutants.md.
"""

import argparse
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Each folder of src that is mutated, and its share of a sample. Its judge is the test of its name.
SHARES = {"construct": 0.5, "grammar": 0.35, "encoding": 0.15}
BUILD = "cargo test -q --profile mutants -p nomhtml-harness --no-default-features --test judge"
# Some mutants allocate without end.
MEMORY = 4 << 30

TOKEN = re.compile(
    r"""//[^\n]* | r\#".*?"\# | b?"(?:\\.|[^"\\])*" | b?'(?:\\x..|\\u\{\w+\}|\\.|[^'\\])'
        | '?\w+ | \|\| | \S""",
    re.VERBOSE | re.DOTALL,
)
CHARACTER = re.compile(r"\\x..|\\u\{\w+\}|\\.|.", re.DOTALL)
CLOSING = {"(": ")", "[": "]", "{": "}"}
# What is inside these is a message, a name for `explain`, or an instruction to the compiler.
NOT_LOGIC = {
    "rule",
    "states",
    "expect",
    "write",
    "panic",
    "unreachable",
    "assert",
    "debug_assert",
    "concat",
}
# The tests, the codes and sentences of repairs, and what serves only `explain` or others' grammars.
NOT_PARSING = {"tests.rs", "repair.rs", "state.rs", "trace.rs", "source.rs"}


@dataclass(frozen=True)
class Mutant:
    """`path` with the text from `start` to `end` replaced."""

    path: Path
    kind: str
    start: int
    end: int
    replacement: str

    def apply(self, source: str) -> str:
        # What follows stays on its line, so the compiler can keep its code.
        lines = "\n" * source.count("\n", self.start, self.end) * (self.path.suffix == ".rs")
        return source[: self.start] + self.replacement + lines + source[self.end :]

    def describe(self, source: str) -> str:
        line = source.count("\n", 0, self.start) + 1
        old = " ".join(source[self.start : self.end].split())
        return (
            f"{self.path}:{line}\t{self.kind}\t{old[:70]} -> {self.replacement[:70] or '(dropped)'}"
        )


class Source:
    """The tokens of a Rust file's logic: no comments, tests, attributes or messages."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        found = TOKEN.finditer(text.split("#[cfg(test)]")[0])
        self.tokens = [token for token in found if not token[0].startswith("//")]
        self.words = [token[0] for token in self.tokens] + ["", ""]
        self.partner: dict[int, int] = {}
        opened = []
        for index, word in enumerate(self.words):
            if word in CLOSING:
                opened.append(index)
            elif word in CLOSING.values():
                self.partner[opened[-1]], self.partner[index] = index, opened[-1]
                opened.pop()

    def logic(self) -> Iterator[int]:
        index = 0
        while index < len(self.tokens):
            word, after = self.words[index : index + 2]
            if word == "#" and after == "[" or word in NOT_LOGIC and after in ("(", "!"):
                index = self.partner[index + 1 + (after == "!")]
            elif word in ("Debug", "Display") and after == "for":
                index = self.partner[self.words.index("{", index)]
            else:
                yield index
            index += 1

    def replace(self, kind: str, first: int, last: int, text: str = "") -> Mutant:
        return Mutant(self.path, kind, self.tokens[first].start(), self.tokens[last].end(), text)

    def items(self, opening: int) -> list[tuple[int, int]]:
        """The first and last token of each item of a list, with its comma."""
        items, first, index = [], opening + 1, opening + 1
        while index < self.partner[opening]:
            index = self.partner[index] if self.words[index] in CLOSING else index
            if self.words[index] == "," or index + 1 == self.partner[opening]:
                items.append((first, index))
                first = index + 1
            index += 1
        return items

    def mutants(self, dice: random.Random) -> Iterator[Mutant]:
        words = self.words
        for index in self.logic():
            word, before, after = words[index], words[index - 1], words[index + 1]
            is_message = self.path.name == "error.rs" and " " in word
            if re.fullmatch(r"""b?".+"|b?'.+'""", word, re.DOTALL) and not is_message:
                yield self.replace("byte", index, index, misspelt(word, dice))
            if word in ("keyword", "literal") and after == "(" and before != "fn":
                other = "literal" if word == "keyword" else "keyword"
                yield self.replace("case", index, index, f"crate::grammar::leaf::{other}")
            if words[index - 2 : index + 1] == ["alt", "(", "("]:
                yield from (self.replace("alternative", *item) for item in self.items(index))
            if word == "[" and before in ("&", "=", "(") and len(self.items(index)) > 1:
                # The standard's states are only labels.
                items = (it for it in self.items(index) if not words[it[0]].endswith("State"))
                yield from (self.replace("entry", *item) for item in items)
            if is_pattern(word) and before != ":":
                last = self.partner[index + 1] if after == "(" else index
                if words[last + 1] == "|" and is_pattern(words[last + 2]):
                    yield self.replace("alternative", index, last + 1)
                elif (
                    before == "|"
                    and words[last + 1] not in (":", ".", "{")
                    and words[index - 2] != "|"
                ):
                    yield self.replace("alternative", index - 1, last)


def is_pattern(word: str) -> bool:
    return re.match(r"""[A-Z]|b?["']""", word) is not None


def misspelt(literal: str, dice: random.Random) -> str:
    """The literal with one character changed into another, in either case."""
    start = 2 if literal.startswith("b") else 1
    characters = CHARACTER.findall(literal[start:-1])
    at = dice.randrange(len(characters))
    characters[at] = "j" if characters[at].lower() == "q" else "q"
    return literal[:start] + "".join(characters) + literal[-1]


def all_mutants(work: Path, folder: str, dice: random.Random) -> list[Mutant]:
    mutants: list[Mutant] = []
    for file in sorted((work / "src" / folder).rglob("*.rs")):
        if file.name not in NOT_PARSING:
            mutants += Source(file.relative_to(work), file.read_text()).mutants(dice)
    # The named references would crowd out all else, so they get as many as a table in the code.
    for file in sorted((work / "src" / folder).rglob("*.txt")):
        lines = dice.sample(list(re.finditer(r".+\n", file.read_text())), 20)
        mutants += (Mutant(file.relative_to(work), "entry", *line.span(), "") for line in lines)
    return mutants


def judge(work: Path, folder: str, seconds: int) -> str:
    """`unviable`, `survived`, or `killed` and by which property."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    build = [*BUILD.split(), "--no-run", "--message-format=json"]
    built = subprocess.run(build, cwd=work, capture_output=True, text=True, check=False)
    if built.returncode != 0:
        return "unviable"
    program = re.findall(r'"executable":"([^"]+)"', built.stdout)[-1]
    environment = {**os.environ, "RAYON_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
    run = subprocess.run(
        [program, "--exact", folder],
        env=environment,
        preexec_fn=limit,
        capture_output=True,
        check=False,
    )
    if run.returncode == 0:
        return "survived"
    if run.returncode == -signal.SIGXCPU:
        return "survived (out of time)"
    named = re.search(rb"^([a-z-]+): ", run.stdout + run.stderr, re.MULTILINE)
    return f"killed ({named[1].decode() if named else 'abort'})"


def snapshot() -> Path:
    work = ROOT / "target" / "planted"
    for entry in work.glob("*"):
        if entry.name != "target":
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    work.mkdir(parents=True, exist_ok=True)
    archive = subprocess.run(["git", "archive", "HEAD"], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-xm"], cwd=work, input=archive.stdout, check=True)
    # Forced inlining changes no result, and would make every rebuild ten times as long.
    for file in (work / "src").rglob("*.rs"):
        file.write_text(file.read_text().replace("#[inline(always)]", ""))
    return work


def draw(work: Path, seed: int) -> list[tuple[str, Mutant]]:
    """Every mutant, in a random order in which each folder has its share of any first part."""
    turns = []
    for folder, share in SHARES.items():
        dice = random.Random(f"{seed} {folder}")
        mutants = all_mutants(work, folder, dice)
        dice.shuffle(mutants)
        turns += [(index / share, folder, mutant) for index, mutant in enumerate(mutants)]
    return [(folder, mutant) for _, folder, mutant in sorted(turns, key=lambda turn: turn[0])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=400, help="how many that compile to try")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=int, default=600, help="the CPU time that a judge gets")
    parser.add_argument("--only", default="", help="try only those whose line matches this pattern")
    parser.add_argument("--list", action="store_true", help="print every mutant, and try none")
    arguments = parser.parse_args()
    work, outcomes, sound = snapshot(), Counter[tuple[str, str]](), set[str]()
    for folder, mutant in draw(work, arguments.seed):
        source = (work / mutant.path).read_text()
        line = mutant.describe(source)
        if not re.search(arguments.only, line):
            continue
        if arguments.list:
            print(line)
            continue
        if folder not in sound and not judge(work, folder, arguments.seconds).startswith("surv"):
            sys.exit(f"The judge of {folder} fails without a mutant: {BUILD} {folder}")
        sound.add(folder)
        (work / mutant.path).write_text(mutant.apply(source))
        outcome = judge(work, folder, arguments.seconds)
        (work / mutant.path).write_text(source)
        outcomes[folder, outcome.split()[0]] += 1
        print(f"{outcome}\t{line}", flush=True)
        if sum(n for (_, it), n in outcomes.items() if it != "unviable") == arguments.sample:
            break
    for (folder, outcome), count in sorted(outcomes.items()):
        print(f"{folder}: {count} {outcome}")
    return int(any(outcome == "survived" for _, outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
