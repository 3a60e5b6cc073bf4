import html
import io
import zipfile
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from store import study
from store.study import Desk
from trustladder import services, verify
from trustladder.judge.interface import JudgeError, NotJudged, Opinion
from trustladder.judge.verdicts import judge_facts
from trustladder.messages import message
from trustladder.pipeline import grade_run
from trustladder.reports import Format, export
from trustladder.reports.checklist import checklist
from trustladder.reports.model import Report
from trustladder.rules.finding import CheckedFact, Grade
from trustladder.sample import verify_sample

FLAG = "JUDGE_UNSUPPORTED"
SAMPLE = verify_sample()
YES, NO, FAILED = Opinion(1.0, True), Opinion(0.0, False), NotJudged(message("judge.not.refused"))


@dataclass
class Scripted:
    answer: object
    model: str = "scripted"
    version: str = "1"
    asked: list = field(default_factory=list)

    def ask(self, questions):
        answers = [self.answer(question) for question in questions]
        self.asked += questions
        return answers


def doubting(*words, otherwise=NO, **names):
    def answer(question):
        return (
            otherwise
            if any(word in " ".join((question.claim, *question.passages)) for word in words)
            else YES
        )

    return Scripted(answer, **names)


def judged(run, judge):
    checked = [CheckedFact(graded.fact, graded.verdict) for graded in run.facts]
    return grade_run(judge_facts(checked, run.snapshots, judge), run.snapshots, run.policy, run.as_of)


def risen(before, after):
    rung = list(Grade).index
    pairs = zip(before.facts, after.facts, strict=True)
    return [now.fact.id for was, now in pairs if rung(now.grade) < rung(was.grade)]


def later(desk, judge):
    after = Desk(desk.store, id=services.judge_run(desk.store, desk.id, judge))
    after.check_derived()
    return after


def test_a_judge_that_approves_everything_changes_no_grade_status_or_flag():
    for was, now in zip(SAMPLE.facts, judged(SAMPLE, doubting()).facts, strict=True):
        assert (now.grade, now.verdict.status, now.flags) == (was.grade, was.verdict.status, was.flags)
        assert now.needs_review == was.needs_review
        assert any(score.guard == "judge" for score in now.scores) == (now.verdict.status == "OK")


@settings(max_examples=25, deadline=None)
@given(st.randoms(use_true_random=True))
def test_whatever_a_judge_flags_no_grade_rises_and_no_conflict_is_hidden(random):
    after = judged(SAMPLE, Scripted(lambda _: random.choice([YES, NO, FAILED])))
    assert not risen(SAMPLE, after)
    assert [each.conflict for each in after.findings] == [each.conflict for each in SAMPLE.findings]
    flagged = [graded for graded in after.facts if FLAG in graded.flags]
    assert {(graded.grade, graded.needs_review) for graded in flagged} == {(Grade.LOW, True)}


def test_flagging_the_page_that_ties_two_sources_raises_nothing():
    paid = "https://bao.example/sponsored/vi-y"
    quote = "Chỉ với phí rút 2.000đ, Ví Y là lựa chọn của mọi nhà."
    facts = [*study.FACTS[:2], study.FACTS[1] | {"id": "paid", "source_url": paid, "quote": quote}]
    before = study.verified(facts, study.PAGES | {paid: quote})
    after = judged(before, doubting("mọi nhà"))
    assert FLAG in after.facts[2].flags
    assert not risen(before, after)


@pytest.mark.parametrize(
    ("page", "quote", "passages"),
    [
        (
            "# Kivora\n\n## Fees\n\nIn USD\n"
            "| Plan | 2024 | 2025 |\n| --- | --- | --- |\n| Pro | | 9 |\n| Max | 1 | 2 |",
            "Pro | 9",
            "Kivora. Fees. In USD. Plan, Pro, 2025: 9.",
        ),
        (
            "# Kivora\n\nShops pay these:\n\n- Setup 5\n- Monthly 9",
            "Monthly 9",
            "Kivora. Shops pay these: Monthly 9.",
        ),
        ("Rain fell. Kivora grew. It has 9 shops. More soon.", "9 shops", "Kivora grew. It has 9 shops."),
        ("# News\n\nRain fell. Kivora has 9 shops.", "9 shops", "Kivora has 9 shops."),
    ],
)
def test_a_passage_comes_with_what_names_its_subject(page, quote, passages):
    url, judge = "https://kivora.example/a", doubting()
    verify([{"entity": "Kivora", "value": "9", "source_url": url, "quote": quote}], {url: page}, judge=judge)
    assert [(each.claim, " ".join(each.passages)) for each in judge.asked] == [("Kivora: 9", passages)]


def test_judging_later_makes_a_new_run_with_the_decisions_and_leaves_the_old(store):
    desk = Desk(store)
    desk.decide("fact:z-tin", services.Reject())
    desk.decide("fact:altered", study.HONEST)
    before = desk.run.to_dict()
    after = later(desk, doubting("1.000đ"))
    assert desk.run.to_dict() == before
    assert after.fact("z-tin").grade is Grade.REJECTED
    assert after.fact("altered").fact.value == "1.000đ" and FLAG in after.fact("altered").flags
    assert after.info.judge == ("scripted", "1")


