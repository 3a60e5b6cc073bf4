from trustladder.rules.policy import EntityPolicy, Policy, Tier
from trustladder.ui.policy_edits import Role, roles_of, with_role


def test_a_new_role_replaces_the_old_however_it_was_written():
    policy = Policy(secondary=("https://WWW.y.example/", "y.example/forum"))
    assert roles_of(policy, "y.example") == [Role(Tier.SECONDARY)]
    edited = with_role(policy, "y.example", Role(Tier.OFFICIAL, "Ví Y"))
    assert edited.tier("https://y.example/phi", "Ví Y") is Tier.OFFICIAL
    assert edited.tier("https://y.example/phi", "Ví Z") is Tier.SECONDARY
    assert edited.tier("https://y.example/forum/1", "Ví Y") is Tier.SECONDARY


def test_taking_a_role_away_keeps_the_competitors_other_rules():
    policy = Policy(entities={"Ví Y": EntityPolicy(("YPay",), ("y.example", "ypay.example"))})
    assert with_role(policy, "y.example", None).entities == {
        "Ví Y": EntityPolicy(("YPay",), ("ypay.example",))
    }
