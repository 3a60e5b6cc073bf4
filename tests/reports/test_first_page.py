"""The page that stands alone, and the charts."""

import csv
import io
import zipfile

import lxml.etree
import openpyxl
import pytest

from recheck import site
from reports import study
from reports.test_formats import as_page, text_of
from reports.vendors import crowded, said, verified
from trustladder import services
from trustladder.reports import Format, export
from trustladder.reports.model import Report
from trustladder.sample import verify_sample
from web_server import WebServer

DOCUMENTS = [Format.MD, Format.HTML, Format.XLSX, Format.DOCX]
PLANS = [said("Acme", "price", "$96/year", "Pro"), said("Bolt", "price", "$9/month billed annually", "Team")]


def report_of(store, *facts):
    return Report.load(store, services.save_run(store, verified(*facts), label="Vendors"))


def section(store, key="summary", language="en"):
    page = as_page(export(Report.load(store), Format.HTML, language), Format.HTML)
    return page.get_element_by_id(key).text_content()


@pytest.mark.parametrize(("others", "is_a_gap"), [(1, True), (7, False)])
def test_a_profile_misses_only_what_is_commonly_known(store, others, is_a_gap):
    names = ["Cirro", "Dune", "Elm", "Fern", "Gale", "Hale", "Iris"][:others]
    report_of(store, *PLANS, *(said(name, "staff", "many") for name in names))
    assert ("No usable figure" in section(store, "profiles")) is is_a_gap


def test_flagged_facts_are_related_to_the_items_of_the_desk(store):
    report_of(store, said("Acme", "price", "$10"), said("Acme", "price", "$12"))
    assert "2 flagged facts await review" in section(store)
    assert "They make 1 item at the review desk." in section(store)


@pytest.mark.parametrize("format", DOCUMENTS)
def test_every_format_says_who_is_lowest_how_surely_and_by_which_sources(store, format):
    report = report_of(store, *PLANS, said("Cirro", "price", "€5/month billed annually", "Team"))
    text = text_of(export(report, format, "en"), format)
    for words in (
        "3 findings have an official source.",
        "Lowest: Acme (Pro), $96/year (a year; 8 USD a month, worked out) [1].",
        "Highest: Bolt (Team), $9/month billed annually [2]. Medium",
        "Left out: Cirro (another currency: EUR). Sources: acme.example, bolt.example.",
        "Find a second, independent source for Acme",
    ):
        assert words in text


@pytest.mark.parametrize("language", ["en", "vi"])
def test_no_slip_reaches_it(store, language):
    report_of(
        store,
        said("Acme", "withdrawal fee", "$2"),
        said("Bolt", "withdrawal fee", "$3"),
        said("Cirro", "withdrawal fee", "$771", reads="$5"),
        said("Dune", "withdrawal fee", "$772", reads="up to $772"),
        said("Echo", "withdrawal fee", "$773"),
        said("Echo", "withdrawal fee", "$774", site="blog.example"),
        said("Fjord", "withdrawal fee", "$775", published="2020-01-01"),
        said("Acme", "revenue", "$5.0 million", period="2024"),
        said("Acme", "revenue", "$776 million", period="2025", reads="forecast to be $776 million"),
    )
    first = section(store, language=language)
    assert "77" not in first + section(store, "charts") + section(store, "profiles")
    assert all(name in first for name in ("$2", "$3", "Cirro", "Dune", "Echo", "Fjord"))
    assert "$773" in section(store, "conflicts") and "$774" in section(store, "conflicts")


def test_a_flagged_fact_does_not_lend_its_more_precise_figure(store):
    unconfirmed = said("Acme", "revenue", "$1,177,000", site="blog.example") | {"scope": "Asia"}
    run = verified(said("Acme", "revenue", "$1.2 million", "Asia"), unconfirmed)
    assert run.findings[0].value == "$1,177,000" and run.facts[1].needs_review
    services.save_run(store, run, label="Vendors")
    assert "$1.2 million" in section(store) and "177" not in section(store)


def test_findings_that_differ_only_in_billing_are_told_apart(store):
    report = report_of(store, PLANS[1], said("Bolt", "price", "$12/month billed monthly", "Team"))
    for key in ("rest", "weak", "evidence"):
        assert all(f"Team, per month, billed {how}" in section(store, key) for how in ("yearly", "monthly"))
    rows = csv.DictReader(io.StringIO(export(report, Format.CSV, "en").decode("utf-8-sig")))
    assert {row["Terms"] for row in rows} == {"per month, billed yearly", "per month, billed monthly"}


def test_a_derived_figure_shows_its_formula_beside_its_quote(store):
    services.save_run(store, verify_sample(), label="Sample")
    assert "Formula: (1.860 − 1.420) / 1.420 = 31,0%" in section(store, "evidence")


def test_a_full_page_keeps_its_warnings_and_says_what_it_cut(store):
    run_id = services.save_run(store, crowded(), label="Vendors")
    for _ in range(5):
        services.recommend(store, run_id, "Undercut them.", ["1"], by="Minh")
    study.decide(store, run_id, "4", services.Reject())
    services.regrade_study(store, run_id, services.last_policy(store))
    page = as_page(export(Report.load(store, run_id), Format.HTML, "en"), Format.HTML)
    first = page.get_element_by_id("summary").text_content()
    for words in ("This is history", "Do not act", "must not be acted on yet", "more comparisons are under"):
        assert words in first
    assert "rose from $410 million (2024) to $510 million (2025)" in first


def test_a_new_figure_is_told_only_once_taken_and_then_drawn_over_the_rechecks(store):
    with WebServer() as server:
        site.study(store, server.serve("/fees", site.page()))
        server.serve("/fees", site.page("3.000đ"))
        run_id = services.recheck_study(store, allow_private=True)
    assert "A source now gives another figure." in section(store)
    assert ".000đ" not in section(store)
    offer = Report.load(store).finding_of("site").facts[0].verdict.suggestion
    study.decide(store, run_id, "site", services.Fix(offer.quote, offer.value, offer.source_url))
    study.decide(store, run_id, "news", services.Reject())
    assert "2.000đ → 3.000đ [1] Medium" in section(store)
    services.regrade_study(store, run_id, services.last_policy(store))
    assert "rose from 2.000đ" in section(store)
    assert all(
        part in section(store, "charts") for part in ("(run 1)  2.000đ High", "(run 3)  3.000đ Medium")
    )


@pytest.mark.parametrize("format", [Format.XLSX, Format.DOCX])
def test_office_charts_are_native_start_at_nought_and_show_the_grade_twice(store, format):
    weak = said("Bolt", "price", "$9/month billed annually", "Team", site="blog.example")
    data = export(report_of(store, PLANS[0], weak), format, "en")
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        name = next(each for each in file.namelist() if each.endswith("charts/chart1.xml"))
        chart = lxml.etree.fromstring(file.read(name))
    *labels, low, high = chart.xpath("//*[local-name()='v']/text()")
    assert (float(low), float(high), chart.find(".//{*}min").get("val")) == (8, 9, "0")
    assert [label.rpartition(" · ")[2] for label in labels] == ["Medium", "Low"]
    assert [point.find(".//{*}pattFill") is not None for point in chart.iter("{*}dPt")] == [True, False]
    if format is Format.XLSX:
        sheet, cells = chart.findall(".//{*}f")[1].text.replace("$", "").split("!")
        assert [
            cell.value for (cell,) in openpyxl.load_workbook(io.BytesIO(data))[sheet.strip("'")][cells]
        ] == [8, 9]
