"""What an answer makes of a policy, and when another fact makes the question needless."""

import pytest

from store.study import verified
from store.unknown_names import NOW, PAGES, PAPER, POLICY, WITNESS
from trustladder import InputError, verify
from trustladder.inputs.policy import policy_toml, read_policy, to_policy
from trustladder.rules.name_questions import NameQuestion, Reply, with_reply

OFFICIAL = {"official": ["y.example"]}


def answered(entities, same=True):
    question = NameQuestion("entity", "YPay", "Ví Y")
    policy = with_reply(to_policy({"entities": entities}), Reply(question, same))
    assert question.answer_in(policy) is same
    assert read_policy(policy_toml(policy).encode(), "policy.toml") == policy
    return policy


@pytest.mark.parametrize(
    ("entities", "own_name"),
    [
        ({}, "YPay"),
        ({"Y Corp": {"aliases": ["ypay"]}}, "Y Corp"),
        ({"Ví Y": OFFICIAL}, "Ví Y"),
        ({"Ví Y": OFFICIAL, "YPay": {"distinct": ["ZPay"]}}, "Ví Y"),
        ({"Ví Y": {"aliases": ["Y"]}, "YPay": OFFICIAL}, "YPay"),
    ],
)
def test_yes_joins_the_names_under_the_one_that_the_policy_knows_best(entities, own_name):
    assert list(answered(entities).entities) == [own_name]
    assert answered(entities, same=False).entity_name("Ví Y") == "Ví Y"


def test_two_rivals_with_sites_of_their_own_are_not_joined():
    with pytest.raises(InputError, match="rules of their own"):
        answered({"Ví Y": OFFICIAL, "YPay": {"official": ["ypay.example"]}})


def test_a_confirmed_fact_with_the_same_value_confirms_an_unknown_field():
    [alone] = verified([NOW], PAGES, POLICY).to_dict()["facts"]
    assert (alone["flags"], alone["grade"], alone["needs_review"]) == (["UNCONFIRMED"], "LOW", True)
    vouched, _ = verified([NOW, WITNESS], PAGES, POLICY).to_dict()["facts"]
    assert (vouched["flags"], vouched["grade"], vouched["needs_review"]) == ([], "HIGH", False)
    assert set(vouched["binding"].values()) == {"confirmed"}
    assert vouched["suspicion"] < min(10, alone["suspicion"])


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("Kivora's float was $45 million in 2025.", "$45 million"),
        ("Kivora's stored balances were $40 million in 2025.", "$40 million"),
        ("Kivora's float was up to $40 million in 2025.", "$40 million"),
        ("Kivora's float was $40 million in 2024.", "$40 million"),
    ],
)
def test_another_value_or_a_fact_in_doubt_confirms_nothing(sentence, value):
    witness = WITNESS | {"quote": sentence, "value": value}
    doubted = verified([NOW, witness], PAGES | {PAPER: sentence}, POLICY).to_dict()["facts"][0]
    assert "UNCONFIRMED" in doubted["flags"]
    assert (doubted["grade"], doubted["binding"]["field"]) == ("LOW", "unknown")


def test_a_fact_with_a_second_unknown_label_is_not_confirmed():
    facts = [each | {"scope": "Vietnam"} for each in (NOW, WITNESS)]
    facts[1]["quote"] = sentence = "Kivora's float in Vietnam was $40 million in 2025."
    doubted, witness = verified(facts, PAGES | {PAPER: sentence}, POLICY).to_dict()["facts"]
    assert (doubted["flags"], witness["flags"]) == (["UNCONFIRMED"], [])


def test_findings_group_through_the_aliases_of_a_scope():
    facts = [NOW | {"scope": "Team"}, WITNESS | {"scope": "gói Nhóm"}]
    [finding] = verify(facts, PAGES, {"scopes": {"Team": {"aliases": ["gói Nhóm"]}}}, offline=True).findings
    assert finding.scope == "Team"
