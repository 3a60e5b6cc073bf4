"""A reviewer gives an undated source its date."""

from datetime import date, timedelta

import pytest

from store.study import AS_OF, POLICY, Desk
from trustladder import services
from trustladder.errors import InputError
from trustladder.pipeline import verify
from trustladder.reports import Format, export
from trustladder.reports.model import Report

URL = "https://y.example/bieu-phi.pdf"
FEE, LIMIT = "Phí rút của Ví Y là 2.000đ.", "Hạn mức của Ví Y là 20 triệu đồng."
DAY = services.Date(date(2026, 5, 1))


def study(store, text=f"{FEE}\n\n{LIMIT}", **source):
    rows = [("phí rút", "2.000đ", FEE), ("hạn mức", "20 triệu đồng", LIMIT), ("phí nạp", "9.000đ", FEE)]
    facts = [{"entity": "Ví Y", "field": a, "value": b, "quote": c, "source_url": URL} for a, b, c in rows]
    return Desk(store, verify(facts, [{"url": URL, "text": text, **source}], POLICY, True, AS_OF))


def grades(desk):
    return [graded.grade for graded in desk.run.facts]


def test_a_date_regrades_every_fact_of_its_source_and_can_be_corrected_and_undone(store):
    desk = study(store)
    dated = desk.decide("fact:1", DAY)
    assert grades(desk) == ["MEDIUM", "MEDIUM", "REJECTED"]
    assert desk.queue() == ["fact:3"]
    for language in ("en", "vi"):
        assert b"2026-05-01" in export(Report.load(store, desk.id), Format.MD, language)
    corrected = desk.decide("fact:2", services.Date(date(2020, 1, 1)), by="Minh")
    assert "STALE" in desk.run.facts[0].flags
    with pytest.raises(services.Overtaken):
        desk.undo(dated)
    desk.undo(corrected)
    desk.undo(dated)
    assert desk.run.facts == study(store).run.facts
    assert "UNDATED" in desk.run.facts[0].flags


def test_rulings_outlast_a_date(store):
    desk = study(store)
    desk.decide("fact:2", services.Reject())
    desk.decide("fact:3", services.Accept())
    desk.decide("fact:1", DAY)
    assert grades(desk) == ["MEDIUM", "REJECTED", "MEDIUM"]
    assert grades(study(store)) == grades(desk)


def test_a_date_follows_the_same_text_as_a_decision(store):
    desk = study(store)
    made = desk.decide("fact:1", DAY)
    assert grades(study(store, f"{FEE}\n\n{LIMIT}\n\nBản mới."))[0] == "LOW"
    assert grades(study(store, published="2020-01-01"))[0] == "LOW"
    regraded = Desk(store, id=services.regrade_study(store, desk.id, desk.info.policy))
    assert grades(regraded) == grades(desk)
    [carried] = services.list_decisions(store, regraded.id)
    assert (carried.by, carried.at, carried.edits) == (made.by, made.at, made.edits)
    regraded.undo(carried)
    assert grades(regraded)[0] == "LOW"


def test_a_date_is_refused_where_it_cannot_be_right(store):
    with pytest.raises(InputError, match="not come yet"):
        study(store).decide("fact:1", services.Date(date.today() + timedelta(days=2)))
    for source in ({"published": "2020-01-01"}, {"status": 403}):
        with pytest.raises(InputError, match="no date of its own"):
            study(store, **source).decide("fact:1", DAY)


def test_the_report_does_not_call_the_facts_of_a_dated_source_reviewed(store):
    desk = study(store)
    desk.decide("fact:1", DAY, by="Minh")
    report = export(Report.load(store, desk.id), Format.MD, "en").decode()
    assert "Source dated by Minh" in report and "Reviewed by" not in report
    desk.decide("fact:3", services.Accept(), by="Lan")
    assert b"Reviewed by Lan" in export(Report.load(store, desk.id), Format.MD, "en")
