import json
from datetime import date, datetime

import pytest

from trustladder.inputs.sources import read_sources, to_snapshots
from trustladder.rules.snapshot import Access, Medium, Snapshot

URL, KEY = "https://www.a.example/phi/?utm_source=x", "a.example/phi"
TEXT = "Phí rút tiền là 2.000đ cho mỗi giao dịch."
PAGE = f"<!-- saved -->\n<!DOCTYPE html><html><body><p>{TEXT}</p><script>hidden()</script></body></html>"
DAY = date(2026, 5, 20)


def read(content, folder=None):
    return read_sources((content if isinstance(content, str) else json.dumps(content)).encode(), "s", folder)


@pytest.mark.parametrize(
    "content",
    [
        [{"url": URL, "text": TEXT, "published": "2026-05-20", "publisher": "Báo"}],
        {"sources": [{"URL": URL, "html": PAGE, "text": None, "published": "2026-05-20T23:30:00-07:00"}]},
        [{"url": URL, "text": TEXT, "published": day} for day in ("20 May 2026", "ngày 20 tháng 5 năm 2026")],
        {URL: {"text": TEXT, "published": "2026-05-20", "status": "200"}},
        f"Các nguồn\nLink;Nội dung;Ngày đăng;Status\n{URL};{TEXT};20/05/2026;200.0\n",
        f"url\ttext\tpublished\n{URL}\t{TEXT}\t5/20/2026 0:00\n{KEY}\t{TEXT}\t2026/5/20\n",
    ],
)
def test_every_way_of_saving_gives_the_same_source(content):
    assert [(key, source.text.strip(), source.published) for key, source in read(content).items()] == [
        (KEY, TEXT, DAY)
    ]


def test_a_workbook_of_sources(xlsx):
    data = xlsx([["url", "text", "published", "status"], [URL, TEXT, datetime(2026, 3, 4), 200]])
    assert read_sources(data, "s.xlsx", None)[KEY].published == date(2026, 3, 4)


@pytest.mark.parametrize("reader", [to_snapshots, read])
def test_a_mapping_holds_text_unless_it_is_a_whole_page(reader):
    about_html = f"<p> starts a paragraph. {TEXT} <b>x</b>"
    sources = reader({URL: about_html, "b.example": PAGE, "c.example": None})
    assert {key: (source.medium, source.text.strip()) for key, source in sources.items()} == {
        KEY: (Medium.TEXT, about_html),
        "b.example": (Medium.HTML, TEXT),
    }


def test_an_empty_file_is_refused_but_not_an_empty_list(refused):
    assert "is empty" in refused(read, " \n")
    assert read("[]") == {}


def test_colour_codes_are_no_part_of_a_source():
    assert read([{"url": URL, "text": f"\x1b[32m{TEXT}\x1b[0m"}])[KEY].text == TEXT


def test_vietnamese_that_was_saved_garbled_is_refused_unless_it_is_only_one_page(refused):
    garbled = "Cước gửi đi tỉnh là 2.000đ".encode().decode("cp1252")
    assert "wrong encoding" in refused(read, f"url,text\n{URL},{garbled}\n")
    assert len(read(f"url,text\n{URL},{garbled}\nb.example,Cước là 2.000đ\n")) == 2


def test_snapshots_pass_through():
    snapshot = Snapshot(URL, URL, TEXT)
    assert to_snapshots([snapshot]) == to_snapshots({KEY: snapshot}) == {KEY: snapshot}
    assert to_snapshots(None) == to_snapshots({"not a url": TEXT}) == {}


def test_a_failed_page_needs_no_body():
    sources = read([{"url": "a.example", "status": 404}, {"url": "b.example", "status": "403 Forbidden"}])
    assert [source.access for source in sources.values()] == [Access.MISSING, Access.UNREADABLE]


def test_files_are_found_beside_the_sources_file_but_never_for_an_upload(tmp_path, refused):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages" / "phí.html").write_text(PAGE, encoding="utf-8")
    listing = f"url,file\n{URL},pages\\phí.html\n"
    (tmp_path / "sources.csv").write_text(listing, encoding="utf-8")
    assert to_snapshots(tmp_path / "sources.csv")[KEY].text.strip() == TEXT
    assert "row 2: an uploaded sources file cannot refer" in refused(read, listing)
    assert "row 2: there is no file at" in refused(read, listing, tmp_path / "pages")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ({"text": TEXT}, "row 2: “url” must be a web address"),
        ({"url": "b.example"}, "row 2: give exactly one of"),
        ({"url": "b.example", "text": TEXT, "html": PAGE}, "row 2: give exactly one of"),
        ({"url": "b.example", "text": ["a", "b"]}, "row 2: “text” holds a list"),
        ({"url": "b.example", "text": TEXT, "publised": "2026-05-20"}, "Did you mean “published”?"),
        ({"url": "b.example", "text": TEXT, "published": "03/06/2026"}, "day first or month first"),
        ({"url": "b.example", "text": TEXT, "published": "2026-02-30"}, "must be a date"),
        ({"url": "b.example", "text": TEXT, "published": 2026}, "must be a date"),
        ({"url": "b.example", "text": TEXT, "status": "gone"}, "must be an HTTP status"),
        ({"url": "http://a.example/phi", "text": "Phí rút là 3.000đ."}, "same source as row 1"),
        ("b.example", "row 2: expected an object"),
    ],
)
@pytest.mark.parametrize("reader", [to_snapshots, read])
def test_a_row_that_cannot_be_used_is_refused(refused, reader, row, words):
    assert words in refused(reader, [{"url": URL, "text": TEXT}, row])
