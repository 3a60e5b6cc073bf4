"""What a manager reads after a re-check: new figures, pages that are down, and advice that must wait."""

import json

import pytest

from recheck.site import FEE, LAST_WEEK, NEWS, POLICY, fact, page, study
from recheck.test_changes import command, posts  # noqa: F401
from recheck.test_recheck import again, decide, is_changed, site
from reports.test_formats import text_of
from trustladder import services, verify
from trustladder.reports import Format, export
from trustladder.reports.checklist import checklist
from trustladder.reports.model import Report
from trustladder.reports.run_changes import run_json
from trustladder.reports.wording import ReportWording
from trustladder.rules.finding import Grade

NOTICE = "Từ ngày 1/12, phí rút là 3.000đ."
SECOND = {
    "url": "https://help.y.example/phi",
    "text": "Tại quầy hay trên ứng dụng, phí rút của Ví Y đều là 2.000đ.",
}


def exports(store):
    report = Report.load(store)
    return [text_of(export(report, format, "en"), format) for format in Format]


def well_founded(store, url):
    """Advice whose finding stays HIGH without the page at `url`."""
    sources = (NEWS, SECOND)
    facts = [fact("site", url, FEE.format("2.000đ"))]
    facts += [fact(id, each["url"], each["text"]) for id, each in zip(("news", "help"), sources, strict=True)]
    policy = POLICY | {"entities": {"Ví Y": {"official": ["127.0.0.1", "y.example"]}}}
    run = verify(facts, sources, policy, as_of=LAST_WEEK, allow_private=True)
    run_id = services.save_run(store, run, label="fees")
    services.recommend(store, run_id, "Undercut them.", ["site"], by="Lan")
    return run_id


def why(store):
    [advice] = run_json(Report.load(store), "en")["recommendations"]
    assert advice["marked"] == bool(advice["why"])
    return " ".join(advice["why"])


def take(store, run_id):
    offer = site(store, run_id).verdict.suggestion
    decide(store, run_id, services.Fix(offer.quote, offer.value, offer.source_url))


def test_a_struck_price_is_told_in_every_format_and_stands_only_once_taken(store, server):
    study(store, server.serve("/fees", page()))
    server.serve("/fees", page("<s>2.000đ</s> 3.000đ"))
    run_id = again(store)
    for text in exports(store):
        assert "2.000đ → 3.000đ" in text
    told = run_json(Report.load(store), "en")
    [change] = told["changes"]["findings"]
    assert [(each["before"], each["now"]) for each in change["new_figures"]] == [("2.000đ", "3.000đ")]
    assert change["now"]["value"] == told["findings"][0]["value"] == "2.000đ"
    take(store, run_id)
    server.serve("/fees", page("<s>2.000đ</s> 3.000đ", "Xin cảm ơn."))
    later = site(store, again(store))
    assert (later.fact.value, later.verdict.flags, later.grade) == ("3.000đ", (), Grade.MEDIUM)


def test_a_notice_waits_until_it_is_decided_and_then_until_it_changes(store, server):
    study(store, server.serve("/fees", page()))
    server.serve("/fees", status=503)
    again(store)
    server.serve("/fees", page(more=NOTICE))
    assert is_changed(site(store, again(store)))
    assert is_changed(site(store, services.regrade_study(store, 1, services.last_policy(store))))
    decide(store, again(store), services.Accept())
    assert site(store, again(store)).grade is Grade.HIGH
    server.serve("/fees", page(more=NOTICE.replace("3.000", "4.000")))
    assert site(store, again(store)).verdict.new_figure == "4.000đ"
    server.serve("/fees", page(more=NOTICE.replace("3.000", "5.000")))
    assert Report.load(store, again(store)).changes.findings[0].how == ("source_changed",)


def test_advice_is_marked_although_other_sources_keep_its_finding_high(store, server, posts):  # noqa: F811
    well_founded(store, server.serve("/fees", page()))
    assert not why(store)
    server.serve("/fees", page("3.000đ"))
    assert command("recheck --allow-private --fail-on recommendation").exit_code == 1
    report = Report.load(store)
    assert report.run.findings[0].grade is Grade.HIGH
    assert {each.name: each.failed for each in checklist(report)}["recommendations"] == 1
    assert "2.000đ → 3.000đ" in posts[0]["changes"]["recommendations"][0]["why"][0]
    rejection = decide(store, report.info.id, services.Reject())
    for text in exports(store):
        assert "Do not act" in text
        assert "changed its figure: 2.000đ → 3.000đ." in text
    services.undo(store, report.info.id, rejection.id, by="Lan")
    acceptance = decide(store, report.info.id, services.Accept())
    assert not why(store)
    services.undo(store, report.info.id, acceptance.id, by="Lan")
    decide(store, report.info.id, services.Reject())
    server.serve("/fees", status=503)
    again(store)
    assert "has changed" in why(store)
    assert "Still not to be acted on: Undercut them." in command("recheck --allow-private").stdout


def test_rejecting_the_new_figure_after_taking_it_does_not_clear_the_advice(store, server):
    well_founded(store, server.serve("/fees", page()))
    server.serve("/fees", page("3.000đ"))
    take(store, run_id := again(store))
    assert "awaits review" in why(store)
    decide(store, run_id, services.Reject())
    assert why(store) == "Ví Y · phí rút: 127.0.0.1 changed its figure: 2.000đ → 3.000đ."


@pytest.mark.parametrize("db", ["sqlite", "postgresql"], indirect=True)
def test_withdrawn_advice_leaves_what_changed(store, server):
    first = well_founded(store, server.serve("/fees", page()))
    server.serve("/fees", page("3.000đ"))
    [shaken] = Report.load(store, run_id := again(store)).changes.recommendations
    services.withdraw(store, run_id, shaken.recommendation.id, by="Lan")
    assert not Report.load(store).changes.recommendations
    assert not Report.load(store, again(store), since=first).changes.recommendations


@pytest.mark.parametrize("db", ["sqlite", "postgresql"], indirect=True)
def test_an_outage_never_reads_as_a_rejection(store, server):
    url = server.serve("/fees", page())
    facts = [
        fact("site", url, FEE.format("2.000đ")),
        fact("made-up", url, "Phí nạp là 9đ.") | {"field": "phí nạp"},
    ]
    services.save_run(store, verify(facts, [], POLICY, as_of=LAST_WEEK, allow_private=True), label="fees")
    server.serve("/fees", status=503)
    lines = command("recheck --allow-private").stdout
    day = ReportWording(Report.load(store), "en").day(LAST_WEEK)
    last = f"Could not be re-checked (last graded Medium, {day})"
    assert f"2.000đ (Medium → {last})" in lines
    assert "The grade fell" not in lines
    services.regrade_study(store, again(store), services.last_policy(store))
    for text in exports(store):
        assert last in text
    report = Report.load(store)
    assert [each.fact.id for each in report.findings.facts(rejected=True)] == ["made-up"]
    assert "1 Rejected" in exports(store)[0]
    down, made_up = json.loads(command("report --json").stdout)["facts"]
    assert (down["status"], down["grade"]) == ("SOURCE_UNREADABLE", "REJECTED")
    assert down["not_rechecked"] == {"last_grade": "MEDIUM", "graded_on": LAST_WEEK.isoformat()}
    assert made_up["not_rechecked"] is None
    decide(store, report.info.id, services.Reject())
    assert last not in exports(store)[0]
