from dataclasses import replace
from datetime import timedelta, timezone

import lxml.html
import pytest

from reports import study
from reports.vendors import said, verified
from trustladder import services
from trustladder.inputs.policy import to_policy
from trustladder.pipeline import verify
from trustladder.reports import Format, export, md
from trustladder.reports.checklist import checklist, judge_only_lowered
from trustladder.reports.model import Report
from trustladder.reports.outline import outline
from trustladder.rules.verdict import Flag
from trustladder.services import compare_findings
from trustladder.store import grades


def page_of(store, language="en"):
    return lxml.html.fromstring(export(Report.load(store), Format.HTML, language).decode())


def text_of(store, section):
    return page_of(store).get_element_by_id(section).text_content()


def counts(report):
    return {check.name: (check.passed, check.total) for check in checklist(report)}


def test_only_high_findings_can_be_acted_on(store):
    study.save(store)
    assert "1 finding can be acted on, with 1 more" in text_of(store, "summary")
    [row] = page_of(store).get_element_by_id("act").findall(".//tbody/tr")
    for expected in ("2.000đ", "y.example", "news.example", "1 Jun 2026"):
        assert expected in row.text_content()


def test_the_matrix_keeps_the_rows_that_compare_and_an_appendix_the_rest(store):
    study.save(store)
    [[topic, y, z]] = page_of(store).get_element_by_id("matrix").findall(".//tbody/tr")
    assert (topic.text_content(), y.text_content()) == ("Phí rút", "2.000đ [3]High")
    assert all(part in z.text_content() for part in ("In conflict", "3.000đ", "4.000đ", "Low", "⚑"))
    rest = text_of(store, "rest")
    assert all(part in rest for part in ("hạn mức ngày", "Medium", "hoàn tiền", "Rejected"))
    assert "77%" not in rest and "phí rút" not in rest


@pytest.mark.parametrize(("fields", "widths"), [("abcdefghi", [5, 5]), ("ab", [3])])
def test_a_wide_matrix_is_split_or_turned_and_loses_nothing(store, fields, widths):
    facts = [said(f"Co{name}", f"{field}score", "7%") for name in "ABCDEFGH" for field in fields]
    services.save_run(store, verified(*facts), label="wide")
    matrix = page_of(store).get_element_by_id("matrix")
    assert [len(row) for row in matrix.findall(".//thead/tr")] == widths
    assert matrix.text_content().count("7%") == len(facts)


def test_a_conflict_shows_every_value_with_its_source(store):
    study.save(store)
    text = text_of(store, "conflicts")
    assert all(part in text for part in ("3.000đ", "blog.example", "4.000đ", "forum.example", "Disputed"))


def test_one_source_is_not_called_agreement(store):
    study.save(store)
    assert "one source" in text_of(store, "weak")
    assert "sources agree" not in text_of(store, "weak")
    assert "2 independent sources agree" in text_of(store, "evidence")


def test_each_figure_leads_to_its_quotes(store):
    study.save(store)
    page = page_of(store)
    targets = [page.get_element_by_id(link.get("href")[1:]) for link in page.find_class("figure")]
    assert len(set(targets)) == 5
    assert study.FACTS[0]["quote"] in targets[0].getnext().text_content()


def test_an_override_stands_beside_the_machines_verdict_until_undone(store):
    run_id = study.save(store)
    decision = study.decide(store, run_id, "invented", services.Accept())
    text = text_of(store, "decisions")
    assert all(part in text for part in ("Accepted by Lan", "Checked by phone", "QUOTE_KHONG_KHOP"))
    assert "✎" in text_of(store, "weak")
    assert "77%" not in text_of(store, "rejected")
    services.undo(store, run_id, decision.id, by="Lan")
    assert "Lan" not in page_of(store).text_content()
    assert "77%" in text_of(store, "rejected")


def test_a_fix_stands_beside_what_was_first_claimed(store):
    run = study.save(store)
    study.decide(
        store, run, "invented", services.Fix(value="2.000đ", quote="Ví Y thu phí rút 2.000đ mỗi lần.")
    )
    [[_, claimed, machine, _]] = page_of(store).get_element_by_id("decisions").findall(".//tbody/tr")
    assert "77%" in claimed.text_content()
    assert "QUOTE_KHONG_KHOP" in machine.text_content()


def test_a_finding_that_a_reviewer_rejected_is_not_called_unverified(store):
    run = study.save(store)
    study.decide(store, run, "alone", services.Reject())
    finding = Report.load(store).finding_of("alone")
    assert all("review" in said.say("en") for said in (finding.reason, *finding.to_raise))


def test_a_recommendation_is_marked_when_its_finding_falls(store):
    run_id = study.save(store)
    services.recommend(store, run_id, "Match the fee.", ["official"], by="Minh")
    assert "Do not act" not in text_of(store, "act")
    assert counts(Report.load(store))["recommendations"] == (1, 1)
    study.decide(store, run_id, "press", services.Reject())
    assert all(part in text_of(store, "act") for part in ("Do not act", "Match the fee.", "Medium"))
    assert counts(Report.load(store))["recommendations"] == (0, 1)


def test_the_checklist_is_counted_and_can_fail(store):
    study.save(store)
    assert counts(Report.load(store)) == {
        "quoted": (6, 7),
        "verified": (5, 7),
        "two_sources": (1, 3),
        "conflicts": (0, 1),
        "recommendations": (0, 0),
        "judge": (0, 0),
    }
    assert text_of(store, "checklist").count("Not met") == 4
    study.save(store, study.FACTS[:2])
    assert text_of(store, "checklist").count("✓ Met") == 3
    assert "Not met" not in text_of(store, "checklist")


