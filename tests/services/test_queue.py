import pytest
from sqlalchemy import Engine, event

from store.study import CONFLICT, FACTS, HONEST, Desk, verified
from trustladder import services
from trustladder.errors import InputError
from trustladder.rules.finding import Grade
from trustladder.rules.verdict import Flag, Status
from trustladder.services import Filter, State
from trustladder.store import Store


def test_a_conflict_and_an_unreadable_source_are_one_item_each(store):
    desk = Desk(store)
    entries = services.list_items(store, desk.id)
    counts = {entry.id: entry.fact_count for entry in entries}
    assert counts == {"fact:altered": 1, "fact:misquoted": 1, CONFLICT: 4, desk.source: 2}
    suspicions = [entry.suspicion for entry in entries]
    assert suspicions == sorted(suspicions, reverse=True)
    assert desk.open("fact:users").related == (desk.source,)
    assert desk.open("fact:z-tin").related == (CONFLICT,)


def test_next_and_previous_work_from_an_item_that_was_just_decided(store):
    desk = Desk(store)
    first, second, third, last = desk.queue()
    assert [entry.id for entry in services.list_items(store, desk.id, offset=1, limit=2)] == [second, third]
    desk.decide(second, desk.open(second).options[0].choice)
    assert services.next_item(store, desk.id) == first
    assert services.next_item(store, desk.id, after=first) == third
    assert services.next_item(store, desk.id, after=second) == third
    assert services.next_item(store, desk.id, after=third, backwards=True) == first
    assert services.next_item(store, desk.id, Filter((State.OPEN, State.DECIDED)), after=first) == second
    assert services.next_item(store, desk.id, after=last) is None
    [entry] = services.list_items(store, desk.id, Filter((State.DECIDED,)))
    assert (entry.id, entry.decided_by) == (second, "Lan")


def test_filters_and_search(store):
    desk = Desk(store)
    for where, expected in [
        ({"entity": "Ví Y"}, {"fact:altered"}),
        ({"agent": "an"}, {CONFLICT, desk.source}),
        ({"flag": Flag.CONFLICT}, {CONFLICT}),
        ({"flag": Status.SOURCE_UNREADABLE}, {desk.source}),
        ({"grade": Grade.HIGH, "states": (State.CLEAR,)}, {"fact:y-site", "fact:y-bao"}),
        ({"search": "PHI chuyen"}, {"fact:altered"}),
        ({"search": "nhân viên"}, {desk.source}),
        ({"search": "dai ly", "agent": "bo"}, {"fact:misquoted", CONFLICT}),
        ({"search": "1500"}, {"fact:altered"}),
        ({"search": "%"}, set()),
        ({"search": "ph_"}, set()),
        ({"search": "'; --\\"}, set()),
    ]:
        assert set(desk.queue(**where)) == expected, where
        assert services.count_items(store, desk.id, Filter(**where)) == len(expected)
    assert services.filter_options(store, desk.id) == services.FilterOptions(("Ví Y", "Ví Z"), ("an", "bo"))


def test_an_unknown_item_is_bad_input(store):
    with pytest.raises(InputError, match="no item"):
        Desk(store).open("fact:nothing")


def test_reviewing_takes_no_more_database_work_in_a_large_run(tmp_path):
    """Counts the steps of SQLite's virtual machine, which do not depend on how busy this one is."""
    steps = []

    def watch(connection, _):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    def work(copies):
        more = [{**fact, "id": "", "period": f"{n}"} for n in range(copies) for fact in FACTS[:7]]
        with Store(tmp_path / f"{copies}.db") as store:
            id = Desk(store, verified(FACTS + more)).id
            steps.clear()
            for item, choice in [("fact:altered", HONEST), (CONFLICT, services.Settle("z-site"))]:
                version = services.open_item(store, id, item).version
                decision = services.decide(store, id, item, choice, by="Lan", version=version)
                services.open_item(store, id, item)
                services.next_item(store, id, Filter((State.OPEN, State.DECIDED)), after=item)
                services.count_items(store, id)
                services.undo(store, id, decision.id, by="Lan")
        return len(steps)

    event.listen(Engine, "connect", watch)
    try:
        assert work(300) < 1.2 * work(1)
    finally:
        event.remove(Engine, "connect", watch)
