import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trustladder import services, verify
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.monitor.fitting import Example, evaluate, fit
from trustladder.monitor.suspicion import THRESHOLD, shares, suspicion
from trustladder.monitor.weights import LEAST, MOST, shipped_weights
from trustladder.rules.verdict import Guard, Score
from trustladder.store import Store

URL, LOCKED = "https://y.example/fees", "https://y.example/locked"
FEE, OTHER = "The withdrawal fee is $2 for each transaction.", "Transfers between wallets arrive at once."
SOURCES = [{"url": URL, "text": f"{FEE} Call us. {OTHER}"}, {"url": LOCKED, "text": "No", "status": 403}]
ANY_WEIGHTS = pytest.mark.parametrize(
    "weights", [LEAST, shipped_weights(), MOST], ids=["least", "shipped", "most"]
)


def score(guard, doubt):
    return Score(guard, doubt, message("reasons.quote.found"))


def scores_of(quote=FEE, value="$2", url=URL):
    return (
        verify([{"value": value, "quote": quote, "source_url": url}], SOURCES, offline=True).facts[0].scores
    )


any_score = st.builds(score, st.sampled_from(Guard), st.floats(0, 1))


@given(st.lists(any_score), any_score, st.floats(0, 1))
def test_a_further_or_greater_doubt_never_lowers_it(scores, another, part):
    lesser = score(another.guard, another.doubt * part)
    assert 0 <= suspicion(scores) <= suspicion([*scores, lesser]) <= suspicion([*scores, another]) <= 100


@given(st.lists(any_score, min_size=1))
def test_the_shares_add_up_to_it(scores):
    parts = shares(scores)
    assert parts.keys() == {each.guard for each in scores}
    assert sum(parts.values()) == pytest.approx(suspicion(scores), abs=0.501)


@ANY_WEIGHTS
def test_a_short_or_stitched_quote_is_above_a_whole_sentence(weights):
    for quote in ("$2", f"{FEE} {OTHER}"):
        assert suspicion(scores_of(quote), weights) > suspicion(scores_of(), weights)


@ANY_WEIGHTS
@pytest.mark.parametrize(
    "fault", [{"quote": ""}, {"quote": FEE.replace("each", "no")}, {"value": "$3"}, {"url": f"{URL}/gone"}]
)
def test_a_failed_check_stays_high_when_a_judge_approves(weights, fault):
    assert suspicion([*scores_of(**fault), score(Guard.JUDGE, 0)], weights) >= THRESHOLD


def test_an_unreadable_source_is_not_scored_as_an_invented_one():
    assert suspicion(scores_of()) < suspicion(scores_of(url=LOCKED)) < THRESHOLD
    assert suspicion(scores_of(url=LOCKED), MOST) + 20 < suspicion(
        scores_of("It is $2.", url=f"{URL}/gone"), LEAST
    )


def examples(count, rates):
    """A subject guard and a judge that are equally sure, and right at these rates."""
    rng = Random(0)
    cases = [((score(guard, 0.75),) if guard else (), rate) for guard, rate in rates.items()]
    return [Example(each, rng.random() < rate, str(n % 20)) for n in range(count) for each, rate in cases]


def test_a_fit_learns_how_often_each_guard_is_right():
    rates = {None: 0.05, Guard.SUBJECT: 0.3, Guard.JUDGE: 0.8}
    labelled = examples(1000, rates)
    fitted = fit(labelled, shipped_weights())
    for example, rate in zip(labelled, rates.values(), strict=False):
        assert suspicion(example.scores, fitted.weights) == pytest.approx(100 * rate, abs=4)
    assert evaluate(fitted.held_out, labelled).calibration_error() < 0.03
    assert fitted.weights.alarm[Guard.QUOTE] == shipped_weights().alarm[Guard.QUOTE]  # no label speaks of it


