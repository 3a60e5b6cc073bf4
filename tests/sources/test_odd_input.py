"""Faults that fuzzing and re-saved files found. Work is counted in calls, not seconds."""

import cProfile
import pstats

import pytest

from office_files import rezipped, saved, workbook_with
from trustladder.errors import InputError
from trustladder.inputs.cited.pdf.pages import Printed, footnotes
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.facts import read_facts
from trustladder.sources.pdf.lines import Cell
from trustladder.sources.reading import read_source

URL = "https://a.example/fees"


@pytest.mark.parametrize("control", ["&#1;", "&#x1b;", "&#12;", "\f", "&#xFFFE;", "\uffff"])
def test_a_control_character_does_not_cost_the_page(control):
    markup = f"<ul><li class=disabled>Phone {control}support</li></ul><p>The fee is &#36;5&#10;"
    assert read_source(URL, markup).text == "- ✗ Phone support\n\nThe fee is $5"


def test_a_cell_whose_style_is_missing_is_a_damaged_workbook():
    book = saved(workbook_with([["value", "url", "quote"], [5, URL, "The fee is 5"]]))
    with pytest.raises(InputError, match="not a whole XLSX"):
        read_facts(rezipped(book, lambda _, xml: xml.replace(b'r="A2"', b'r="A2" s="99"')), "f.xlsx")


def test_a_table_in_a_table_without_rows_is_read():
    markup = "<div role=table><table><tr><th>Plan<th>Price<tr><td>Team<td>$5</table></div>"
    assert read_source(URL, markup).text == "| Plan | Price |\n| --- | --- |\n| Team | $5 |"


def test_a_no_break_space_after_a_markdown_mark_is_a_space():
    report = f"#_Fees\n\n-_The fee is $5 [1]\n-_It was $4 [1]\n\n##_Sources\n\n1._{URL}\n"
    assert read_report(report.replace("_", "\xa0").encode(), "r.md") == read_report(
        report.replace("_", " ").encode(), "r.md"
    )


WORKLOADS = {
    "tables left open": lambda n: read_source(URL, "<p>Fees" + "<div role=table><i>a</i>" * n),
    "lines that start like footnotes": lambda n: footnotes(
        [Printed([Cell("1 plan", 0, 50, -12 * row, 10 - 12 * row, 10)]) for row in range(n)]
    ),
}


@pytest.mark.parametrize("name", WORKLOADS)
def test_work_grows_in_step_with_the_input(name):
    def calls(size):
        with cProfile.Profile() as profile:
            WORKLOADS[name](size)
        return pstats.Stats(profile).total_calls

    calls(2)  # what is loaded once is not counted
    assert calls(300) < 8 * calls(60)
