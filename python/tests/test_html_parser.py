"""nomhtml.HTMLParser, mostly against the html.parser of the Python that runs the tests."""

import html.parser
import sys
from pathlib import Path

import pytest

import nomhtml

HANDLERS = [name for name in vars(html.parser.HTMLParser) if name.startswith("handle_")]
HANDLERS.append("unknown_decl")
PAGES = Path(__file__).parents[3] / "shared" / "pages"


def recorder(base, **options):
    """A parser that notes each call, with what getpos() and get_starttag_text() then say."""

    def handler(name):
        def note(self, *arguments):
            if name == "handle_data" and self.calls and self.calls[-1][0] == name:
                _, (before,), *place = self.calls.pop()
                self.calls.append((name, (before + arguments[0],), *place))
            else:
                self.calls.append((name, arguments, self.getpos(), self.get_starttag_text()))

        return note

    parser = type("Recorder", (base,), {name: handler(name) for name in HANDLERS})(**options)
    parser.calls = []
    return parser


def calls(base, *chunks, **options):
    parser = recorder(base, **options)
    for chunk in chunks:
        parser.feed(chunk)
    parser.close()
    return parser.calls


def arguments(*chunks, **options):
    return [call[1] for call in calls(nomhtml.HTMLParser, *chunks, **options)]


PAGE = """<!DOCTYPE html PUBLIC "x"><?xml v?><?go now?>
<HTML lang=fr hidden><!-- é --><br/><a href='?a&amp;b' x="">café &lt; &#x41;&#66;
  </A><script>a < b &amp;</script><svg><![CDATA[x>y]]></svg>end"""


@pytest.mark.parametrize("convert_charrefs", [True, False])
@pytest.mark.parametrize("size", [1, 7, 1000])
def test_calls_and_positions_are_pythons(convert_charrefs, size):
    chunks = [PAGE[start : start + size] for start in range(0, len(PAGE), size)]
    expected = calls(html.parser.HTMLParser, PAGE, convert_charrefs=convert_charrefs)
    assert calls(nomhtml.HTMLParser, *chunks, convert_charrefs=convert_charrefs) == expected


# Python 3.15 does not look at a chunk that is shorter than what it is holding back.
@pytest.mark.parametrize("chunks", [["<p>one\n<b>two"], ["a &am", "p; b and c"], ["<p>one<b"]])
def test_the_last_text_comes_without_close_as_in_python(chunks):
    ours, pythons = recorder(nomhtml.HTMLParser), recorder(html.parser.HTMLParser)
    for chunk in chunks:
        ours.feed(chunk)
        pythons.feed(chunk)
    assert (ours.calls, ours.getpos()) == (pythons.calls, pythons.getpos())


def test_positions_hold_across_a_long_document():
    page = "<p>é\n<a href=x>text</a>" * 10_000
    assert calls(nomhtml.HTMLParser, page) == calls(html.parser.HTMLParser, page)


def test_bytes_are_decoded_as_declared_or_named():
    assert arguments(b"<meta charset=gbk>\xbf", bytearray(b"\xe2"))[1] == ("库",)
    assert arguments(b"\xe1", encoding="koi8-r") == [("\u0410",)]
    with pytest.raises(LookupError):
        nomhtml.HTMLParser(encoding="no such")
    with pytest.raises(TypeError, match="str or bytes"):
        nomhtml.HTMLParser().feed(None)


def test_a_lone_surrogate_is_one_replacement_character():
    assert arguments("a\ud800b") == [("a\ufffdb",)]


def test_a_self_closing_tag_is_a_start_and_an_end_by_default():
    seen = []

    class Tags(nomhtml.HTMLParser):
        def handle_starttag(self, tag, attrs):
            seen.append((tag, attrs))

        def handle_endtag(self, tag):
            seen.append(tag)

    Tags().feed("<br a/>")
    assert seen == [("br", [("a", None)]), "br"]


def test_an_exception_reaches_the_caller_and_the_parser_can_be_used_again():
    seen = []

    class Stopper(nomhtml.HTMLParser):
        def handle_starttag(self, tag, attrs):
            seen.append(tag)
            if tag == "b":
                raise StopIteration(tag)

    parser = Stopper()
    with pytest.raises(StopIteration, match="b"):
        parser.feed("<a><b><c>")
    parser.feed("<d>")
    assert seen == ["a", "b", "d"]


