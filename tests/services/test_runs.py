from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from store.study import AS_OF, FACTS, POLICY, Desk, Y, verified
from trustladder import services
from trustladder.errors import InputError
from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import Tier
from trustladder.sample import verify_sample
from trustladder.store import Store


def test_the_sample_comes_back_as_it_was_saved_after_a_restart(db):
    run = verify_sample()
    with Store(db) as store:
        services.save_run(store, run, label="sample")
    with Store(db) as store:
        loaded = services.load_run(store)
        assert (loaded.facts, loaded.findings) == (run.facts, run.findings)
        assert (loaded.policy, loaded.as_of, dict(loaded.snapshots)) == (run.policy, run.as_of, run.snapshots)
        Desk(store, id=1).check_derived()


def test_runs_are_listed_newest_first_with_their_policy(store):
    assert (services.list_runs(store), services.last_policy(store)) == ([], None)
    first, second = Desk(store), Desk(store, verified(policy=POLICY | {"strict": True}))
    assert services.list_runs(store) == [second.info, first.info]
    assert services.last_policy(store).strict
    info = first.info
    assert (info.label, info.as_of, info.facts, info.open, info.decided) == ("fees", AS_OF, 9, 4, 0)
    assert timedelta(0) <= datetime.now(UTC) - info.created_at < timedelta(minutes=5)


@pytest.mark.parametrize("run_id", [None, 7, 10**30])
def test_a_run_that_is_not_there_is_bad_input(store, run_id):
    with pytest.raises(InputError, match="no run"):
        services.load_run(store, run_id)


def test_odd_facts_and_an_empty_run_can_be_stored(store):
    extra = {"price": Decimal("1.5"), "nested": {"a": [1, None]}, "object": object}
    odd = GroundedFact("1\0", Y + "%00", "a\ud800", id="x", entity="\0", extra=extra)
    desk = Desk(store, verified([odd, {"value": "1", "source_url": "", "quote": ""}]))
    assert desk.fact("x").fact.extra["nested"] == {"a": [1, None]}
    desk.decide("fact:x", services.Reject(), note="\0\ud800")
    assert Desk(store, verified([])).run.facts == ()


def test_domains_have_their_tiers_and_counts(store):
    domains = services.domains(store, Desk(store).id)
    assert domains[0] == services.Domain("z.example", 3, {Tier.OFFICIAL: 3}, ("Ví Z",))
    assert sum(domain.facts for domain in domains) == len(FACTS)


def test_matches_have_a_column_for_each_guard(store):
    desk = Desk(store)
    desk.decide("fact:altered", services.Reject())
    columns = services.matches(store, desk.id)
    assert columns["ruling"][:3] == [None, None, "reject"]
    assert columns["quote"][2] > columns["quote"][0]
    assert columns["judge"] == [None] * len(FACTS)
