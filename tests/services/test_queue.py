import pytest
from sqlalchemy import Engine, event

from store import unknown_names as names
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


def _named(id, entity, field, quote, url="https://www.tin.example/bieu-phi", **more):
    return dict(id=id, entity=entity, field=field, value="9.500đ", quote=quote, source_url=url, **more)


def test_search_goes_by_words_names_and_aliases(store):
    facts = [
        _named("y", "Ví Y", "phí rút", "Rút tiền (ATM) mất 12.000đ.", scope="gói A"),
        _named("alias", "YPay", "withdrawal fee", "It costs VND1,500.", scope="Team", agent="an"),
        _named("z", "Ví Z", "phí chuyển sang Ví Y", "Lưu ý: ví này rẻ hơn Ví Y nhiều.", scope="gói B"),
        _named("k", "KVR", "merchants", "Việc này tùy đại lý.", "https://kvr.example/about"),
        _named("lone", None, None, "Ví Y tăng phí."),
    ]
    policy = {
        "entities": {"Ví Y": {"aliases": ["YPay"]}, "Kivora": {"aliases": ["KVR"]}},
        "fields": {"phí rút": {"aliases": ["withdrawal fee"]}, "điểm chấp nhận": {"aliases": ["merchants"]}},
        "scopes": {"gói Nhóm": {"aliases": ["Team"]}},
    }
    desk = Desk(store, verified(facts, {}, policy))
    for typed, expected in {
        "vi y": "y alias lone",
        "ypay": "y alias",
        "kivora diem chap nhan": "k",
        "Ví Y · phí rút · gói Nhóm": "alias",
        "Ví Z · phí chuyển sang Ví Y · gói B": "z",
        "Fact lone": "lone",
        "withdrawal": "y alias",
        "rẻ hơn Ví Y": "z",
        "goi a": "y",
        "kivo": "k",
        "phi chuy": "z",
        "phi c": "z",
        "atm": "y",
        "12000": "y",
        "1.500": "alias",
        "2000": "",
        "uyen": "",
        "kvr.example/ab": "k",
        "example bieu-phi ypay": "y alias",
    }.items():
        found = desk.queue(search=typed, states=tuple(State))
        assert sorted(found) == sorted(f"fact:{id}" for id in expected.split()), typed


def test_search_finds_a_question_by_its_title(store):
    desk = Desk(
        store, verified([names.NOW | {"quote": "$40 million | $31 million"}], names.PAGES, names.POLICY)
    )
    [question] = desk.queue()
    assert desk.queue(search="Is the source's “Stored balances” your “float”?") == [question]


def test_a_conflict_lists_each_value_once(store):
    facts = [fact | {"value": "3 nghìn đồng"} if fact["id"] == "z-bao" else fact for fact in FACTS]
    entries = services.list_items(store, Desk(store, verified(facts)).id)
    assert [entry.values for entry in entries if entry.id == CONFLICT] == [("3 nghìn đồng", "5.000đ")]


def test_an_undone_decision_leaves_no_trace_in_the_count(store):
    def count(desk):
        return desk.info.decided, desk.info.open

    desk = Desk(store, verified([fact for fact in FACTS if fact["id"] != "z-tin"]))
    desk.decide("fact:z-bao", services.Reject())
    before = count(desk)
    desk.undo(desk.decide("fact:misquoted", services.Accept()))  # which made a conflict
    assert count(desk) == before

    desk = Desk(store, verified([names.NOW, names.BEFORE], names.PAGES, names.POLICY))
    [question] = desk.queue()
    desk.undo(desk.decide(question, services.Answer(same=False)))  # which put each fact in the queue
    desk.decide(question, services.Answer(same=True))
    assert count(desk) == (1, 0)
