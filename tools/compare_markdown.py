"""Checks what `nomhtml markdown` keeps of real pages, once cmark-gfm has rendered it.

    python tools/compare_markdown.py FOLDER... [--show N]
    python tools/compare_markdown.py --generated 5000

The words are those of `nomhtml text`, counted with their repeats. A tidy table joins `$` and `5` from
two cells into `$5`, which loses both words, so "bare words" counts again with currency signs,
brackets and `%` as words of their own. The headings, list items and links are those of the page that
show some text: each is looked for in the rendered Markdown, a heading by its level and words, an item
by its first word, and a link by its address. Those inside `pre` are counted apart, because fenced
code cannot hold them. Both counts of words are printed, for each folder and over all. The exit status
is 1 if a folder keeps fewer than 99.5% of its bare words, or if any raw HTML or script address gets
through.

`--generated` converts seeded tangles of markup and of Markdown's own signs, and requires the
characters of `text` from each, white space aside.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

NOMHTML = os.environ.get("NOMHTML", str(Path(__file__).parent.parent / "target/release/nomhtml"))
EXTENSIONS = ["table", "strikethrough", "autolink", "tasklist", "footnotes"]
CMARK = ["cmark-gfm", *(word for name in EXTENSIONS for word in ("-e", name))]
BASE = "https://base.example/folder/"
KINDS = ["words", "bare words", "headings", "items", "links"]

TAGS = "b i s code p div br br blockquote ul li li h2 pre a a img hr sup"
ATTRIBUTES = ["href=a", "href='(b'", "href=javascript:x", "href='c|&amp;lt;'", "src=d alt=*"]
SIGNS = "a b 7 é 語 a b * ** _ ` `` ~ ~~ [ ] ( ) ! # - + = : . | \\ ^ $ € ： “ 1. --- [x] :-"
TEXTS = [
    *SIGNS.split(),
    *["&lt;", "&gt;", "&amp;", "amp;", "&nbsp;", "&#13;", "http://a.example", "www.a.example"],
    *[" "] * 8,
]


def run(command: list[str], given: str = "") -> str:
    done = subprocess.run(command, input=given.encode(), capture_output=True, check=False)
    if done.returncode > 1:
        sys.exit(f"{' '.join(command)}: {done.stderr.decode()}")
    return done.stdout.decode()


def contents(page: Path, outside_pre: bool = True) -> dict[str, Counter[str]]:
    """What a page shows, of each kind. Hidden elements are removed by reading them as `text` does."""
    found: dict[str, Counter[str]] = {kind: Counter() for kind in KINDS}
    text = run([NOMHTML, "text", str(page)])
    found["words"].update(text.split())
    found["bare words"].update(re.sub(r"[$€£¥%()]", r" \g<0> ", text).split())
    # Each element gets signs around its content, which `text` then shows or hides with it.
    html = run([NOMHTML, "tree", "--scripting", "--format", "html", str(page)])
    addresses = []

    def mark(tag: re.Match[str]) -> str:
        if tag["end"]:
            return f"⟦/{tag['name']}⟧{tag[0]}"
        addresses.append(tag[0])
        return f"{tag[0]}⟦{tag['name']} {len(addresses) - 1}⟧"

    tags = r'<(?P<end>/?)(?P<name>h[1-6]|li|a|pre)( [^\s=>]+="[^"]*")*>'
    marked = run([NOMHTML, "text", "--encoding", "utf-8"], re.sub(tags, mark, html))
    anchors: list[str] = []
    opened: list[tuple[str, int, int]] = []
    for sign in re.finditer(r"⟦(/?)(\w+) ?(\d*)⟧", marked):
        if not sign[1]:
            opened.append((sign[2], int(sign[3]), sign.end()))
            continue
        if not opened or opened[-1][0] != sign[2]:
            continue
        name, number, start = opened.pop()
        words = re.sub("⟦[^⟧]*⟧", "", marked[start : sign.start()]).split()
        if not words or name == "pre" or outside_pre == any(it[0] == "pre" for it in opened):
            continue
        if name == "a":
            anchors.append(addresses[number] + "</a>")
        elif name == "li":
            found["items"][
                next((it for it in words if not re.fullmatch(r"\w{1,4}\.", it)), "")
            ] += 1
        else:
            found["headings"][f"{name} {''.join(words)}"] += 1
    base = run([NOMHTML, "select", "base[href]", str(page)])
    command = [NOMHTML, "links", "--encoding", "utf-8", "--base", BASE, "--json"]
    links = run(command, base + "".join(anchors)).splitlines()
    found["links"].update(unquote(json.loads(link)["url"]) for link in links)
    return found


def shares(kept: Counter[str], total: Counter[str]) -> str:
    return ", ".join(f"{k} {kept[k]}/{total[k]} ({kept[k] / max(total[k], 1):.2%})" for k in KINDS)


def compare_folder(
    folder: Path, show: int, scratch: Path, all_kept: Counter[str], all_total: Counter[str]
) -> bool:
    kept: Counter[str] = Counter()
    total: Counter[str] = Counter()
    in_pre = leaks = 0
    for page in sorted(folder.glob("*.htm*")):
        rendered = run(CMARK, run([NOMHTML, "markdown", "--base", BASE, str(page)]))
        # This is what cmark-gfm leaves of raw HTML and of an unsafe link.
        leaks += rendered.count("<!-- raw HTML omitted -->") + rendered.count('<a href="">')
        scratch.write_text(f"<meta charset=utf-8>{rendered}", encoding="utf-8")
        before, after = contents(page), contents(scratch)
        if b"<pre" in page.read_bytes().lower():
            in_pre += sum(contents(page, outside_pre=False)[kind].total() for kind in KINDS[2:])
        for kind in KINDS:
            lost = before[kind] - after[kind]
            total[kind] += before[kind].total()
            kept[kind] += before[kind].total() - lost.total()
            if lost and show:
                print(f"  {page.name}: {lost.total()} {kind}: {lost.most_common(show)}")
    print(f"{folder.name}: {shares(kept, total)}; inside pre {in_pre}; leaks {leaks}")
    all_kept.update(kept)
    all_total.update(total)
    return leaks == 0 and kept["bare words"] >= 0.995 * total["bare words"] > 0


def tangle(rng: random.Random) -> str:
    def piece() -> str:
        tag = rng.choice(TAGS.split())
        start = f"<{tag} {rng.choice(ATTRIBUTES)}>" if tag in ("a", "img") else f"<{tag}>"
        return rng.choices([rng.choice(TEXTS), start, f"</{tag}>"], [6, 3, 2])[0]

    return "".join(piece() for _ in range(rng.randrange(30)))


def compare_generated(count: int, folder: Path) -> bool:
    pages = [tangle(random.Random(seed)) for seed in range(count)]
    for number, page in enumerate(pages):
        (folder / f"{number}.html").write_text(f"<meta charset=utf-8>{page}", encoding="utf-8")
    for command in "text", "markdown":
        run([NOMHTML, command, "--out-dir", str(folder / "out"), *map(str, folder.glob("*.html"))])
    (folder / "back").mkdir()
    for number in range(count):
        rendered = run([*CMARK, str(folder / f"out/{number}.html.md")])
        rendered = rendered.replace("<!-- raw HTML omitted -->", " LEAK ")
        (folder / f"back/{number}.html").write_text(f"<meta charset=utf-8>{rendered}", "utf-8")
    run([NOMHTML, "text", "--out-dir", str(folder / "again"), str(folder / "back")])
    failures = 0
    for number, page in enumerate(pages):
        names = [f"out/{number}.html.txt", f"again/{number}.html.txt", f"out/{number}.html.md"]
        text, again, markdown = ((folder / name).read_text("utf-8") for name in names)
        # A raised number beside an image needs no `^`.
        if re.sub(r"[\s^]", "", text) != re.sub(r"[\s^]", "", again):
            failures += 1
            print(f"{page!r}\n  Markdown {markdown!r}\n  reads as {again!r}")
    print(f"{count - failures} of {count} generated pages keep their text exactly")
    return failures == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0] if __doc__ else None)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--show", type=int, default=0, help="print this many losses for each page")
    parser.add_argument("--generated", type=int, default=0, help="how many pages to generate")
    arguments = parser.parse_args()
    if not arguments.folders and not arguments.generated:
        parser.error("give a folder or --generated")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        passed = [compare_generated(arguments.generated, scratch)] if arguments.generated else []
        kept: Counter[str] = Counter()
        total: Counter[str] = Counter()
        rendered = scratch / "rendered.htm"
        for folder in arguments.folders:
            passed.append(compare_folder(folder, arguments.show, rendered, kept, total))
        if len(arguments.folders) > 1:
            print(f"all: {shares(kept, total)}")
    sys.exit(0 if all(passed) else 1)


main()
