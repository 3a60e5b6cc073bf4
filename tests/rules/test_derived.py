"""Figures that are worked out: each true one beside the slips that must not pass."""

from datetime import date

import pytest

from rules.twins import POLICY, URL, checked
from trustladder import GroundedFact, services, verify
from trustladder.rules.changed_source import noting_changes
from trustladder.rules.check import check_facts
from trustladder.rules.derived.working import formula_lines
from trustladder.rules.finding import CheckedFact
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Status
from trustladder.store import Store

ACCOUNTS = """# Norvik annual report

(In millions of dollars)

| | 2025 | 2024 | 2023 |
| --- | --- | --- | --- |
| Hardware revenue | 450 | 500 | 380 |
| Software revenue | 810 | 550 | 420 |
| Total revenue | 1,260 | 1,050 | 800 |
| Cost of revenue | 756 | 651 | 520 |
| Net income | 126 | 84 | (20) |
"""
BAO_CAO = """# Báo cáo của Ví Y

Đơn vị: tỷ đồng

| Chỉ tiêu | Quý 3/2025 | Quý 2/2025 | Quý 3/2024 |
| --- | --- | --- | --- |
| Doanh thu thuần | 1.500 | 1.200 | 1.000 |
| Lợi nhuận gộp | 450 | 420 | 280 |
| Lợi nhuận sau thuế | 90 | 100 | 120 |
"""
GREW = "Norvik's revenue was $120 million in 2025, compared with $96 million in 2024."
RAISED = "Ví Y tăng phí rút từ 50.000đ lên 66.000đ."
SIDE_BY_SIDE = "In 2025 Norvik's revenue was $120 million, while Castell's revenue was $96 million."


def asked(page, field, value, period=None, **more):
    rows = "\n".join(line for line in page.splitlines() if line.startswith("|"))
    entity = "Norvik" if "Norvik" in page else "Ví Y"
    return {"entity": entity, "field": field, "period": period, "value": value, "quote": rows or page} | more


