"""A study is one line of runs, in which nothing decided is lost."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from store import unknown_names
from store.study import AS_OF, FACTS, LOCKED_TEXT, PAGES, POLICY, Desk, verified
from trustladder import services
from trustladder.errors import InputError
from trustladder.inputs.facts import to_facts
from trustladder.inputs.policy import to_policy
from trustladder.inputs.sources import to_snapshots
from trustladder.rules.finding import Grade, Ruling
from trustladder.rules.policy import Policy
from trustladder.rules.verdict import Flag, Status
from web_server import WebServer


def days(count):
    return lambda policy: replace(policy, fresh_days=count)


def regraded(desk, change=days(300), **options):  # noqa: B008
    return Desk(desk.store, id=services.regrade_study(desk.store, desk.id, change, **options))


def named(store):
    return Desk(store, verified([unknown_names.NOW], unknown_names.PAGES, unknown_names.POLICY))


def uploaded(store, facts, study="Ví điện tử", policy=None, pages=PAGES, **options):
    sources = to_snapshots(
        [{"url": url, "text": text, "published": "2026-05-20"} for url, text in pages.items()]
    )
    order = services.Order("fees.csv", to_facts(facts), sources, to_policy(policy), AS_OF, True, study=study)
    return Desk(store, id=services.verify_order(store, replace(order, **options))[0])


def test_a_regrade_of_an_earlier_run_goes_on_from_the_newest(store):
    first = Desk(store)
    second = regraded(first)
    second.decide("fact:y-bao", services.Reject())
    third = regraded(first, lambda policy: replace(policy, strict=True))
    assert third.fact("y-bao").ruling is Ruling.REJECT
    assert (third.info.regraded_from, third.info.policy.fresh_days) == (second.id, 300)
    assert [each.info.is_history for each in (first, second, third)] == [True, True, False]
    assert services.list_studies(store) == [services.Study(first.info.study_id, "fees", third.id)]


def test_an_earlier_run_takes_no_decision_undo_or_recommendation(store):
    first = Desk(store)
    made = first.decide("fact:misquoted", services.Reject())
    advice = services.recommend(store, first.id, "Match it.", ["y-site"], by="Lan")
    services.recheck_study(store, first.id)
    for change in (
        lambda: first.decide("fact:y-bao", services.Reject()),
        lambda: services.decide_many(store, first.id, {"fact:y-bao": 0}, services.Reject(), by="Lan"),
        lambda: first.undo(made),
        lambda: services.recommend(store, first.id, "Undercut it.", ["y-site"], by="Lan"),
        lambda: services.withdraw(store, first.id, advice, by="Lan"),
    ):
        with pytest.raises(services.EarlierRun, match="run #2"):
            change()
    assert services.list_decisions(store, first.id) == [made]


def test_pasted_text_keeps_its_history_through_later_runs_and_can_be_undone_there(store):
    first = Desk(store)
    pasted = first.decide(first.source, services.Supply(LOCKED_TEXT), by="Minh")
    first.decide("fact:users", services.Date(AS_OF))
    last = Desk(store, id=services.recheck_study(store, regraded(first).id))
    supply, dating = last.open("fact:users").history
    assert (supply.action, supply.by, supply.at, supply.carried_from) == ("supply", "Minh", pasted.at, 1)
    assert (last.fact("users").verdict.status, last.fact("users").published) == (Status.OK, AS_OF)
    last.undo(dating)
    last.undo(supply)
    assert last.fact("users").verdict.status is Status.SOURCE_UNREADABLE
    assert regraded(last).fact("users").verdict.status is Status.SOURCE_UNREADABLE


def test_pasted_text_takes_no_future_date(store):
    desk = Desk(store)
    with pytest.raises(InputError, match="not come yet"):
        desk.decide(desk.source, services.Supply(LOCKED_TEXT, AS_OF.replace(year=2999)))


def during(work):
    """A progress callback that does the work once, just before the new run is saved."""
    waiting = [work]
    return lambda stage, *_: stage == "grade" and waiting and waiting.pop()()


def test_what_is_decided_while_a_regrade_runs_reaches_its_run(store):
    desk = Desk(store)

    def review():
        desk.decide("fact:y-bao", services.Reject())
        desk.decide(desk.source, services.Supply(LOCKED_TEXT))

    after = regraded(desk, progress=during(review))
    assert (after.fact("y-bao").ruling, after.fact("users").verdict.status) == (Ruling.REJECT, Status.OK)


def test_an_answer_given_while_a_regrade_runs_reaches_its_policy(store):
    desk = named(store)
    [name] = (item for item in desk.queue() if item.startswith("name:"))
    after = regraded(desk, progress=during(lambda: desk.decide(name, services.Answer(same=True))))
    assert name not in after.queue()
    assert after.info.policy == replace(desk.info.policy, fresh_days=300)
    assert len(services.list_runs(store)) == 2


def test_regrades_at_once_form_one_line_and_keep_every_edit(store):
    first = Desk(store)
    edits = [lambda old, n=n: replace(old, press=(*old.press, f"paper{n}.example")) for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda edit: regraded(first, edit), edits))
    runs = services.list_runs(store)
    assert [run.regraded_from for run in runs] == [*(run.id for run in runs[1:]), None]
    assert {f"paper{n}.example" for n in range(4)} <= set(runs[0].policy.press)


def test_facts_added_to_a_study_are_cross_checked_with_its_own_under_its_policy(store):
    unnumbered = [{name: cell for name, cell in fact.items() if name != "id"} for fact in FACTS]
    first = uploaded(store, [unnumbered[0], unnumbered[2]], policy=POLICY)
    first.decide("fact:2", services.Reject())
    assert first.fact("1").grade is Grade.MEDIUM
    second = uploaded(store, unnumbered[:2], study=" ví  ĐIỆN tử")
    assert [(each.fact.id, each.grade, each.ruling) for each in second.run.facts] == [
        ("1", Grade.HIGH, None),
        ("2", Grade.REJECTED, Ruling.REJECT),
        ("3", Grade.HIGH, None),
    ]
    assert (second.info.study, second.info.step) == ("Ví điện tử", "addition")
    assert uploaded(store, unnumbered[:3]).id == second.id  # nothing new


def test_an_id_that_the_study_has_used_is_changed_and_the_others_are_not(store):
    uploaded(store, FACTS[:1])
    desk = uploaded(store, [FACTS[1] | {"id": "y-site"}, FACTS[3]])
    assert [each.fact.id for each in desk.run.facts] == ["y-site", "y-site-2", "z-site"]


def test_a_rejected_figure_does_not_come_back_in_other_words(store):
    uploaded(store, FACTS[:2], policy=POLICY).decide("fact:y-site", services.Reject())
    again = [
        FACTS[0] | {"entity": "VÍ Y", "claim": "Phí là 2.000đ."},
        FACTS[0] | {"id": "b", "quote": "2.000đ/giao dịch"},
    ]
    assert uploaded(store, again).info.facts == 2


def test_a_date_follows_a_fixed_address_and_an_edit_elsewhere_on_the_page(store):
    fee, url = "Acme charges $30.", "https://acme.example/fees"

    def order(text, **fact):
        facts = to_facts([{"value": "$30", "quote": fee, "source_url": "https://acme.example/old", **fact}])
        return services.Order(
            "f", facts, to_snapshots({url: f"{fee}\n\n{text}"}), Policy(), AS_OF, True, study="Acme"
        )

    desk = Desk(store, id=services.verify_order(store, order("Views: 1"))[0])
    desk.decide("fact:1", services.Fix(source_url=url))
    desk.decide("fact:1", services.Date(AS_OF.replace(year=2020)))
    assert Flag.STALE in regraded(desk).fact("1").flags
    assert Flag.STALE in Desk(store, id=services.verify_order(store, order("Views: 2"))[0]).fact("1").flags


def test_a_policy_that_comes_with_added_facts_is_added_to_the_studys(store):
    desk = named(store)
    [name] = (item for item in desk.queue() if item.startswith("name:"))
    reply = desk.decide(name, services.Answer(same=True)).reply
    after = uploaded(store, FACTS[:1], study="fees", policy={"fresh_days": 30}, pages={})
    assert (after.info.policy.fresh_days, reply.question.answer_in(after.info.policy)) == (30, True)
    assert after.info.policy.entities == desk.info.policy.entities
    assert after.fact("y-site").verdict.status is Status.URL_KHONG_TON_TAI


def test_added_facts_read_their_page_again_unless_it_is_down_or_was_pasted(store, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_FETCH_ATTEMPTS", "1")
    with WebServer() as server:

        def add(id, text, path="/shops", **answer):
            fact = {
                "id": id,
                "value": text.split()[2],
                "quote": text,
                "source_url": server.serve(path, **answer),
            }
            return uploaded(store, [fact], pages={}, offline=False, allow_private=True)

        add("old", "Acme has 40 shops.", body="<p>Acme has 40 shops.</p>")
        desk = add("new", "Acme has 45 shops.", body="<p>Acme has 45 shops. Acme has 9 vans.</p>")
        assert (desk.fact("new").verdict.status, desk.fact("new").needs_review) == (Status.OK, False)
        assert Flag.SOURCE_CHANGED in desk.fact("old").flags
        desk = add("vans", "Acme has 9 vans.", status=503)
        assert {each.verdict.status for each in desk.run.facts} == {Status.OK}

        desk = add("staff", "Acme has 70 staff.", "/locked", status=403)
        desk.decide(desk.source, services.Supply("Acme has 70 staff. Acme has 3 offices."))
        desk = add("offices", "Acme has 3 offices.", "/locked", status=403)
        assert (desk.fact("offices").verdict.status, server.hits("/locked")) == (Status.OK, 1)


def test_uploads_without_a_name_start_a_study_each_and_those_with_one_share_it(store):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda fact: uploaded(store, [fact], study=""), FACTS[:3]))
        list(pool.map(lambda fact: uploaded(store, [fact], study="Shared"), FACTS[:3]))
    shared, *others = services.list_studies(store)
    assert sorted(each.name for each in others) == ["fees.csv", "fees.csv (2)", "fees.csv (3)"]
    assert (shared.name, services.run_info(store, shared.current).facts) == ("Shared", 3)


@pytest.mark.parametrize("name", ["  ", "x" * 121])
def test_a_name_that_is_blank_or_too_long_is_refused(store, name):
    with pytest.raises(InputError, match="1 to 120"):
        uploaded(store, FACTS, study=name)
