from dataclasses import replace

import pytest

from store.study import (
    BAO,
    CONFLICT,
    FACTS,
    HONEST,
    LOCKED_TEXT,
    PAGES,
    POLICY,
    TIN,
    Desk,
    Y,
    Z,
    verified,
)
from trustladder import services
from trustladder.inputs.policy import to_policy
from trustladder.services import Accept, Reject, Settle, Supply


def edited(url, old, new):
    assert old in PAGES[url]
    return verified(pages=PAGES | {url: PAGES[url].replace(old, new)})


def test_decisions_follow_facts_that_moved_on_pages_that_changed_elsewhere(store):
    first = Desk(store)
    fixed = first.decide("fact:altered", HONEST)
    first.decide("fact:misquoted", Reject())
    first.decide(CONFLICT, Settle("z-site"))
    first.decide(first.source, Reject())
    facts = [{**fact, "id": f"new-{fact['id']}", "agent": "other"} for fact in reversed(FACTS)]
    pages = {url: f"Tin mới trong tuần.\n\n{text}" for url, text in PAGES.items()}
    Desk(store, verified(facts, pages))
    third = Desk(store, verified(facts, pages))
    third.check_derived()
    assert (third.queue(), third.info.carried) == ([], 4)
    assert (third.fact("new-z-site").grade, third.fact("new-altered").fact.value) == ("HIGH", "1.000đ")
    [copy] = third.open("fact:new-altered").history
    assert copy == replace(
        fixed, id=copy.id, item="fact:new-altered", facts=("new-altered",), carried_from=first.id
    )


@pytest.mark.parametrize("choice", [Accept(), HONEST])
def test_nothing_carries_over_when_the_fact_or_what_governs_its_passage_changed(store, choice):
    Desk(store).decide("fact:altered", choice)
    for run in [
        edited(Y, "1.000đ", "1.200đ"),
        edited(Y, "lần chuyển.", "lần chuyển. Mức này chỉ dành cho đại lý."),
        edited(Y, "Biểu phí Ví Y", "Biểu phí cũ của Ví Y"),
        edited(Y, "Phí chuyển", "Dành riêng cho đại lý:\n\nPhí chuyển"),
        verified([{**FACTS[2], "value": "15.000đ"}]),
        verified([{**FACTS[2], "entity": "Ví Z"}]),
        verified([{**FACTS[2], "period": "2027"}]),
    ]:
        later = Desk(store, run)
        assert (later.info.carried, later.fact("altered").grade) == (0, "REJECTED")
    assert Desk(store).info.carried == 1


def test_an_acceptance_lapses_when_the_value_was_elsewhere_on_the_page_and_has_gone(store):
    Desk(store, edited(Y, "Liên hệ", "Nay là 1.500đ. Liên hệ")).decide("fact:altered", Accept())
    assert Desk(store, edited(Y, "Liên hệ", "Nay là 1.800đ. Liên hệ")).info.carried == 0


@pytest.mark.parametrize("choice", [Accept(), Supply(LOCKED_TEXT)])
def test_a_page_that_is_still_unreadable_is_not_trusted_again(store, choice):
    first = Desk(store)
    first.decide(first.source, choice)
    later = Desk(store)
    assert (later.fact("users").grade, later.source in later.queue()) == ("REJECTED", True)


def test_the_last_word_counts_and_an_undo_is_one(store):
    first = Desk(store)
    first.decide("fact:altered", Accept())
    second = Desk(store)
    second.undo(second.open("fact:altered").history[0])
    services.regrade_study(
        store, first.id, to_policy(POLICY)
    )  # copies the old acceptance, but says nothing new
    assert Desk(store).fact("altered").ruling is None


def test_a_settlement_is_reopened_by_new_evidence_against_it_only(store):
    Desk(store).decide(CONFLICT, Settle("z-site"))
    other = "https://khac.example/tin"

    def with_fact(value):
        quote = f"Khách hàng của Ví Z trả phí rút {value} tại quầy."
        fact = {**FACTS[5], "id": "more", "source_url": other, "quote": quote, "value": value}
        return verified([*FACTS, fact], PAGES | {other: quote})

    changed = [
        edited(TIN, "mỗi lần.", "mỗi lần. Ví Z đã xác nhận."),
        with_fact("5.000đ"),
        with_fact("6.000đ"),
    ]
    for run in changed:
        assert CONFLICT in Desk(store, run).queue()
    assert CONFLICT not in Desk(store, with_fact("3.000đ")).queue()


def test_a_settlement_lapses_when_the_picked_passages_changed(store):
    Desk(store).decide(CONFLICT, Settle("z-site"))
    pages = PAGES | {url: PAGES[url] + " Mức này đang được xem lại." for url in (Z, BAO)}
    assert CONFLICT in Desk(store, verified(pages=pages)).queue()


def test_a_regrade_is_a_new_run_that_keeps_every_decision(store):
    first = Desk(store, verified(policy=None))
    first.decide("fact:altered", HONEST)
    first.decide("fact:altered", Reject())
    first.decide(CONFLICT, Settle("z-site"))
    first.decide(first.source, Supply(LOCKED_TEXT), by="Minh")
    first.decide("fact:staff", Accept())
    second = Desk(store, id=services.regrade_study(store, first.id, to_policy(POLICY)))
    second.check_derived()
    assert (first.fact("z-site").grade, second.fact("z-site").grade) == ("LOW", "HIGH")
    assert (second.fact("altered").fact.value, second.fact("altered").ruling) == ("1.000đ", "reject")
    assert second.queue() == first.queue() == ["fact:misquoted"]
    assert dict(second.run.snapshots) == dict(first.run.snapshots)
    assert (second.info.regraded_from, second.info.as_of) == (first.id, first.info.as_of)


def test_a_figure_that_was_corrected_is_not_trusted_again_when_the_correction_lapses(store):
    """The machine sees nothing wrong with the first wording, so nobody would be asked to look again."""
    newer, quote = "https://y.example/moi", "Phí rút là 2.500đ từ tháng 6."
    first = Desk(store, verified(FACTS[:1], PAGES | {newer: quote}))
    first.decide("fact:y-site", services.Fix(quote=quote, value="2.500đ", source_url=newer))
    for pages in (PAGES, PAGES | {newer: quote.replace("2.500", "2.600")}):
        desk = Desk(store, verified(FACTS[:1], pages))
        desk.check_derived()
        assert (desk.fact("y-site").fact.value, desk.fact("y-site").grade) == ("2.500đ", "REJECTED")
    assert desk.queue() == ["fact:y-site"]


def test_a_settlement_is_reopened_by_a_supplied_source_that_speaks_against_it(store):
    quote = "Ví Z thu phí rút 5.000đ cho mỗi giao dịch."
    locked = {**FACTS[5], "id": "locked", "source_url": FACTS[-1]["source_url"], "quote": quote}
    desk = Desk(store, verified([*FACTS, locked]))
    desk.decide(CONFLICT, Settle("z-site"))
    supplied = desk.decide(desk.source, Supply(quote))
    assert CONFLICT in desk.queue()
    assert desk.fact("z-site").grade != "HIGH"
    desk.undo(supplied)
    assert desk.fact("z-site").grade == "HIGH"