@pytest.mark.parametrize(
    ("page", "field", "period", "true", "slips"),
    [
        (
            ACCOUNTS,
            "revenue growth",
            "2025",
            "20%",
            ["31.25%", "16.7%", "-20%", "20.1%", "20 percentage points"],
        ),
        (ACCOUNTS, "revenue growth", "2024", "31%", ["20%", "32%", "31.0%"]),
        (ACCOUNTS, "revenue growth (%)", "2025", "20", ["210"]),
        (ACCOUNTS, "hardware revenue growth", "2025", "down 10%", ["10%", "up 10%", "47.3%"]),
        (ACCOUNTS, "decline in hardware revenue", "2025", "10%", ["+10%", "11.1%"]),
        (
            ACCOUNTS,
            "increase in revenue since 2023",
            "2025",
            "$460 million",
            ["$210 million", "€460 million", "$460"],
        ),
        (ACCOUNTS, "revenue CAGR", "2023-2025", "25.5%", ["57.5%", "28.75%"]),
        (ACCOUNTS, "net margin", "2023", "-2.5%", ["2.5%", "10%"]),
        (ACCOUNTS, "gross margin", "2025", "40%", ["60%", "38%"]),
        (ACCOUNTS, "change in net margin", "2025", "2 percentage points", ["2%", "-2 percentage points"]),
        (ACCOUNTS, "software share of revenue", "2025", "64.3%", ["35.7%", "180%", "52.4%"]),
        (ACCOUNTS, "total net income", "2023-2025", "$190 million", ["$230 million", "$210 million"]),
        (ACCOUNTS, "average annual revenue", "2024 and 2025", "$1,155 million", ["$2,310 million"]),
        (ACCOUNTS, "average quarterly revenue", "2025", "$315 million", ["$105 million"]),
        (ACCOUNTS, "average of hardware and software revenue", "2025", "$630 million", ["$450 million"]),
        (ACCOUNTS, "revenue less cost of revenue", "2025", "$504 million", ["$399 million"]),
        (BAO_CAO, "tăng trưởng doanh thu so với cùng kỳ", "Quý III/2025", "50%", ["25%", "giảm 50%"]),
        (BAO_CAO, "tang truong doanh thu so voi quy truoc", "Q3 2025", "25%", ["50%"]),
        (BAO_CAO, "mức giảm lợi nhuận sau thuế so với cùng kỳ 2024", "Q3 2025", "30 tỷ đồng", ["10 tỷ đồng"]),
        (BAO_CAO, "biên lợi nhuận gộp", "Q2 2025", "35,0%", ["30%"]),
        (BAO_CAO, "tỷ lệ lợi nhuận sau thuế trên doanh thu", "Q3 2025", "6%", ["12%"]),
        (BAO_CAO, "tổng doanh thu", "Quý 2 và quý 3/2025", "2,7 nghìn tỷ đồng", ["2.500 tỷ đồng"]),
        (GREW, "revenue growth", "2025", "25%", ["20%"]),
        (RAISED, "mức tăng phí rút", None, "32%", ["24,2%"]),
        (RAISED, "mức tăng phí rút", None, "16.000đ", ["-16.000đ"]),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 60 else "",
)
def test_the_result_passes_and_a_slip_is_offered_it(page, field, period, true, slips):
    right = checked(page, asked(page, field, true, period))
    assert (right["grade"], right["flags"]) == ("MEDIUM", ["DERIVED"]), right["reason"]
    for slip in slips:
        wrong = checked(page, asked(page, field, slip, period))
        assert (wrong["status"], wrong["needs_review"]) == ("VALUE_NOT_IN_QUOTE", True), slip
        taken = checked(page, asked(page, field, slip, period) | wrong["suggestion"])
        assert (taken["grade"], taken["flags"]) == ("MEDIUM", ["DERIVED"]), slip


@pytest.mark.parametrize(
    "fact",
    [
        asked(ACCOUNTS, "revenue", "20%", "2025"),  # names no operation
        asked(ACCOUNTS, "revenue growth", "20%"),  # of which year?
        asked(ACCOUNTS, "revenue growth", "20%", "2026"),
        asked(ACCOUNTS, "organic revenue growth", "20%", "2025"),
        asked(ACCOUNTS, "average revenue growth", "20%", "2025"),
        asked(ACCOUNTS, "revenue growth vs budget", "20%", "2025"),
        asked(ACCOUNTS, "revenue growth", "20%", "2025", scope="Europe"),
        asked(ACCOUNTS, "revenue growth", "not 20%", "2025"),
        asked(ACCOUNTS, "revenue growth", "-10%", "2025", quote="Hardware revenue 450 500 380"),
        asked(ACCOUNTS, "revenue growth", "20%", "2025", quote="Total revenue 1,260"),
        asked(ACCOUNTS, "net income growth", "-520%", "2024"),  # from a loss
        asked(ACCOUNTS, "total hardware and software revenue", "450", "2025", quote="Hardware revenue 450"),
        asked(
            ACCOUNTS,
            "total hardware, software and services revenue",
            "$1,260.0 million",
            "2025",
            quote="Hardware revenue 450 500 380 Software revenue 810 550 420",
        ),
        asked(
            ACCOUNTS,
            "hardware share of revenue",
            "55.6%",
            "2025",
            quote="Hardware revenue 450 500 380 Software revenue 810 550 420",
        ),
    ],
    ids=lambda fact: f"{fact['field']} {fact['value']}",
)
def test_nothing_is_worked_out_from_figures_that_are_not_confirmed(fact):
    found = checked(ACCOUNTS, fact)
    assert (found["status"], found["formula"], found["suggestion"]) == ("VALUE_NOT_IN_QUOTE", None, None)


@pytest.mark.parametrize(
    ("page", "entity", "flag"),
    [
        (GREW, "Castell", "WRONG_SUBJECT"),
        (GREW.replace("was", "is expected to be"), "Norvik", "CLIPPED"),
        (GREW.replace("was", "was at most"), "Norvik", "CLIPPED"),
        (GREW.replace("with", "with Castell's revenue of"), "Norvik", "WRONG_SUBJECT"),
    ],
)
def test_each_operand_gets_the_checks_of_a_stated_figure(page, entity, flag):
    found = checked(page, asked(page, "revenue growth", "25%", "2025", entity=entity))
    assert flag in found["flags"] and found["grade"] == "LOW", found["reason"]


@pytest.mark.parametrize(
    ("quote", "value", "outcome"),
    [
        ("Total revenue 1,260 1,050 800", "20%", (Status.OK, Flag.OCR, Flag.DERIVED)),
        ("Total revenue 1,260 1,050 800", "21%", (Status.SOURCE_UNREADABLE,)),
        ("Total revenue 1,280 1,050 800", "20%", (Status.SOURCE_UNREADABLE,)),
    ],
)
def test_on_a_scan_the_quote_must_agree_in_every_operand(quote, value, outcome):
    fact = GroundedFact(value, URL, quote, field="revenue growth", period="2025")
    [verdict] = check_facts(
        [fact], {source_key(URL): Snapshot(URL, URL, ACCOUNTS, scanned_pages=(1,))}, Policy()
    )
    assert (verdict.status, *verdict.flags) == outcome


def test_two_companies_figures_are_no_growth():
    assert checked(SIDE_BY_SIDE, asked(SIDE_BY_SIDE, "revenue growth", "25%", "2025"))["grade"] == "REJECTED"


def test_a_stated_rate_goes_the_ordinary_way():
    page = "Norvik's revenue grew 25% to $120 million in 2025, from $96 million in 2024."
    found = checked(page, asked(page, "revenue growth", "25%", "2025"))
    assert (found["grade"], found["flags"], found["formula"]) == ("MEDIUM", [], None)


def verified(*facts, page=ACCOUNTS, others=()):
    sources = [{"url": URL, "text": page, "published": "2026-05-12"}, *others]
    facts = [{"source_url": URL} | each for each in facts]
    return verify(facts, sources, POLICY | {"press": ["news.example"]}, offline=True, as_of=date(2026, 6, 30))


def test_the_formula_names_each_operands_place_and_is_stored(tmp_path):
    run = verified(asked(ACCOUNTS, "net margin", "10%", "2025"))
    assert run.to_dict()["facts"][0]["formula"] == "126 / 1,260 = 10.0%"
    with Store(str(tmp_path / "db")) as store:
        verdict = (
            services.load_run(store, services.save_run(store, run, label="t", offline=True)).facts[0].verdict
        )
    assert verdict == run.facts[0].verdict
    assert [span.of(ACCOUNTS) for span in verdict.value_at] == ["126", "1,260"]
    assert formula_lines(verdict, "vi") == [
        "Công thức: 126 / 1,260 = 10.0%",
        "126: Net income · 2025",
        "1,260: Total revenue · 2025",
    ]


@pytest.mark.parametrize(
    ("stated", "outcome"),
    [
        ("grew 47%", "AGREE"),
        ("grew 47.27%", "AGREE"),
        ("grew 48%", "CONFLICT"),
        ("grew 47.4%", "CONFLICT"),
        ("fell 47.3%", "CONFLICT"),
    ],
)
def test_it_is_cross_checked_against_a_stated_figure_of_any_precision(stated, outcome):
    text, url = f"Norvik's software revenue {stated} in 2025.", "https://news.example/a"
    field = "change in software revenue"
    run = verified(
        asked(ACCOUNTS, field, "47.3%", "2025"),
        asked(text, field, stated, "2025", source_url=url),
        others=[{"url": url, "text": text, "published": "2026-05-12"}],
    )
    [finding] = run.to_dict()["findings"]
    assert (finding["cross_check"], finding["grade"] == "HIGH") == (outcome, outcome == "AGREE")


@pytest.mark.parametrize(
    ("field", "value"),
    [("revenue growth", "20%"), ("average of hardware and software revenue", "$630 million")],
)
def test_a_recheck_keeps_it_until_an_operand_changes(field, value):
    fact = asked(ACCOUNTS, field, value, "2025")
    before = verified(fact)

    def rechecked(page):
        now = verified(fact, page=page)
        facts = ([CheckedFact(each.fact, each.verdict) for each in run.facts] for run in (now, before))
        return noting_changes(*facts, now.snapshots, before.snapshots, now.policy)[0].verdict

    moved = ACCOUNTS.replace("(In", "Its 40 offices cost $12 million, 3% more.\n\n(In")
    assert rechecked(moved).flags == (Flag.DERIVED,)
    restated = rechecked(ACCOUNTS.replace("810", "850").replace("1,260", "1,300"))
    assert Flag.SOURCE_CHANGED in restated.flags
    assert (restated.new_figure, restated.suggestion) == (None, None)  # an operand is not the new result