def test_the_checklist_notices_a_high_fact_that_the_judge_doubts(store):
    study.save(store, study.FACTS[:2])
    [finding] = Report.load(store).findings.all()
    assert judge_only_lowered(finding.facts[0])
    assert not judge_only_lowered(replace(finding.facts[0], flags=(Flag.JUDGE_UNSUPPORTED,)))


@pytest.mark.parametrize(("policy", "told"), [(None, True), (study.POLICY, False)])
def test_a_run_without_official_sources_asks_for_a_policy(store, policy, told):
    study.save(store, policy=policy)
    assert ("known to be official" in page_of(store).text_content()) is told


@pytest.mark.parametrize("rows", [1, 2, 3])
def test_pages_add_up_to_the_whole(store, rows):
    run_id = study.save(store, [*study.FACTS, study.FACTS[5] | {"id": "invented again"}])
    study.decide(store, run_id, "press", services.Reject())
    whole, paged = (outline(Report.load(store), "en").sections for _ in range(2))
    for section, same in zip(whole, paged, strict=True):
        pages = [same.part(start, start + rows).items for start in range(0, len(same.items), rows)]
        together = replace(same, items=[item for page in pages for item in page])
        assert list(together.blocks()) == list(section.blocks())
    assert [len(section.items) for section in whole] == [1, 2, 0, 1, 6, 3, 5, 1, 4, 8]


def test_a_page_reads_only_what_it_shows_and_says_how_much_it_compares(store, monkeypatch):
    monkeypatch.setattr(compare_findings, "MOST_FINDINGS", 8)
    study.save(store, [study.FACTS[-1] | {"id": n, "field": f"field {n}"} for n in range(200)])
    graded, grade_finding = [], grades.grade_finding
    monkeypatch.setattr(grades, "grade_finding", lambda *given: graded.append(1) or grade_finding(*given))
    for section in outline(Report.load(store, since=1), "en").sections:
        list(section.part(10, 15).blocks())
    assert len(graded) == 8 + 5
    assert "has 200 findings. This page, the charts, the matrix and the profiles read 8 " in text_of(
        store, "summary"
    )


def test_one_competitor_has_its_own_counts_decisions_and_advice(store):
    run_id = study.save(store)
    services.recommend(store, run_id, "Match the fee.", ["official"], by="Minh")
    study.decide(store, run_id, "blog", services.Reject())
    y, z = map(Report.load(store).about, ("vi y", "Ví Z"))
    assert (len(y.recommendations), len(y.decisions), counts(y)["verified"]) == (1, 0, (3, 5))
    assert (len(z.recommendations), len(z.decisions), counts(z)["verified"]) == (0, 1, (2, 2))
    assert [z.number(finding) for finding in z.findings.all()] == [5]
    assert outline(z, "en").summary[0].lines[0][0].text.startswith("Only Ví Z · run 1 · 2 facts")


def test_an_export_is_of_one_moment(store, monkeypatch):
    run_id = study.save(store)
    before = export(Report.load(store), Format.MD, "en")

    def overtaken(report, language):
        study.decide(store, run_id, "press", services.Reject())
        return outline(report, language)

    monkeypatch.setattr(md, "outline", overtaken)
    assert export(Report.load(store), Format.MD, "en") == before


def test_a_claim_that_nothing_checked_is_not_printed_beside_a_grade(store):
    lone = {name: study.FACTS[0][name] for name in ("value", "quote", "source_url")}
    study.save(store, [lone | {"claim": "Ví Y thu phí rút 9.000đ."}])
    assert lone["quote"] in text_of(store, "weak")
    assert "9.000đ" not in page_of(store).text_content()


def test_supplied_text_stays_on_record_after_a_regrade(store):
    sources = [{"url": study.OWN, "text": "Forbidden", "status": 403}]
    run_id = services.save_run(store, verify(study.FACTS[:1], sources, offline=True), label="locked")
    [item] = services.list_items(store, run_id)
    pasted = services.Supply(study.PAGES[study.OWN])
    services.decide(store, run_id, item.id, pasted, by="Minh", version=item.version)

    policy = to_policy(study.POLICY)
    third = services.regrade_study(store, services.regrade_study(store, run_id, policy), policy)
    [carried] = Report.load(store).decisions
    assert "Minh" in text_of(store, "weak")
    assert "Minh" in text_of(store, "decisions")
    services.undo(store, third, carried.id, by="Lan")
    assert "Minh" not in page_of(store).text_content()
    services.regrade_study(store, run_id, policy)
    assert "Minh" not in page_of(store).text_content()


def test_days_are_the_readers(store):
    run_id = study.save(store)
    services.recommend(store, run_id, "Match the fee.", ["official"], by="Minh")
    made = study.decide(store, run_id, "blog", services.Reject())
    [advice] = services.list_recommendations(store, run_id)
    for hours in (-12, 14):  # never on the same day
        zone = timezone(timedelta(hours=hours))
        text = export(Report.load(store, zone=zone), Format.MD, "vi").decode()
        assert f"Minh khuyến nghị ngày {advice.at.astimezone(zone):%d/%m/%Y}" in text
        assert f"Lan đã loại ngày {made.at.astimezone(zone):%d/%m/%Y}" in text