def test_nothing_is_paid_for_twice_even_after_an_interruption(store):
    def answer(_):
        if len(first.asked) >= 16:
            raise KeyboardInterrupt
        return YES

    desk, first, second = Desk(store, SAMPLE), Scripted(answer), doubting()
    with pytest.raises(KeyboardInterrupt):
        services.judge_run(store, desk.id, first)
    run_id = services.judge_run(store, desk.id, second)
    asked = first.asked + second.asked
    assert len(first.asked) == 16 and len(asked) == len(set(asked))

    same, revised = doubting(), doubting(version="2")
    assert services.judge_run(store, run_id, same) == run_id and not same.asked
    assert services.judge_run(store, run_id, revised) != run_id and len(revised.asked) == len(asked)


def test_a_judge_that_fails_on_everything_makes_no_run(store):
    desk = Desk(store)
    with pytest.raises(JudgeError, match="refused"):
        services.judge_run(store, desk.id, Scripted(lambda _: FAILED))
    assert len(services.list_runs(store)) == 1


def test_an_earlier_accept_does_not_lift_a_new_flag_but_a_later_one_does_and_lasts(store):
    desk = Desk(store)
    desk.decide("fact:y-site", services.Accept())
    after = later(desk, doubting("về ngân hàng"))
    assert FLAG in after.fact("y-site").flags and "fact:y-site" in after.queue()
    after.decide("fact:y-site", services.Accept())
    regraded = Desk(store, id=services.regrade_study(store, after.id, after.info.policy))
    assert regraded.fact("y-site").grade is Grade.HIGH


def test_flagging_an_accepted_rival_does_not_end_its_conflict(store):
    quote = "Ví Y thu phí rút tối đa 9.000đ."
    rival = study.FACTS[0] | {"id": "rival", "value": "9.000đ", "source_url": study.TIN, "quote": quote}
    desk = Desk(store, study.verified([*study.FACTS[:2], rival], study.PAGES | {study.TIN: quote}))
    assert "CLIPPED" in desk.fact("rival").flags
    desk.decide("fact:rival", services.Accept())
    after = later(desk, doubting("9.000đ"))
    regraded = Desk(store, id=services.regrade_study(store, after.id, after.info.policy))
    for each in (after, regraded):
        assert not risen(desk.run, each.run)
        assert each.fact("rival").flags == ("CONFLICT", FLAG) and "fact:rival" in each.queue()


def test_only_a_new_opinion_lifts_a_flag_not_a_regrade_a_fix_or_a_failure(store):
    desk = later(Desk(store), doubting("về ngân hàng"))
    desk.decide("fact:y-site", services.Fix(quote="Không hề có câu này."))
    desk.decide("fact:y-site", services.Fix(quote=study.HONEST.quote, value="1.000đ"))
    regraded = Desk(store, id=services.regrade_study(store, desk.id, desk.info.policy))
    failed = later(regraded, doubting("1.000đ", otherwise=FAILED))
    for each in (desk, regraded, failed):
        assert FLAG in each.fact("y-site").flags and each.fact("y-site").verdict.not_judged
    assert FLAG not in later(failed, doubting()).fact("y-site").flags


def test_a_fix_does_not_inherit_an_approval(store):
    desk = later(Desk(store), doubting())
    desk.decide("fact:y-site", study.HONEST)
    assert desk.fact("y-site").verdict.not_judged
    assert all(score.guard != "judge" for score in desk.fact("y-site").scores)


def text_of(report, format):
    written = export(report, format, "en")
    if format not in (Format.XLSX, Format.DOCX):
        return written.decode()
    with zipfile.ZipFile(io.BytesIO(written)) as package:
        return html.unescape(b"".join(map(package.read, package.namelist())).decode(errors="ignore"))


def test_unsupported_and_unjudged_sentences_are_marked_in_every_export(store):
    def answer(question):
        if "5.000đ" in question.claim:
            return FAILED
        return NO if "cheapest" in question.claim or question.claim == "Ví Z, phí rút: 3.000đ" else YES

    claimed = [fact | {"claim": fact["quote"]} for fact in study.FACTS]
    desk = Desk(store, study.verified(claimed))
    services.recommend(store, desk.id, "Ví Y charges 2.000đ. It is the cheapest.", ["y-site"], by="Lan")
    desk = later(desk, Scripted(answer))
    services.recommend(store, desk.id, "Match it.", ["y-site"], by="Lan")

    report = Report.load(store, desk.id)
    assert not any(FLAG in graded.flags for graded in report.facts)
    assert [(each.text, each.supported) for each in report.sentences] == [
        ("Ví Y, phí rút: 2.000đ", True),
        ("Ví Z, phí rút: 3.000đ", False),
        ("Ví Y charges 2.000đ.", True),
        ("It is the cheapest.", False),
        ("Match it.", None),
    ]
    checks = {check.name: (check.passed, check.total) for check in checklist(report)}
    assert (checks["judge"], checks["judged"], checks["sentences"]) == ((4, 4), (4, 5), (2, 5))
    for format in Format:
        text = text_of(report, format)
        assert "The judge found no support" in text and "Not judged" in text
        if format is not Format.CSV:  # it has a row a fact, and no recommendations
            assert "The judge found no support: “It is the cheapest.”" in text
            assert "Not judged: “Match it.”" in text

    assert later(desk, Scripted(answer)).id == desk.id
    assert Report.load(store, desk.id).sentences[-1].supported
