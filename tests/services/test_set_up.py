"""Proposals say what they would do, and do just that once they are confirmed."""

import json
from collections import Counter
from datetime import date

from store import unknown_names, untidy
from store.study import Desk
from trustladder import verify
from trustladder.inputs.facts import read_facts
from trustladder.rules.proposals.dates import SourceDate
from trustladder.rules.proposals.names import SameName, likely_names
from trustladder.rules.proposals.sites import OwnSite
from trustladder.services import set_up
from trustladder.services.agent_prompt import names_of_study


def proposed(store, policy=None):
    desk = Desk(store, untidy.verified(policy))
    return desk, set_up.propose(store, desk.id)


def among(offered, sort):
    return [each for each in offered.proposals if isinstance(each, sort)]


def test_sites_names_and_dates_are_proposed_and_nothing_counts_until_it_is_confirmed(store):
    desk, offered = proposed(store)
    sites = {(each.site, each.is_exact) for each in among(offered, OwnSite)}
    assert sites == {("kivora.example", True), ("kivorafans.example", False)}
    names = {(each.question.ours, each.question.theirs, each.why) for each in among(offered, SameName)}
    assert names == {("Kivora", "Kivora Inc.", "short_form"), ("Team", "gói Nhóm", "translation")}
    [dated] = among(offered, SourceDate)
    assert (dated.url, dated.day) == (untidy.PAPER, date(2026, 5, 12))
    assert "Tại buổi họp" in dated.words

    chosen = [each for each in offered.proposals if not set_up.needs_its_own_yes(each)]
    assert set_up.preview(store, offered, chosen).rise == Counter(HIGH=2)
    assert not set_up.preview(store, offered, [dated]).rise
    assert set_up.preview(
        store, offered, [dated], [each for each in chosen if each != dated]
    ).rise == Counter(HIGH=2)
    assert desk.info.grades["LOW"] == 5

    after = Desk(store, id=set_up.confirm(store, desk.id, chosen, by="Lan"))
    assert (after.info.grades["HIGH"], after.info.grades["LOW"]) == (2, 3)
    [decision] = after.open("fact:news").history
    assert (decision.action, decision.by) == ("date", "Lan")
    assert [each.site for each in set_up.propose(store, after.id).proposals] == ["kivorafans.example"]


def test_a_sources_other_name_is_never_confirmed_with_the_rest(store):
    run = verify([unknown_names.NOW], unknown_names.PAGES, unknown_names.POLICY, offline=True)
    [name] = among(set_up.propose(store, Desk(store, run).id), SameName)
    assert set_up.needs_its_own_yes(name)


def test_a_site_that_the_policy_has_placed_is_not_proposed(store):
    _, offered = proposed(store, {"secondary": ["kivorafans.example"], "press": ["kivora.example"]})
    assert not among(offered, OwnSite)


def test_a_merge_by_the_rules_is_listed_and_can_be_undone(store):
    desk, offered = proposed(store)
    [merge] = offered.merges
    assert (merge.question.ours, merge.question.theirs) == ("revenue", "sales")
    assert set_up.preview(store, offered, [merge]).conflicts == -1
    after = Desk(store, id=set_up.confirm(store, desk.id, [merge], by="Lan"))
    assert not any(each.conflict for each in after.run.findings)
    assert not set_up.propose(store, after.id).merges


def test_two_spellings_of_a_competitor_can_be_parted_too(store):
    facts = [untidy.FACTS[0], untidy.FACTS[0] | {"id": "other", "entity": "Kiv Ora"}]
    desk = Desk(store, verify(facts, untidy.PAGES, offline=True))
    after = Desk(store, id=set_up.confirm(store, desk.id, set_up.propose(store, desk.id).merges, by="Lan"))
    assert (len(desk.run.findings), len(after.run.findings)) == (1, 2)


def test_the_same_figure_suggests_one_field_unless_the_names_exclude_each_other():
    def likely(*fields):
        quotes = {
            f"https://{n}.example/": f"Acme's {field} was $5 million." for n, field in enumerate(fields)
        }
        facts = [
            {"entity": "Acme", "field": field, "value": "$5 million", "source_url": url, "quote": quote}
            for field, (url, quote) in zip(fields, quotes.items(), strict=True)
        ]
        run = verify(facts, quotes, offline=True)
        return [each.why for each in likely_names(run.findings, run.policy)]

    assert likely("float", "stored balance") == ["same_value"]
    assert likely("gross profit", "net profit") == likely("revenue", "online revenue") == []


def test_the_agents_prompt_and_schema_have_each_name_once_and_no_figure(store):
    desk, offered = proposed(store)
    names = names_of_study(store, set_up.confirm(store, desk.id, among(offered, SameName), by="Lan"))
    assert (names.scopes, names.fields) == ({"Kivora": ["Team"]}, ["Monthly price", "stores", "revenue"])
    assert "$" not in names.prompt("vi") + json.dumps(names.schema("en"))
    columns = names.schema("en")["properties"]["facts"]["items"]["properties"]
    reply = {
        "facts": [{name: column.get("enum", [""])[0] for name, column in columns.items()} | {"value": "1"}]
    }
    [fact] = read_facts(json.dumps(reply).encode(), "reply.json")
    assert (fact.entity, fact.field, fact.extra) == ("Kivora", "Monthly price", {})
