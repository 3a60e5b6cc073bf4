import json
import re
from collections import Counter
from datetime import date

import pytest
from typer.testing import CliRunner

from trustladder import services
from trustladder.cli import app
from trustladder.drill.honest_copies import HONEST
from trustladder.drill.layers import Layer
from trustladder.drill.planted_errors import ERRORS
from trustladder.drill.trials import run_drill
from trustladder.errors import InputError
from trustladder.judge.interface import NotJudged, Opinion
from trustladder.languages import catalogue
from trustladder.messages import LANGUAGES, message
from trustladder.pipeline import verify
from trustladder.sample import verify_sample
from trustladder.store import Store

KINDS = [plant.__name__ for plant in (*ERRORS, *HONEST)]
SUBTLE = ("added_claim", "denied_claim")
SENTENCES = {
    "en": (
        ("fee", "{name} charges a fee of ${digit}.50 on each order.", "${digit}.50"),
        ("revenue", "In 2025 the revenue of {name} was ${digit}40 million.", "${digit}40 million"),
        "In 2024 the revenue of {name} was ${digit}15 million. In 2025 the revenue of Corvo was $9 million.",
        "The company does not offer refunds on any of its plans.",
    ),
    "vi": (
        ("phí rút", "{name} thu phí rút {digit}.500đ cho mỗi giao dịch.", "{digit}.500đ"),
        ("doanh thu", "Năm 2025, doanh thu của {name} đạt {digit},4 tỷ đồng.", "{digit},4 tỷ đồng"),
        "Năm 2024, doanh thu của {name} đạt {digit},1 tỷ đồng. Năm 2025, doanh thu của Corvo đạt 9 tỷ đồng.",
        "Công ty không hoàn tiền cho các gói đã mua.",
    ),
}


def two_rivals(language):
    *measures, beside, negated = SENTENCES[language]
    facts, sources = [], []
    for name, digit in (("Alpha", 3), ("Borea", 7)):
        url, quotes = f"https://{name.lower()}.example/about", []
        for field, quote, value in measures:
            quotes.append(quote.format(name=name, digit=digit))
            about = {"entity": name, "field": field, "period": "2025" if "2025" in quote else None}
            facts.append(
                {"value": value.format(digit=digit), "quote": quotes[-1], "source_url": url, **about}
            )
        text = "\n\n".join([*quotes, beside.format(name=name, digit=digit), negated])
        sources.append({"url": url, "text": text, "published": "2026-06-01"})
    return verify(facts, sources, {"entities": {"Corvo": {}}}, offline=True, as_of=date(2026, 6, 30))


class Answering:
    """A judge that gives every question the same answer."""

    model, version = "constant", "1"

    def __init__(self, answer):
        self.answer = answer

    def ask(self, questions):
        return [self.answer] * len(questions)


@pytest.fixture(scope="module")
def sample():
    return verify_sample()


@pytest.fixture(scope="module")
def drill(sample):
    return run_drill(sample)


@pytest.mark.parametrize("language", ["en", "vi"])
def test_every_error_is_planted_in_each_language_and_code_catches_all_but_the_subtle(language):
    for tally in run_drill(two_rivals(language)).tallies:
        assert tally.planted or not tally.wrong, tally.kind
        assert tally.passed == (tally.planted if tally.kind in SUBTLE or not tally.wrong else 0), tally.kind


def test_a_changed_figure_is_nowhere_in_its_source_and_an_honest_copy_keeps_its_digits(sample, drill):
    def digits(text):
        return {re.sub(r"\D", "", number) for number in re.findall(r"\d[\d.,]*", text)}

    originals = {graded.fact.id: graded.fact for graded in sample.facts}
    for trial in drill.trials:
        value = digits(trial.graded.fact.value)
        if trial.kind in ("changed_digit", "changed_value", "invented_quote", "wrong_source"):
            assert value - digits(trial.source.text), trial.graded.fact
        elif not trial.wrong:
            assert value == digits(originals[trial.original].value)


