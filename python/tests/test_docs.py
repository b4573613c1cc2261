"""The examples in the manual and the README run."""

import re
from pathlib import Path

import pytest

PYTHON = Path(__file__).parents[1]


@pytest.mark.parametrize("page", [PYTHON / "README.md", PYTHON.parent / "docs" / "python.md"])
def test_examples(page):
    examples = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})  # noqa: S102
