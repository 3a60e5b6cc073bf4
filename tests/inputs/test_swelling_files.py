"""Small files that would swell in memory, and workbooks that other programs write."""

import json
import tracemalloc

import docx
import pytest

from office_files import rezipped, saved, workbook_with
from trustladder.errors import InputError
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.facts import read_facts
from trustladder.sources.limits import Limits
from trustladder.sources.reading import read_source

URL = "https://a.example/fees"


def workbook(after_the_cells=b""):
    book = workbook_with([["value", "url", "quote"], ["5", URL, "The fee is 5"]])
    return rezipped(
        saved(book), lambda _, xml: xml.replace(b"</sheetData>", b"</sheetData>" + after_the_cells)
    )


def word(body, relation=b""):
    def changed(name, xml):
        end = b"</Relationships>"
        xml = xml.replace(end, relation + end) if "document" in name else xml
        return xml.replace(b"<w:body>", b"<w:body>" + body)

    return rezipped(saved(docx.Document()), changed)


@pytest.mark.parametrize(
    "claimed",
    [
        b'<mergeCells><mergeCell ref="E1:I20000"/></mergeCells>',
        b'<hyperlinks><hyperlink ref="E1:I20000" location="A1"/></hyperlinks>',
    ],
)
def test_a_range_costs_only_the_cells_that_are_filled(claimed):
    read_facts(workbook(), "facts.xlsx")
    tracemalloc.start()
    try:
        [fact] = read_facts(workbook(claimed), "facts.xlsx")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (fact.value, peak < 5_000_000) == ("5", True)


def test_ranges_laid_over_each_other_count_against_the_limit(monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_MAX_SHEET_CELLS", "50")
    with pytest.raises(InputError, match="more than 50 cells"):
        read_facts(workbook(b"<mergeCells>%b</mergeCells>" % (b'<mergeCell ref="A2:C9"/>' * 20)), "f.xlsx")


@pytest.mark.parametrize(
    ("body", "relation"),
    [
        (b"<w:p/>" * 100_000, b""),
        (b"<w:tbl>%b</w:tbl>" % (b'<w:tr><w:trPr><w:gridBefore w:val="63"/></w:trPr></w:tr>' * 2000), b""),
        (
            b'<w:p><w:hyperlink r:id="x"><w:r><w:t>a</w:t></w:r></w:hyperlink></w:p>' * 100,
            b'<Relationship Id="x" Type="t" TargetMode="External" Target="%b"/>' % (b"a" * 50_000),
        ),
    ],
    ids=["empty elements", "skipped cells", "one long link"],
)
def test_a_word_file_is_measured_by_what_it_would_become(monkeypatch, body, relation):
    monkeypatch.setenv("TRUSTLADDER_MAX_PAGE_MB", "2")
    assert read_source(URL, word(b"<w:p><w:r><w:t>Fees</w:t></w:r></w:p>")).text == "Fees"
    assert read_source(URL, word(body, relation)).problem.key == "office.too_large"


def test_a_reply_that_cites_everything_over_and_over_is_refused():
    text = "The fee is 5. " * 200
    cited = [{"type": "url_citation", "url": URL, "start_index": 0, "end_index": len(text)}] * 60
    content = [{"type": "output_text", "text": text, "annotations": cited}]
    reply = {"object": "response", "output": [{"type": "message", "role": "assistant", "content": content}]}
    with pytest.raises(InputError, match="50 times over"):
        read_report(json.dumps(reply).encode(), "reply.json")


def test_a_strict_workbook_is_read_as_facts_and_as_a_source():
    def strict(_, xml):
        for usual in (b"spreadsheetml/2006/main", b"officeDocument/2006/relationships"):
            ours = b"purl.oclc.org/ooxml/" + usual.replace(b"2006/", b"")
            xml = xml.replace(b"schemas.openxmlformats.org/" + usual, ours)
        return xml.replace(b"<workbook ", b'<workbook conformance="strict" ')

    data = rezipped(workbook(), strict)
    assert [fact.quote for fact in read_facts(data, "facts.xlsx")] == ["The fee is 5"]
    assert "The fee is 5" in read_source(URL, data).text


def test_a_filtered_workbook_is_read():
    rule = b'<customFilters><customFilter operator="notEqual" val=" "/></customFilters>'
    filtered = b'<autoFilter ref="A1:C2"><filterColumn colId="0">%b</filterColumn></autoFilter>' % rule
    assert len(read_facts(workbook(filtered), "facts.xlsx")) == 1


def test_the_limits_are_not_looked_up_for_each_row(monkeypatch):
    looked_up, current = [], Limits.current
    monkeypatch.setattr(Limits, "current", lambda: looked_up.append(1) or current())
    row = b"<w:tr><w:tc><w:p><w:r><w:t>5</w:t></w:r></w:p></w:tc></w:tr>"
    assert read_source(URL, word(b"<w:tbl>%b</w:tbl>" % (row * 200))).text.count("5") == 200
    assert len(looked_up) < 50
