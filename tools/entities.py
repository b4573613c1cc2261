"""Print the named character references for src/grammar/entities.txt.

They come from Python's standard library, so that a mistake in the table that
html5ever uses cannot hide one in ours.
"""

from html.entities import html5


def main() -> None:
    for name, value in sorted(html5.items()):
        print(name, *(f"{ord(character):X}" for character in value))


if __name__ == "__main__":
    main()
