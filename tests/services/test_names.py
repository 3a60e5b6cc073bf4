"""An unknown name is one question, and its answer goes into the policy."""

from dataclasses import replace

import pytest

from store.study import Desk, verified
from store.unknown_names import BEFORE, CLIPPED, NOW, PAGES, POLICY, WITNESS, fact
from trustladder import InputError, services
from trustladder.inputs.policy import to_policy
from trustladder.reports import Format, export
from trustladder.reports.model import Report
from trustladder.services import Accept, Answer, Fix, Reject

YES, NO = Answer(same=True), Answer(same=False)


def study(store, *facts, policy=POLICY):
    return Desk(store, verified(facts or [NOW, BEFORE], PAGES, policy))


def question(desk):
    [id] = (id for id in desk.queue(states=tuple(services.State)) if id.startswith("name:"))
    return id


def standing(desk):
    return [(each["grade"], each["binding"]["field"]) for each in desk.run.to_dict()["facts"]]


def test_facts_that_share_a_name_are_one_item_and_another_doubt_is_an_item_too(store):
    desk = study(store, NOW, {**BEFORE, "field": "FLOAT"}, CLIPPED)
    desk.check_derived()
    name = question(desk)
    assert set(desk.queue()) == {name, "fact:clipped"}
    item = desk.open(name)
    assert (item.question.key, item.fact_count) == (("field", "float", "stored balances"), 3)
    assert desk.open("fact:now").related == (name,)
    assert desk.queue(flag="UNCONFIRMED", search="31 million") == [name]
    assert desk.queue(search="no such words") == []
    desk.decide(name, YES)
    assert desk.queue() == ["fact:clipped"]


@pytest.mark.parametrize(
    ("answer", "after", "queue"),
    [(YES, ("MEDIUM", "confirmed"), []), (NO, ("LOW", "contradicted"), ["fact:before", "fact:now"])],
)
def test_an_answer_verifies_the_facts_again_and_can_be_undone(store, answer, after, queue):
    desk = study(store)
    name, before = question(desk), desk.run.to_dict()
    decision = desk.decide(name, answer, note="See note 4")
    assert (standing(desk), sorted(desk.queue())) == ([after] * 2, queue)
    assert (decision.by, decision.note, decision.facts) == ("Lan", "See note 4", ("now", "before"))
    rules = services.last_policy(store).fields["float"]
    assert (rules.aliases if answer.same else rules.distinct) == ("Stored balances",)
    assert not services.joins_findings(store, desk.id, decision.reply)
    assert desk.open(name).undoable == decision.id
    with pytest.raises(InputError, match="no open question"):
        desk.decide(name, Answer(not answer.same))
    desk.undo(decision)
    assert (desk.run.to_dict(), desk.queue(), desk.info.policy) == (before, [name], to_policy(POLICY))


def test_facts_can_be_decided_one_by_one_and_an_answer_leaves_those_alone(store):
    desk = study(store)
    name = question(desk)
    with pytest.raises(InputError, match="one by one"):
        desk.decide(name, Accept())
    desk.decide("fact:now", Reject())
    assert [graded.fact.id for graded in desk.open(name).facts] == ["before"]
    accepted = desk.decide("fact:before", Accept())
    assert (desk.queue(), desk.info.policy) == ([], to_policy(POLICY))
    desk.undo(accepted)
    assert desk.decide(name, YES).facts == ("before",)
    assert [grade for grade, _ in standing(desk)] == ["REJECTED", "MEDIUM"]


def test_an_answered_name_is_not_asked_again_when_an_older_verdict_comes_back(store):
    desk = study(store)
    rejected = desk.decide("fact:now", Reject())
    desk.decide(question(desk), NO)
    desk.undo(rejected)
    assert sorted(desk.queue()) == ["fact:before", "fact:now"]


def test_an_answer_cannot_be_undone_from_under_a_fix_that_it_confirmed(store):
    desk = study(store, NOW, {**BEFORE, "value": "$13 million"})
    answer = desk.decide(question(desk), YES)
    fix = desk.decide("fact:before", Fix(value="$31 million"))
    assert standing(desk) == [("MEDIUM", "confirmed")] * 2
    with pytest.raises(services.Overtaken):
        desk.undo(answer)
    desk.undo(fix)
    desk.undo(answer)


def test_one_answer_holds_for_every_name_of_the_field(store):
    policy = POLICY | {"fields": {"float": {"aliases": ["tiền nổi"]}}}
    desk = study(store, NOW, {**BEFORE, "field": "tiền nổi"}, policy=policy)
    desk.decide(desk.queue()[0], YES)
    assert (desk.queue(), standing(desk)) == ([], [("MEDIUM", "confirmed")] * 2)


def test_a_fact_is_confirmed_by_another_only_while_that_one_counts(store):
    desk = study(store, NOW, WITNESS)
    assert (desk.queue(), standing(desk)) == ([], [("HIGH", "confirmed")] * 2)
    rejected = desk.decide("fact:witness", Reject())
    assert (desk.queue(), standing(desk)[0]) == ([question(desk)], ("LOW", "unknown"))
    desk.undo(rejected)
    assert (desk.queue(), desk.info.decided) == ([], 0)


@pytest.mark.parametrize("answer", [YES, NO])
def test_an_answer_follows_regrades_and_rechecks_with_its_name(store, answer):
    desk = study(store)
    decision = desk.decide(question(desk), answer)
    regraded = services.regrade_study(store, desk.id, replace(desk.info.policy, strict=True))
    last = Desk(store, id=services.recheck_study(store, regraded))
    last.check_derived()
    assert [field for _, field in standing(last)] == [field for _, field in standing(desk)]
    [copy] = last.open("fact:now").history
    assert copy == replace(decision, id=copy.id, carried_from=desk.id)
    assert f"“Stored balances” is {'' if answer.same else 'not '}“float”" in (
        export(Report.load(store, last.id), Format.MD, "en").decode()
    )
    with pytest.raises(InputError, match="Policy page"):
        last.undo(copy)


def test_an_answer_follows_its_facts_into_a_run_whose_policy_lacks_it(store):
    first = study(store)
    first.decide(question(first), YES)
    second = study(store)
    second.check_derived()
    assert (second.queue(), standing(second)) == ([], standing(first))
    second.undo(second.open("fact:now").history[0])
    assert study(store).queue() == second.queue() == [question(second)]


def test_an_answer_taken_out_of_the_policy_stays_out(store):
    desk = study(store)
    desk.decide(name := question(desk), YES)
    assert Desk(store, id=services.regrade_study(store, desk.id, to_policy(POLICY))).queue() == [name]
    assert study(store).queue() == [name]


def test_a_regrade_joins_the_findings_of_both_names(store):
    desk = study(store, NOW, fact("theirs", "$40 million", "2025", field="stored balances"))
    assert services.joins_findings(store, desk.id, desk.decide(question(desk), YES).reply)
    [finding] = services.load_run(store, services.regrade_study(store, desk.id, desk.info.policy)).findings
    assert finding.field == "float"
