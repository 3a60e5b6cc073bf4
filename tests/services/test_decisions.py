from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from store.study import CONFLICT, FACTS, HONEST, TIN, Desk, verified
from trustladder import services
from trustladder.errors import InputError
from trustladder.services import Accept, Action, Fix, Overtaken, Reject, Retry, Settle, State


@pytest.fixture
def desk(store):
    return Desk(store)


def test_accepting_counts_the_fact_and_keeps_the_machines_verdict(desk):
    decision = desk.decide("fact:altered", Accept(), note=" seen in the app ")
    graded, item = desk.fact("altered"), desk.open("fact:altered")
    assert (graded.grade, graded.verdict.status, graded.needs_review) == ("MEDIUM", "QUOTE_KHONG_KHOP", False)
    assert (item.state, item.history, item.undoable) == (State.DECIDED, (decision,), decision.id)
    assert (decision.by, decision.note, decision.facts) == ("Lan", "seen in the app", ("altered",))


def test_a_fact_that_was_not_flagged_can_be_rejected_and_its_finding_falls(desk):
    desk.decide("fact:y-bao", Reject(), note="")
    assert (desk.fact("y-bao").grade, desk.fact("y-site").grade) == ("REJECTED", "MEDIUM")
    assert desk.open("fact:y-bao").state is State.DECIDED


def test_a_fix_is_verified_again_and_the_original_stays(desk):
    desk.decide("fact:altered", Fix(quote=HONEST.quote))
    assert desk.fact("altered").verdict.status == "VALUE_NOT_IN_QUOTE"
    assert desk.open("fact:altered").state is State.OPEN
    decision = desk.decide("fact:altered", HONEST)
    item = desk.open("fact:altered")
    assert (item.state, item.facts[0].grade) == (State.DECIDED, "MEDIUM")
    assert item.originals["altered"].fact.quote == FACTS[2]["quote"]
    assert decision.edits == {"value": ("1.500đ", "1.000đ")}


def test_a_fix_does_not_inherit_an_acceptance(desk):
    desk.decide("fact:altered", Accept())
    desk.decide("fact:altered", Fix(value="9.000đ"))
    assert desk.fact("altered").grade == "REJECTED"


@pytest.mark.parametrize(
    ("choice", "grades"),
    [
        (Settle("z-bao"), ("HIGH", "LOW")),
        (Settle("z-tin"), ("LOW", "LOW")),
        (Settle(None), ("LOW", "LOW")),
        (Reject(("z-tin",)), ("HIGH", "REJECTED")),
    ],
)
def test_ending_a_conflict(desk, choice, grades):
    assert desk.fact("z-site").grade == "MEDIUM"
    desk.decide(CONFLICT, choice)
    assert (desk.fact("z-site").grade, desk.fact("z-tin").grade) == grades
    assert desk.open(CONFLICT).state is State.DECIDED


def test_a_settlement_lapses_while_there_is_a_new_value(desk):
    assert desk.decide(CONFLICT, Settle("z-site")).picked == "3.000đ"
    accepted = desk.decide("fact:misquoted", Accept())
    assert (desk.fact("z-site").grade, desk.open(CONFLICT).state) == ("MEDIUM", State.OPEN)
    desk.undo(accepted)
    assert desk.fact("z-site").grade == "HIGH"


def test_a_settlement_does_not_follow_its_fact_to_another_value(desk):
    desk.decide(CONFLICT, Settle("z-tin"))
    desk.decide("fact:z-tin", Fix(value="7.000đ", quote="Một đại lý nói phí rút của Ví Z là 7.000đ."))
    assert desk.open(CONFLICT).state is State.OPEN


def test_a_decision_can_start_a_conflict_and_its_undo_removes_it(store):
    desk = Desk(store, verified([fact for fact in FACTS if fact["source_url"] != TIN] + [FACTS[6]]))
    accepted = desk.decide("fact:misquoted", Accept())
    assert CONFLICT in desk.queue()
    desk.undo(accepted)
    assert CONFLICT not in desk.queue(states=tuple(State))


