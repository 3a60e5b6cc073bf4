import pytest

from trustladder import InputError
from trustladder.inputs.policy import policy_toml, read_policy
from trustladder.rules.policy import EntityPolicy, Policy, ScopePolicy, Tier
from trustladder.ui.policy.edits import (
    SiteRole,
    names,
    roles,
    site_named,
    with_aliases,
    with_distinct,
    with_owner,
    with_role,
)


def test_a_new_role_replaces_the_old_however_it_was_written():
    policy = Policy(secondary=("https://WWW.y.example/", "y.example/forum"))
    assert roles(policy) == dict.fromkeys(["y.example", "y.example/forum"], SiteRole(Tier.SECONDARY))
    edited = with_role(policy, "y.example", SiteRole(Tier.OFFICIAL, "Ví Y"))
    assert edited.tier("https://y.example/phi", "Ví Y") is Tier.OFFICIAL
    assert edited.tier("https://y.example/phi", "Ví Z") is Tier.SECONDARY
    assert edited.tier("https://y.example/forum/1", "Ví Y") is Tier.SECONDARY


def test_taking_a_role_away_keeps_the_competitors_other_rules():
    policy = Policy(entities={"Ví Y": EntityPolicy(("YPay",), ("y.example", "ypay.example"))})
    assert with_role(policy, "y.example", None).entities == {
        "Ví Y": EntityPolicy(("YPay",), ("ypay.example",))
    }


def test_a_site_with_two_rules_shows_the_one_that_grades_it():
    policy = Policy(secondary=("y.example",), entities={"Ví Y": EntityPolicy(official=("y.example",))})
    assert roles(policy)["y.example"].tier is policy.tier("https://y.example/", "Ví Y")


def test_each_competitor_is_listed_once():
    named = {"Ví Y": EntityPolicy(aliases=("YPay",))}
    assert names(named, ["vi y", "ypay", "Sóc", "Soc", "?"]) == ["Sóc", "Ví Y"]


def test_joined_names_make_a_policy_that_reads_back():
    policy = with_aliases(Policy(entities={"YPay": EntityPolicy()}), "entity", "Ví Y", ["ypay ", "YPay", "…"])
    assert policy.entity_name("YPay") == "Ví Y"
    assert read_policy(policy_toml(policy).encode(), "policy.toml") == policy


@pytest.mark.parametrize("taken", ["vi z", "ZPay"])
def test_a_rival_with_rules_of_its_own_cannot_become_an_alias(taken):
    with pytest.raises(InputError, match="Ví Z"):
        with_aliases(
            Policy(entities={"Ví Z": EntityPolicy(("ZPay",), ("z.example",))}), "entity", "Ví Y", [taken]
        )


def test_a_name_is_an_alias_or_distinct_but_never_both():
    same = with_aliases(Policy(), "scope", "Team", ["gói Nhóm", "Teams"])
    apart = with_distinct(same, "scope", "Team", ["goi nhom", "team"])
    assert apart.scopes == {"Team": ScopePolicy(("Teams",), ("goi nhom",))}
    assert with_aliases(apart, "scope", "Team", ["gói Nhóm", "Teams"]) == same


def test_owners_are_added_and_go_with_their_last_site():
    policy = with_owner(Policy(), 0, ["https://www.a.example/", "b.example"])
    assert policy.owners == (("a.example", "b.example"),)
    assert with_owner(policy, 0, []) == Policy()


@pytest.mark.parametrize("typed", ["", "Ví Y", "a.example, b.example"])
def test_what_is_no_site_is_refused(typed):
    with pytest.raises(InputError, match="is not a site"):
        site_named(typed)
