import csv
import io
import zipfile

import lxml.etree
import lxml.html
import openpyxl
import pytest
from markdown_it import MarkdownIt

from reports import study
from trustladder import services, verify
from trustladder.auditing.audit_report import audit_report
from trustladder.auditing.outcome import Audit
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.sources import to_snapshots
from trustladder.messages import message
from trustladder.reports import Format, export
from trustladder.reports.audit_page import audit_page
from trustladder.reports.blocks import one_line
from trustladder.reports.model import Report
from trustladder.reports.run_changes import run_json
from trustladder.rules.policy import Policy
from trustladder.sources.gaps import Gap


@pytest.fixture
def hostile(store):
    return Report.load(store, study.save_hostile(store))


def as_page(data, format):
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return lxml.html.fromstring(markdown.render(data.decode()) if format is Format.MD else data.decode())


def cells_of(data):
    return [cell for sheet in openpyxl.load_workbook(io.BytesIO(data)) for row in sheet for cell in row]


def csv_cells(data, delimiter=","):
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter)
    return [cell for row in rows for cell in row]


def text_of(data, format):
    if format is Format.XLSX:
        return " ".join(str(cell.value) for cell in cells_of(data))
    if format is Format.DOCX:
        document = zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml")
        return "".join(lxml.etree.fromstring(document).xpath("//*[local-name()='t']/text()"))
    return " ".join(csv_cells(data)) if format is Format.CSV else as_page(data, format).text_content()


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize(("language", "grade"), [("en", "Medium"), ("vi", "Trung bình")])
def test_every_format_holds_every_fact(store, format, language, grade):
    text = text_of(export(Report.load(store, study.save(store)), format, language), format)
    assert grade in text
    assert "QUOTE_KHONG_KHOP" in text
    for fact in study.FACTS:
        assert all(fact[name] in text for name in ("value", "quote", "source_url"))


def test_every_export_of_an_earlier_run_names_the_current_one(store):
    first = study.save(store)
    current = services.regrade_study(store, first, services.last_policy(store))
    cited = read_report(f"Ví Y thu phí rút 2.000đ ({study.OWN}).".encode(), "report.md")
    audit = Audit.of(cited, audit_report(cited, to_snapshots(study.PAGES), Policy(), True))
    for run_id in (first, current):
        report = Report.load(store, run_id)
        texts = [text_of(export(report, format, "en"), format) for format in Format]
        texts.append(audit_page(audit, "report.md", "en", report.info).decode())
        assert {f"The current run is {current}." in text for text in texts} == {run_id == first}
        told = run_json(report, "en").items() >= {"study": "facts.csv", "current_run": current}.items()
        assert told == (run_id == first)


@pytest.mark.parametrize("format", [Format.MD, Format.HTML, Format.XLSX, Format.DOCX])
def test_a_report_names_its_study_and_the_pages_that_went_unread(store, format):
    gap = Gap("https://y.example/locked", message("reasons.source.not_supplied"))
    run = verify(study.FACTS, study.SOURCES, offline=True)
    services.save_run(store, run, label="facts.csv", study="Wallet fees", unread=(gap,))
    text = text_of(export(Report.load(store), format, "en"), format)
    assert "Wallet fees" in text
    assert gap.say("en") in text


@pytest.mark.parametrize("format", [Format.MD, Format.HTML, Format.XLSX, Format.DOCX])
def test_hostile_text_is_shown_as_it_is(hostile, format):
    text = text_of(export(hostile, format, "en"), format)
    assert text.count(one_line(study.HOSTILE)) > 5
    assert text.count(study.HOSTILE[:100]) == text.count("=1+1")  # a study's name is cut short


@pytest.mark.parametrize("format", [Format.MD, Format.HTML])
def test_pages_load_nothing_and_link_only_to_http(hostile, format):
    page = as_page(export(hostile, format, "en"), format)
    assert not page.xpath("//img | //script | //link | //code | //s | //b | //ol")
    assert len(page.xpath("//h1")) == 1
    assert all(link.startswith(("https://", "#f")) for link in page.xpath("//@href"))
    assert "https://y.example/a%29%22%3E%3Cb%3E%28x" in page.xpath("//@href")


@pytest.mark.parametrize("format", [Format.XLSX, Format.DOCX])
def test_office_files_link_only_to_http(hostile, format):
    archive = zipfile.ZipFile(io.BytesIO(export(hostile, format, "en")))
    parts = (
        lxml.etree.fromstring(archive.read(name)) for name in archive.namelist() if name.endswith(".rels")
    )
    links = [link for part in parts for link in part.xpath("//*[@TargetMode='External']/@Target")]
    assert links
    assert all(link.startswith("https://") for link in links)


def test_a_workbook_holds_no_formula(hostile):
    assert {cell.data_type for cell in cells_of(export(hostile, Format.XLSX, "en"))} <= {
        "s",
        "n",
        "inlineStr",
    }


def test_a_count_in_a_workbook_stands_under_its_heading(hostile):
    counts = [cell for cell in cells_of(export(hostile, Format.XLSX, "en")) if isinstance(cell.value, int)]
    assert {cell.alignment.horizontal for cell in counts} == {"left"}


@pytest.mark.parametrize("delimiter", ",;")
def test_a_csv_holds_no_formula(hostile, delimiter):
    cells = csv_cells(export(hostile, Format.CSV, "en"), delimiter)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_a_negative_figure_is_left_alone_in_a_csv(store):
    study.save(store, [{**study.FACTS[0], "value": "-2,5%"}])
    assert "-2,5%" in csv_cells(export(Report.load(store), Format.CSV, "en"))