def test_every_option_does_what_it_shows_and_undo_takes_it_back(desk):
    before, queue = desk.run.to_dict(), desk.queue()
    for id in queue:
        for option in desk.open(id).options:
            assert services.preview(desk.store, desk.id, id, option.choice) == option.findings
            decision = desk.decide(id, option.choice, note="why" if option.needs_note else "")
            assert desk.open(id).findings == option.findings
            undo = desk.undo(decision, by="Minh")
            assert (desk.run.to_dict(), desk.queue(), desk.info.decided) == (before, queue, 0)
            *_, undone, last = desk.open(id).history
            assert (undone.undone, last, undo.undoes) == (True, undo, decision.id)


def test_undo_goes_back_one_decision_at_a_time(desk):
    accepted = desk.decide("fact:altered", Accept())
    rejected = desk.decide("fact:altered", Reject(), by="Minh")
    with pytest.raises(Overtaken, match="Minh rejected"):
        desk.undo(accepted)
    desk.undo(rejected, by="Minh")
    with pytest.raises(Overtaken, match="Minh undid"):
        desk.undo(rejected)
    assert (desk.fact("altered").ruling, desk.open("fact:altered").undoable) == ("accept", accepted.id)
    actions = [each.action for each in services.list_decisions(desk.store, desk.id, by="Minh")]
    assert actions == [Action.REJECT, Action.UNDO]


def test_what_is_refused_changes_nothing(desk):
    before = desk.info
    for item, choice, options, problem in [
        ("fact:altered", Accept(), {"note": " "}, "write a reason"),
        ("fact:altered", Reject(), {"by": " "}, "your name"),
        ("fact:altered", Reject(("y-site",)), {}, "not part of this item"),
        ("fact:altered", Fix(value="1.500đ"), {}, "Change the quote"),
        ("fact:altered", Fix(quote=" "), {}, "empty"),
        ("fact:altered", Fix(source_url="not a url"), {}, "not a web address"),
        ("fact:z-site", Settle("z-site"), {}, "no conflict"),
        (CONFLICT, Accept(), {}, "choose a side"),
        (CONFLICT, Settle(None), {"note": ""}, "write a note"),
        (CONFLICT, Settle("misquoted"), {}, "none of the values"),
        (desk.source, Retry(), {}, "offline"),
    ]:
        with pytest.raises(InputError, match=problem):
            desk.decide(item, choice, **options)
    assert desk.info == before


def test_deciding_a_fact_overtakes_whoever_is_looking_at_its_conflict(desk):
    seen = desk.open(CONFLICT).version
    first = desk.decide("fact:z-bao", Reject(), by="Minh")
    with pytest.raises(Overtaken, match="Minh rejected this at 20") as told:
        services.decide(desk.store, desk.id, CONFLICT, Settle("z-site"), by="Lan", version=seen)
    assert told.value.decision == first


def test_bulk_decides_what_it_can_and_says_why_not_the_rest(desk):
    versions = {entry.id: entry.version for entry in services.list_items(desk.store, desk.id)}
    desk.decide("fact:altered", Accept(), by="Minh")
    bulk = services.decide_many(desk.store, desk.id, versions, Reject(), by="Lan")
    assert {decision.item for decision in bulk.decided} == {"fact:misquoted", desk.source}
    assert set(bulk.refused) == {"fact:altered", CONFLICT}
    assert "Minh accepted" in bulk.refused["fact:altered"].say()
    desk.check_derived()


def test_twenty_reviewers_lose_nothing_while_a_run_is_saved(store):
    run = verified([{**FACTS[2], "id": str(n)} for n in range(21)])
    desk, start = Desk(store, run), Barrier(21)

    def reviewer(n):
        start.wait()
        services.decide(store, desk.id, f"fact:{n}", Reject(), by=f"R{n}", version=0)
        try:
            return services.decide(store, desk.id, "fact:20", Reject(), by=f"R{n}", version=0)
        except Overtaken as told:
            return told.decision

    with ThreadPoolExecutor(20) as pool:
        outcomes = pool.map(reviewer, range(20))
        start.wait()
        Desk(store, run)
        assert len({decision.id for decision in outcomes}) == 1
    assert (len(services.list_decisions(store, desk.id)), desk.info.open) == (21, 0)
    desk.check_derived()