@pytest.mark.parametrize("base", [html.parser.HTMLParser, nomhtml.HTMLParser])
class TestAsInPython:
    def test_the_position_after_an_exception_is_that_of_its_token(self, base):
        class Checker(base):
            def handle_endtag(self, tag):
                raise KeyError(self.lineno, self.offset)

        parser = Checker()
        parser.feed("<p>\n")
        with pytest.raises(KeyError) as caught:
            parser.feed("<a>\né</b>\n\n<c>")
        assert caught.value.args == parser.getpos() == (3, 1)
        assert parser.get_starttag_text() == "<a>"

    def test_a_subclass_may_have_an_offset_of_its_own(self, base):
        parser = base()
        parser.offset = 7
        assert parser.offset == 7

    def test_another_base_class_is_left_for_the_subclass_to_start(self, base):
        class Named:
            def __init__(self, name):
                self.name = name

        class Both(base, Named):
            def __init__(self):
                base.__init__(self)
                Named.__init__(self, "both")

        assert Both().name == "both"

    @pytest.mark.parametrize("text", ["AT&T", "Q&", "a &#6"])
    def test_text_that_ends_like_a_reference_comes_whole(self, base, text):
        parser, seen = base(), []
        parser.handle_data = seen.append
        parser.feed(text)
        parser.feed("5")
        parser.close()
        assert seen == [html.unescape(text + "5")]

    def test_a_subclass_of_str_is_read_as_its_characters(self, base):
        text = type("Odd", (str,), {"encode": None})("é" * 5000)
        assert calls(base, text)[0][1] == (text,)


@pytest.mark.parametrize(
    ("codec", "text"),
    [
        *[(codec, "é") for codec in ["latin-1", "utf_8", "utf-8-sig", "utf_16_be", "mac_roman"]],
        *[(codec, "山") for codec in ["cp932", "cp949", "cp950", "euc_jp", "iso2022_jp"]],
    ],
)
def test_pythons_names_for_encodings_are_known(codec, text):
    assert arguments(text.encode(codec), encoding=codec) == [(text,)]
    assert nomhtml.parse(text.encode(codec), encoding=codec).text() == text


def test_a_handler_can_be_swapped_while_the_parser_runs():
    seen = {"a": [], "b": []}

    class Swapper(nomhtml.HTMLParser):
        def handle_starttag(self, tag, attrs):
            self.handle_data = seen[tag].append

    Swapper().feed("0<a>1<b>2<a>3")
    assert seen == {"a": ["1", "3"], "b": ["2"]}


def test_a_subclass_may_call_only_reset_and_set_its_options_after():
    class Old(nomhtml.HTMLParser):
        def __init__(self):
            self.reset()
            self.convert_charrefs = False
            self.lasttag = None
            self.seen = []

        def handle_entityref(self, name):
            self.seen.append((self.lasttag, name))

    parser = Old()
    parser.feed("&lt;<B x>&gt;")
    assert parser.seen == [(None, "lt"), ("b", "gt")]


def test_feeding_from_a_handler_is_an_error_but_another_parser_may_run():
    class Nested(nomhtml.HTMLParser):
        def handle_comment(self, data):
            assert arguments(data) == [("p", [])]
            self.feed(data)

    with pytest.raises(RuntimeError):
        Nested().feed("<!--<p>-->")


def test_a_limit_is_a_typed_error():
    with pytest.raises(nomhtml.LimitError, match="attributes"):
        nomhtml.HTMLParser().feed("<a " + "b " * 200_000 + ">")


def without_duplicate_attributes(call):
    name, (*values,), *place = call
    if name in ("handle_starttag", "handle_startendtag"):
        first = {}
        for key, value in values[1]:
            first.setdefault(key, value)
        values[1] = list(first.items())
    return (name, tuple(values), *place)


@pytest.mark.skipif(sys.version_info < (3, 15), reason="older parsers differ from 3.15's")
@pytest.mark.skipif(not PAGES.is_dir(), reason="there are no real pages beside the project")
def test_real_pages_give_pythons_calls():
    for path in sorted(PAGES.glob("*/*")):
        # Reading in text mode takes out the byte order mark and CR, which Python would keep.
        page = path.read_text(encoding="utf-8-sig", errors="replace")
        expected = list(map(without_duplicate_attributes, calls(html.parser.HTMLParser, page)))
        assert calls(nomhtml.HTMLParser, page) == expected, path
