"""Tables, records and data frames."""

import math
import re
import subprocess
import sys

import pytest

import nomhtml

ORDERS = """<div id=a><table><caption>Orders</caption>
<tr><th>Order<th>Lines
<tr><td>A-1<td><table><tr><th>Item<th>Price<tr><td>hinge<td>1.204,50 €<tr><td>bolt<td>(3,00)</table>
</table></div>
<div id=b><table><tr><th>Code<th>Count<th>Note<tr><td>007<td>4<td>9<tr><td>012<td>—<td>n/a</table></div>"""


def test_a_table_has_its_grid_its_records_and_the_tables_in_it():
    outer, other = nomhtml.parse(ORDERS).tables()
    assert (outer.caption, outer.path, outer.element.line, other.path) == ("Orders", "1", 1, "2")
    (inner,) = outer.nested
    assert inner.grid == [["Item", "Price"], ["hinge", "1.204,50 €"], ["bolt", "(3,00)"]]
    assert other.records()[0] == {"Code": "007", "Count": "4", "Note": "9"}
    assert outer.records()[0]["Lines"][1] == {"Item": "bolt", "Price": "(3,00)"}


def test_titles_and_notes_stand_beside_the_records():
    rows = "<tr><td colspan=2><b>Stock</b><tr><th>a<th>b<tr><td>1<td>2<tr><td colspan=2>Source: us"
    (table,) = nomhtml.parse(f"<table>{rows}").tables()
    assert (table.records(), table.notes) == ([{"a": "1", "b": "2"}], ["Stock", "Source: us"])


def test_an_element_has_only_its_own_tables():
    document = nomhtml.parse(ORDERS)
    for selector, paths in [("#b", ["2"]), ("#a td + td", ["1.1"]), ("table", ["1"]), ("th", [])]:
        assert [table.path for table in document.select_one(selector).tables()] == paths
    assert document.select_one("#b").tables("hinge") == []


@pytest.mark.parametrize(
    "pattern", ["hinge", "hin.e|nothing", "(3,00", "(?i)HINGE", re.compile("^bo")]
)
def test_a_match_takes_the_innermost_table(pattern):
    (frame,) = nomhtml.read_html(ORDERS, match=pattern)
    assert list(frame.columns) == ["Item", "Price"]


def test_numbers_are_converted_only_on_request():
    assert list(nomhtml.read_html(ORDERS, "Code")[0]["Code"]) == ["007", "012"]
    (prices,) = nomhtml.read_html(ORDERS, "Price", thousands=".", decimal=",")
    assert list(prices["Price"]) == [1204.5, -3.0]
    (counts,) = nomhtml.read_html(ORDERS, "Code", decimal=".")
    assert (list(counts["Code"]), list(counts["Note"])) == ([7, 12], ["9", "n/a"])
    assert counts["Count"][0] == 4 and math.isnan(counts["Count"][1])


def test_no_table_is_an_error_as_in_pandas():
    with pytest.raises(ValueError, match="no tables"):
        nomhtml.read_html(ORDERS, "missing")


def test_an_argument_that_only_pandas_has_is_named():
    with pytest.raises(TypeError, match=r"^unexpected keyword argument 'index_col'"):
        nomhtml.read_html(ORDERS, index_col=0)


def test_pandas_is_needed_only_for_data_frames():
    script = """if True:
        import sys
        sys.modules["pandas"] = None
        import nomhtml
        (table,) = nomhtml.parse("<table><tr><th>a<th>b<tr><td>1<td>2").tables()
        print(table.records())
        table.to_pandas()"""
    run = subprocess.run(
        [sys.executable, "-P", "-c", script], capture_output=True, text=True, check=False
    )
    assert run.stdout == "[{'a': '1', 'b': '2'}]\n"
    assert "nomhtml[pandas]" in run.stderr