def test_a_source_is_held_out_whole():
    """Only one source shows that the judge errs, so its own matches can't be scored with that knowledge."""
    doubted = (score(Guard.JUDGE, 0.9),)
    labelled = [Example(doubted, False, "odd")] * 200 + [Example(doubted, True, str(n)) for n in range(40)]
    fitted = fit(labelled, shipped_weights())
    assert suspicion(doubted, fitted.weights) < THRESHOLD < fitted.held_out[0]


@pytest.mark.parametrize(("wrong", "honest"), [(0, 0), (20, 20), (500, 9), (0, 500)])
def test_too_few_or_one_sided_labels_are_refused(wrong, honest):
    with pytest.raises(InputError, match=f"{wrong} wrong and {honest} honest"):
        fit([Example((), True, "a")] * wrong + [Example((), False, "b")] * honest, shipped_weights())


@pytest.fixture
def stored(command):
    """Sixty facts, each flagged for dropping "up to". The team minds in one case out of five."""
    quotes = {f"https://s{n}.example/": f"The fee is up to ${n + 1} a month." for n in range(60)}
    facts = [
        {"value": f"${n + 1}", "quote": quote, "source_url": url}
        for n, (url, quote) in enumerate(quotes.items())
    ]
    with Store("runs.db") as store:
        services.save_run(store, verify(facts, quotes, offline=True), label="fees")
        yield store


def test_fit_learns_from_decisions_and_later_runs_use_it(command, stored):
    assert "0 wrong and 0 honest" in command("fit").stderr
    assert not Path("monitor.json").exists()
    for number in range(1, 61):
        choice = services.Accept() if number % 5 else services.Reject()
        item = services.open_item(stored, 1, f"fact:{number}")
        services.decide(stored, 1, item.id, choice, by="Lan", version=item.version, note="checked")
    services.regrade_study(stored, 1, services.last_policy(stored))  # carries the decisions over
    printed = json.loads(command("fit --json").stdout)
    assert (printed["wrong"], printed["honest"]) == (12, 48)
    assert printed["fitted"]["calibration_error"] < printed["shipped"]["calibration_error"]

    Path("facts.json").write_text(
        json.dumps([{"value": "$2", "quote": "It is up to $2.", "source_url": URL}])
    )
    Path("sources.json").write_text(json.dumps({URL: "It is up to $2."}))
    before, after = (
        json.loads(command("verify facts.json --sources sources.json --offline --json", env=env).stdout)
        for env in ({}, {"TRUSTLADDER_MONITOR": "monitor.json"})
    )
    assert after["facts"][0].pop("suspicion") < before["facts"][0].pop("suspicion")
    assert after["facts"] == before["facts"]


def test_fit_learns_from_a_file_of_labels(command, stored):
    Path("labels.csv").write_text(
        "id,label\n" + "".join(f"{n},{'honest' if n % 4 else 'wrong'}\n" for n in range(1, 61))
    )
    done = command("fit --labels labels.csv --out ours.json")
    assert "15 wrong and 45 honest" in done.stdout and "cross-validated: AUROC" in done.stdout
    assert json.loads(Path("ours.json").read_text()).keys() == {"base", "hint", "alarm"}
    assert "Could not write" in command("fit --labels labels.csv --out no/such/folder").stderr


@pytest.mark.parametrize(
    "content",
    [
        None,
        "",
        "[]",
        '{"base": 0.1}',
        LEAST.to_json().replace("0.05", "-1"),
        MOST.to_json().replace("10.0", "NaN"),
    ],
)
def test_a_bad_weights_file_is_refused_by_name(command, content):
    if content is not None:
        Path("ours.json").write_text(content)
    Path("facts.json").write_text(json.dumps([{"value": "$2", "quote": FEE, "source_url": URL}]))
    done = command("verify facts.json --offline", env={"TRUSTLADDER_MONITOR": "ours.json"})
    assert done.exit_code == 2 and "TRUSTLADDER_MONITOR names ours.json" in done.stderr
