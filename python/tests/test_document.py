"""parse(), documents and elements."""

import gc
import gzip
import io
import threading

import pytest

import nomhtml

pytestmark = pytest.mark.filterwarnings("error")

LATIN = b"<meta charset=latin1><p>caf\xe9"


def warc(*pages):
    def record(address, page):
        body = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + page
        head = f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {address}\r\n"
        head += f"Content-Type: application/http\r\nContent-Length: {len(body)}\r\n\r\n"
        return head.encode() + body + b"\r\n\r\n"

    return b"".join(record(*page) for page in pages)


def test_every_kind_of_source_gives_the_same_text(tmp_path):
    path = tmp_path / "page.html"
    path.write_bytes(LATIN)
    with path.open("rb") as binary, path.open(encoding="latin1") as text:
        sources = [LATIN, bytearray(LATIN), gzip.compress(LATIN), path, binary, text]
        for source in [*sources, io.BytesIO(LATIN), LATIN.decode("latin1")]:
            assert nomhtml.parse(source).text() == "café"
    assert nomhtml.parse(LATIN).encoding == "windows-1252"


def test_a_str_is_never_opened(tmp_path):
    path = tmp_path / "secret.html"
    path.write_text("hidden words")
    with pytest.warns(nomhtml.PageWarning, match="Path"):
        assert nomhtml.parse(str(path)).text() == str(path)


def test_xhtml_is_known_by_its_name_or_its_declaration(tmp_path):
    path = tmp_path / "chapter.xhtml"
    path.write_text("<title/>one")
    declared = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><title/>one'
    with path.open("rb") as file:
        for source in [path, file, declared]:
            assert nomhtml.parse(source).text() == "one"
    assert nomhtml.parse("<title/>one", syntax="xhtml").text() == "one"


def test_an_archive_gives_each_page_with_its_own_base():
    archive = warc(("https://a.example/d/", b"<a href=x>"), ("https://b.example/", b"<a href=y>"))
    links = [document.links() for document in nomhtml.parse_all(archive)]
    assert links == [["https://a.example/d/x"], ["https://b.example/y"]]
    with pytest.warns(nomhtml.PageWarning, match="parse_all"):
        assert nomhtml.parse(archive).base == "https://a.example/d/"


def test_elements_have_relatives_and_keep_their_document_alive():
    item = nomhtml.parse("<ul id=u>\n<li A=1 b>one<li>two <b hidden>x</b></ul>").select_one("li")
    gc.collect()
    assert (item.name, item.attrs, item.line) == ("li", {"a": "1", "b": ""}, 2)
    assert (item["A"], item.get("c", 0), "b" in item) == ("1", 0, True)
    other = item.next_sibling
    assert (other.text(), other.text(hidden=True), other.text_content) == ("two", "two x", "two x")
    assert other.previous_sibling == item != other
    assert item.parent.children == [item, other]
    assert {item.closest("#u"), other.parent} == {item.parent}
    assert other.html == '<li>two <b hidden="">x</b></li>'
    with pytest.raises(KeyError):
        item["c"]


def test_selectors_see_into_noscript_but_text_does_not():
    document = nomhtml.parse("<noscript>Turn on scripts<a href=https://a.example/></a></noscript>x")
    assert document.text() == "x"
    assert (len(document.select("a")), document.links()) == (1, ["https://a.example/"])


def test_style_sheets_count_only_when_asked():
    document = nomhtml.parse("<style>i { display: none }</style>shown <i>not</i>")
    assert (document.text(), document.text(css=True)) == ("shown not", "shown")


def test_lost_content_and_a_guessed_encoding_are_warnings():
    with pytest.warns(nomhtml.PageWarning, match="line 2") as caught:
        nomhtml.parse("<p>one\n<a href='x>two<p>three")
    assert caught[0].filename == __file__
    with pytest.warns(nomhtml.PageWarning, match="encoding="):
        nomhtml.parse(b"<p>\xa35")
    assert nomhtml.parse(b"<p>\xa35", encoding="latin1").text() == "£5"


def test_errors_are_typed(tmp_path):
    with pytest.raises(nomhtml.SelectorError):
        nomhtml.parse("").select("a[")
    with pytest.raises(nomhtml.LimitError, match="open_elements"):
        nomhtml.parse("<div>" * 9, limits={"open_elements": 5})
    with pytest.raises(nomhtml.LimitError, match="output_per_byte"):
        _ = nomhtml.parse(
            f"<p><b a={'x' * 9000}>" + "<p>x" * 900, limits={"output_per_byte": 1}
        ).html
    with pytest.raises(nomhtml.FormatError, match="PDF"):
        nomhtml.parse(b"%PDF-1.7\n")
    with pytest.raises(FileNotFoundError, match="none.html"):
        nomhtml.parse(tmp_path / "none.html")
    with pytest.raises(TypeError):
        nomhtml.parse(7)
    for options in [{"limits": {"depth": 1}}, {"base": "no address"}, {"syntax": "xml"}]:
        with pytest.raises(ValueError):
            nomhtml.parse("", **options)


def test_lone_surrogates_do_no_harm():
    document = nomhtml.parse("<p a\udc80=b>\ud800")
    assert (document.text(), document.select_one("[a\udc80]").get("a\udc80")) == ("\ufffd", "b")


def test_a_long_str_of_any_characters_is_read_whole():
    text = "é日🌊\ud800" * 2000
    assert nomhtml.parse(text).text() == text.replace("\ud800", "\ufffd")


def test_threads_can_share_a_document():
    document, counts = nomhtml.parse("<noscript></noscript>" + "<p>x" * 5000), []
    jobs = [lambda: counts.append(len(document.select("p")))] * 4
    threads = [threading.Thread(target=job) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert counts == [5000] * 4


def test_all_that_is_public_has_a_docstring():
    for name in set(nomhtml.__all__) - {"__version__"}:
        item = getattr(nomhtml, name)
        members = [getattr(item, it) for it in vars(item) if not it.startswith("_")]
        assert all(it.__doc__ for it in [item, *members]), name
