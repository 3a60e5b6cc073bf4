"""What a reader is told of a label that the source contradicts or does not confirm."""

import csv
import io
from types import SimpleNamespace

import pytest

from reports.test_formats import as_page, text_of
from store.study import Desk, verified
from store.unknown_names import LAST_YEARS, NOW, PAGES, POLICY, REVENUE, WITNESS
from trustladder import services
from trustladder.messages import message
from trustladder.reports import Format, export
from trustladder.reports.binding import all_labels
from trustladder.reports.model import Report
from trustladder.reports.wording import ReportWording
from trustladder.rules.verdict import Binding, Guard, Result, Score

SAID = {
    "en": (
        "Field “float” is not confirmed; the source has “Stored balances”",
        "Period “2025” is contradicted; the source has “2024”",
    ),
    "vi": (
        "Chỉ tiêu “float” chưa được xác nhận; nguồn ghi “Stored balances”",
        "Kỳ “2025” trái với nguồn; nguồn ghi “2024”",
    ),
}


def study(store, *facts):
    return Desk(store, verified(facts, PAGES, POLICY))


def exported(store, format, language="en"):
    return export(Report.load(store), format, language)


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("language", SAID)
def test_every_format_has_the_flag_the_labels_in_doubt_and_the_suggestion(store, format, language):
    better = study(store, NOW, LAST_YEARS).fact("slip").verdict.suggestion
    text = text_of(exported(store, format, language), format)
    for said in ("UNCONFIRMED", "WRONG_SUBJECT", better.value, *SAID[language]):
        assert said in text


def test_a_suggestion_stays_beside_its_quote_until_a_reviewer_takes_it(store):
    def sections_with(words):
        page = as_page(exported(store, Format.HTML), Format.HTML)
        return {each.get("id") for each in page.iter("section") if words in each.text_content()}

    desk = study(store, LAST_YEARS)
    better = desk.fact("slip").verdict.suggestion
    assert sections_with(better.value) == {"evidence"}
    desk.decide("fact:slip", services.Fix(quote=better.quote, value=better.value))
    assert "summary" in sections_with(better.value)
    assert not sections_with("is contradicted")


def test_a_row_has_every_label_as_it_stands_after_the_cross_check(store):
    study(store, NOW, WITNESS, LAST_YEARS)
    rows = csv.DictReader(io.StringIO(exported(store, Format.CSV).decode("utf-8-sig")))
    vouched, _, slip = sorted(rows, key=lambda row: row["Field"])
    assert vouched["Labels against the source"].count("is confirmed") == 3
    assert not vouched["Suggested value"]
    assert "90 million" in slip["Suggested value"] and slip["Suggested quote"] == REVENUE.replace(" | ", " ")


@pytest.mark.parametrize(
    ("kind", "result", "theirs", "said"),
    [
        ("better", Result.CONTRADICTED, "float", "is contradicted; another figure fits it better"),
        ("alike", Result.UNKNOWN, "$31 million", "is not confirmed; $31 million fits it too"),
    ],
)
def test_a_rival_figure_is_not_passed_off_as_the_sources_word_for_a_label(store, kind, result, theirs, said):
    study(store, NOW)
    reason = message(f"reasons.binding.{kind}", fact="float", source=theirs, other="$31 million")
    assert "$31 million" in reason.say()
    scores, binding = (Score(Guard.SUBJECT, 0.5, reason),), (Binding("field", result, "float", theirs),)
    rivalled = SimpleNamespace(scores=scores, binding=binding)
    assert all_labels(ReportWording(Report.load(store), "en"), rivalled) == f"Field “float” {said}"
