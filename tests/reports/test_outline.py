from dataclasses import replace

import lxml.html
import pytest

from reports import study
from trustladder import review
from trustladder.inputs.policy import to_policy
from trustladder.pipeline import verify
from trustladder.reports import Format, export
from trustladder.reports.checklist import checklist
from trustladder.reports.model import Report
from trustladder.rules.verdict import Flag, Guard


def page_of(store, language="en"):
    return lxml.html.fromstring(export(Report.load(store), Format.HTML, language).decode())


def text_of(store, section):
    return page_of(store).get_element_by_id(section).text_content()


def counts(report):
    return {check.name: (check.passed, check.total) for check in checklist(report)}


def test_it_opens_with_high_findings_alone(store):
    study.save(store)
    first = page_of(store).find(".//section")
    assert "1 of 5 findings can be acted on." in page_of(store).text_content()
    [row] = first.findall(".//tbody/tr")
    for expected in ("2.000đ", "y.example", "news.example", "1 Jun 2026"):
        assert expected in row.text_content()


def test_the_matrix_shows_gaps_and_no_rejected_figure(store):
    study.save(store)
    rows = page_of(store).get_element_by_id("matrix").findall(".//tbody/tr")
    cells = {row[0].text_content(): [cell.text_content() for cell in row[1:]] for row in rows}
    assert "Medium" in cells["hạn mức ngày"][0]
    assert cells["hạn mức ngày"][1] == "No data"
    assert "Rejected" in cells["hoàn tiền"][0]
    assert "77%" not in cells["hoàn tiền"][0]
    assert all(part in cells["phí rút"][1] for part in ("In conflict", "3.000đ", "4.000đ", "Low", "⚑"))


def test_a_wide_matrix_is_split_and_loses_nothing(store):
    facts = [{**study.FACTS[-1], "id": n, "entity": f"E{n % 8}", "field": f"F{n}"} for n in range(9)]
    study.save(store, facts)
    matrix = page_of(store).get_element_by_id("matrix")
    assert [len(row) for row in matrix.findall(".//thead/tr")] == [5, 5]
    assert matrix.text_content().count("Rejected") == 9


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
    decision = study.decide(store, run_id, "invented", review.Accept())
    text = text_of(store, "decisions")
    assert all(part in text for part in ("Accepted by Lan", "Checked by phone", "QUOTE_KHONG_KHOP"))
    assert "✎" in text_of(store, "weak")
    assert "77%" not in text_of(store, "rejected")
    review.undo(store, run_id, decision.id, by="Lan")
    assert "Lan" not in page_of(store).text_content()
    assert "77%" in text_of(store, "rejected")


def test_a_recommendation_is_marked_when_its_finding_falls(store):
    run_id = study.save(store)
    review.recommend(store, run_id, "Match the fee.", ["official"], by="Minh")
    assert "Do not act" not in text_of(store, "act")
    assert counts(Report.load(store))["recommendations"] == (1, 1)
    study.decide(store, run_id, "press", review.Reject())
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
    report = Report.load(store)
    [finding] = report.findings
    judged = [replace(fact, scores=(replace(fact.scores[0], guard=Guard.JUDGE),)) for fact in finding.facts]
    facts = (judged[0], replace(judged[1], flags=(Flag.JUDGE_UNSUPPORTED,)))
    assert counts(replace(report, findings=[replace(finding, facts=facts)]))["judge"] == (1, 2)


@pytest.mark.parametrize(("policy", "told"), [(None, True), (study.POLICY, False)])
def test_a_run_without_official_sources_asks_for_a_policy(store, policy, told):
    study.save(store, policy=policy)
    assert ("known to be official" in page_of(store).text_content()) is told


def test_a_report_that_catches_up_equals_one_read_afresh(store):
    run_id = study.save(store)
    report = Report.load(store)
    steps = [
        lambda: study.decide(store, run_id, "blog", review.Reject()),
        lambda: study.decide(store, run_id, "invented", review.Fix(quote=study.FACTS[0]["quote"])),
        lambda: review.undo(store, run_id, report.decisions[0].id, by="Lan"),
    ]
    for step in steps:
        before = report.run.to_dict()
        step()
        report, afresh = Report.load(store, earlier=report), Report.load(store)
        assert before != report.run.to_dict() == afresh.run.to_dict()
        assert export(report, Format.MD, "en") == export(afresh, Format.MD, "en")


def test_a_claim_that_nothing_checked_is_not_printed_beside_a_grade(store):
    lone = {name: study.FACTS[0][name] for name in ("value", "quote", "source_url")}
    study.save(store, [lone | {"claim": "Ví Y thu phí rút 9.000đ."}])
    assert lone["quote"] in text_of(store, "weak")
    assert "9.000đ" not in page_of(store).text_content()


def test_supplied_text_reaches_an_open_report_and_stays_on_record_after_a_regrade(store):
    sources = [{"url": study.OWN, "text": "Forbidden", "status": 403}]
    run_id = review.save_run(store, verify(study.FACTS[:1], sources, offline=True), label="locked")
    before = Report.load(store)
    [item] = review.list_items(store, run_id)
    pasted = review.Supply(study.PAGES[study.OWN])
    made = review.decide(store, run_id, item.id, pasted, by="Minh", version=item.version)
    assert [page.text for page in Report.load(store, earlier=before).run.snapshots.values()] == [pasted.body]

    policy = to_policy(study.POLICY)
    review.regrade(store, review.regrade(store, run_id, policy), policy)
    review.undo(store, run_id, made.id, by="Lan")  # too late for the runs that were made from it
    assert "Minh" in text_of(store, "weak")
    assert "Minh" in text_of(store, "decisions")
    review.regrade(store, run_id, policy)
    assert "Minh" not in page_of(store).text_content()
