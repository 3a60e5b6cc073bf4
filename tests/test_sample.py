import socket

import pytest

from trustladder.rules.comparison.competitors import comparisons, rows
from trustladder.rules.comparison.entries import entries_of
from trustladder.rules.comparison.periods import over_periods
from trustladder.rules.finding import Conflict, Grade, ResolvedBy
from trustladder.rules.urls import host_of
from trustladder.rules.verdict import Flag, Status
from trustladder.sample import verify_sample

# The status, grade and flags that each fact of data/facts.csv was written to show.
MEANT = {
    "OK HIGH": [2, 4, *range(6, 13), 17, 18, 21, 22, 33, 34, 35, 41, 42, 54, 58, 63, 64, 69, 72, 73],
    "OK HIGH CONFLICT": [14, 15],
    "OK HIGH UNDATED": [1, 3, 5, 32, 53, 57, 68],
    "OK MEDIUM": [19, 20, 23, 24, 25, 47, 59, 74, 78, 79, 80],
    "OK MEDIUM CONFLICT": [44],
    "OK MEDIUM CONFLICT UNDATED": [29],
    "OK MEDIUM UNDATED": [66, 70, 71, 75, 77],
    "OK MEDIUM DERIVED": [81],
    "OK MEDIUM STITCHED": [61],
    "OK LOW": [49, 50, 56],
    "OK LOW CLIPPED": [27],
    "OK LOW CLIPPED UNDATED": [28, 55],
    "OK LOW CONFLICT": [30, 39, 40, 43],
    "OK LOW CONFLICT STALE": [16],
    "OK LOW STALE": [31, 45],
    "OK LOW UNCONFIRMED": [67],
    "OK LOW UNDATED": [37],
    "OK LOW WRONG_SUBJECT": [13],
    "OK LOW UNDATED WRONG_SUBJECT": [76],
    "NO_QUOTE REJECTED": [46],
    "QUOTE_KHONG_KHOP REJECTED": [51, 65],
    "QUOTE_KHONG_KHOP REJECTED MISATTRIBUTED": [62],
    "SOURCE_UNREADABLE REJECTED": [26, 38, 48],
    "URL_KHONG_TON_TAI REJECTED": [36, 52],
    "VALUE_NOT_IN_QUOTE REJECTED": [60, 82],
}


@pytest.fixture(scope="module")
def run():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("the sample used the network"))
        return verify_sample()


def finding_of(run, fact_id):
    return next(finding for finding in run.findings if str(fact_id) in (one.fact.id for one in finding.facts))


def test_each_fact_gets_the_verdict_that_it_was_written_to_show(run):
    got = {
        int(graded.fact.id): " ".join([graded.verdict.status, graded.grade, *sorted(graded.flags)])
        for graded in run.facts
    }
    assert got == {fact_id: verdict for verdict, ids in MEANT.items() for fact_id in ids}


def test_it_shows_every_status_rung_and_flag_that_code_alone_gives(run):
    assert {graded.verdict.status for graded in run.facts} == set(Status)
    assert {finding.grade for finding in run.findings} == set(Grade)
    flags = {flag for graded in run.facts for flag in graded.flags}
    elsewhere = {Flag.JUDGE_UNSUPPORTED, Flag.SOURCE_CHANGED, Flag.OCR, Flag.ARCHIVED, Flag.AGENT_TEXT}
    assert flags == set(Flag) - elsewhere


def test_the_worked_example_is_recommendable(run):
    fact, finding = run.facts[0].fact, finding_of(run, 1)
    assert (fact.value, fact.source_url) == ("Ví Y thu phí rút 2.000đ", "https://y.vn/phi")
    assert fact.quote == "Phí rút tiền về ngân hàng: 2.000đ/giao dịch"
    assert (finding.recommendable, finding.independent_sources) == (True, 2)


@pytest.mark.parametrize(
    ("fact_id", "conflict", "resolved_by", "value"),
    [
        (16, Conflict.CHANGED, ResolvedBy.OFFICIAL, "3.300"),
        (30, Conflict.DISPUTED, ResolvedBy.OFFICIAL, "0,9%"),
        (43, Conflict.DISPUTED, ResolvedBy.NEWER, "0,6%"),
        (39, Conflict.DISPUTED, None, None),
    ],
)
def test_each_kind_of_conflict(run, fact_id, conflict, resolved_by, value):
    finding = finding_of(run, fact_id)
    assert (finding.conflict, finding.resolved_by) == (conflict, resolved_by)
    assert finding.value is None if value is None else value in finding.value


@pytest.mark.parametrize("fact_id", [20, 24, 50], ids=["own forum", "sponsored page", "reprint"])
def test_an_echo_is_no_second_source(run, fact_id):
    assert finding_of(run, fact_id).independent_sources == 1


def test_english_and_vietnamese_facts_are_compared_as_one(run):
    entries = entries_of(run.findings, run.policy)
    assert (len({finding.entity for finding in run.findings}), len(rows(entries))) == (5, 8)
    monthly, yearly, *_ = comparisons(entries)
    assert [each.amount.stated for each in monthly.ranked] == [59_000, 99_000, 129_000]
    assert [each.amount.stated for each in yearly.ranked] == [79_000, 82_500]
    assert [len(series) for series in over_periods(entries)] == [4]


def test_its_sites_are_invented(run):
    hosts = {host_of(snapshot.url) for snapshot in run.snapshots.values()}
    assert {host for host in hosts if not host.endswith(".example")} == {"y.vn"}