def test_only_verified_and_undisputed_facts_are_copied(sample, drill):
    flags = {
        flag
        for graded in sample.facts
        for flag in graded.flags
        if graded.fact.id in {t.original for t in drill.trials}
    }
    assert flags <= {"UNDATED", "STITCHED", "DERIVED"}
    assert not any(tally.planted - tally.passed for tally in drill.tallies if not tally.wrong)


def test_a_planted_fact_fares_the_same_whatever_else_is_planted(sample, drill):
    among_many = {trial.graded.fact.id: trial.graded for trial in drill.trials}
    for trial in run_drill(sample, per_kind=3).trials:
        assert trial.graded == among_many[trial.graded.fact.id]


@pytest.mark.parametrize(("alphas", "layer"), [(1, None), (2, Layer.CROSS_CHECK)])
def test_only_another_real_fact_can_contradict_a_planted_one_and_not_its_own_original(alphas, layer):
    rows = [
        ("Borea", "https://borea.example/a", "At Alpha and Borea the fee is $7."),  # it fits either
        ("Alpha", "https://one.example/a", "Alpha has a fee of $3."),
        ("Alpha", "https://two.example/a", "For shops that use Alpha, the fee is $3."),
    ][: 1 + alphas]
    facts = [
        {"entity": entity, "field": "fee", "value": text[-3:-1], "quote": text, "source_url": url}
        for entity, url, text in rows
    ]
    pages = {url: text for _, url, text in rows}
    trials = run_drill(verify(facts, pages, {"official": ["borea.example"]}, offline=True)).trials
    assert {each.layer for each in trials if each.kind == "rival_figure" and each.original != "1"} == {layer}


def test_the_seed_decides_what_is_planted(sample):
    first, again, other = (run_drill(sample, seed=seed, per_kind=2).trials for seed in (1, 1, 2))
    assert first == again != other


def test_a_judge_is_credited_with_what_code_let_through_and_charged_for_its_false_alarms():
    drilled = run_drill(two_rivals("vi"), judge=Answering(Opinion(0.0, supported=False)))
    for tally in drilled.tallies:
        assert tally.stopped[Layer.JUDGE] == (tally.planted if tally.kind in SUBTLE or not tally.wrong else 0)


def test_a_judge_that_fails_catches_nothing_and_is_said_to_have_failed():
    drilled = run_drill(two_rivals("en"), judge=Answering(NotJudged(message("drill.missed"))))
    assert Counter(trial.layer for trial in drilled.trials)[Layer.JUDGE] == 0
    assert drilled.not_judged >= sum(trial.layer is None for trial in drilled.trials) > 0


def test_a_run_without_verified_facts_is_refused():
    with pytest.raises(InputError, match="nothing to plant"):
        run_drill(verify([{"value": "1", "quote": "", "source_url": ""}], offline=True))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_has_a_name(language):
    assert {f"drill.kind.{kind}" for kind in KINDS} == {k for k in catalogue(language) if "drill.kind." in k}


def test_the_command_says_what_it_could_not_plant_and_stores_nothing(tmp_path):
    url, text, db = "https://a.example/x", "Alpha is based in Hue.", str(tmp_path / "runs.db")
    run = verify([{"value": "Hue", "quote": text, "source_url": url}], {url: text}, offline=True)
    with Store(db) as store:
        services.save_run(store, run, label="one")
        before = services.list_runs(store)

        table = CliRunner().invoke(app, ["drill", "--db", db]).stdout
        assert re.search(r"Changed unit +not planted", table)
        assert re.search(r"No quote +1 +1 +0 +0 +0 +0\n", table)
        printed = json.loads(CliRunner().invoke(app, ["drill", "1", "--json", "--db", db]).stdout)
        assert [kind["kind"] for kind in printed["kinds"]] == KINDS
        assert sum(kind["planted"] for kind in printed["kinds"]) == len(printed["facts"])
        assert CliRunner().invoke(app, ["drill", "7", "--db", db]).exit_code == 2

        assert services.list_runs(store) == before
        assert len(services.matches(store, 1)["id"]) == 1
