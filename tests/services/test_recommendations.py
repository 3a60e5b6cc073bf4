import pytest

from store.study import BAO, CONFLICT, FACTS, PAGES, POLICY, Desk, Y, verified
from trustladder import services
from trustladder.errors import InputError
from trustladder.inputs.policy import to_policy


def recommend(desk, *findings):
    return services.recommend(desk.store, desk.id, "Match this fee.", findings, by="Hà")


def downgraded(store, run_id):
    return [each.downgraded for each in services.list_recommendations(store, run_id)]


def test_only_high_findings_can_be_chosen(store):
    desk = Desk(store)
    for findings in [(), ("y-site", "z-site"), ("nothing",)]:
        with pytest.raises(InputError):
            recommend(desk, *findings)
    desk.decide(CONFLICT, services.Settle("z-site"))
    recommend(desk, "y-site", "y-bao", "z-tin")
    [made] = services.list_recommendations(store, desk.id)
    assert (made.text, made.by, made.downgraded) == ("Match this fee.", "Hà", False)
    assert [basis.value for basis in made.basis] == ["2.000đ", "3.000đ"]


def test_a_downgrade_shows_and_a_regrade_is_followed(store):
    desk = Desk(store)
    recommend(desk, "y-site")
    services.withdraw(store, desk.id, recommend(desk, "y-bao"), by="Hà")
    strict = services.regrade_study(store, desk.id, to_policy(POLICY | {"strict": True}))
    assert downgraded(store, strict) == [True]
    desk.id = services.regrade_study(store, desk.id, to_policy(POLICY))
    assert downgraded(store, desk.id) == [False]
    rejected = desk.decide("fact:y-bao", services.Reject())
    assert downgraded(store, desk.id) == [True]
    desk.undo(rejected)
    assert downgraded(store, desk.id) == [False]


def test_high_with_another_value_does_not_bear_the_old_advice(store):
    quote = "Ví Y thu phí rút 4.000đ tại quầy."
    desk = Desk(store, verified(FACTS[:2], PAGES | {url: f"{PAGES[url]}\n\n{quote}" for url in (Y, BAO)}))
    recommend(desk, "y-site")
    for item in ("fact:y-site", "fact:y-bao"):
        desk.decide(item, services.Fix(quote=quote, value="4.000đ"))
    assert (desk.fact("y-site").grade, downgraded(store, desk.id)) == ("HIGH", [True])
