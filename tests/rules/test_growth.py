"""Ten times the work costs about ten times, and the short cuts change no verdict."""

import cProfile
import pstats
import random
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import pytest

from trustladder import GroundedFact, verify
from trustladder.pipeline import grade_run
from trustladder.rules import independence
from trustladder.rules.check import stated_figures
from trustladder.rules.close_values import Nearby
from trustladder.rules.cross_check import Meaning
from trustladder.rules.finding import CheckedFact
from trustladder.text.figures import Quantity


def prose(rng, words=60):
    return " ".join("".join(rng.choices("bcdfghklmnpqrstvx", k=6)) for _ in range(words))


def run_of(values, texts=None):
    facts, sources = [], {}
    for number, value in enumerate(values):
        quote, url = f"Acme revenue was {value}.", f"https://site{number if texts else 0}.example/{number}"
        sources[url] = f"{quote}\n\n{texts[number] if texts else ''}"
        facts.append(GroundedFact(value, url, quote, entity="Acme", field="revenue"))
    return verify(facts, sources, offline=True)


def rounded(count):
    return run_of([f"{1000 + number} million USD" for number in range(count)])


def many_sources(count):
    rng = random.Random(1)
    menu = prose(rng, 20)
    return run_of(["$5 million"] * count, [f"{menu} {prose(rng)}" for _ in range(count)])


def calls_to_grade(run):
    checked = [CheckedFact(each.fact, each.verdict) for each in run.facts]
    with cProfile.Profile() as profile:
        grade_run(checked, run.snapshots, run.policy, run.as_of)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("work", [rounded, many_sources])
def test_one_large_finding_is_graded_in_proportion(work):
    small, large = work(15), work(150)
    assert len(large.findings) == 1
    assert calls_to_grade(large) < 15 * calls_to_grade(small)


def test_values_that_agree_are_always_near():
    numbers = ["0", "1", "2", "1.2", "12", "12.3", "24", "25", "290", "300", "1,200", "1,234", "2025", "-12"]
    shapes = ["{}", "{} thousand", "about {}", "over {}", "{}%", "{} years", "about {} years", "{} months"]
    values = [shape.format(number) for number in numbers for shape in shapes]
    values += ["Q1 2025", "March 2025", "3 March 2025", "$12 in 2025", "2025: 12 and 300", "Hanoi", "1 to 2"]
    facts = [GroundedFact(value, "", value) for value in values]
    meanings = [Meaning.of(fact, stated_figures(fact)) for fact in facts]
    meanings += [
        Meaning((replace(figure, exact=figure.amount + Decimal("0.34")),))
        for meaning in meanings[::3]
        for figure in meaning.figures[:1]
        if isinstance(figure, Quantity)
    ]
    known = Nearby()
    for number, meaning in enumerate(meanings):
        known.add(meaning.figures, number)
    near = [known.near(meaning.figures) for meaning in meanings]
    for (one, ours), (other, theirs) in combinations(enumerate(meanings), 2):
        assert not ours.agrees_with(theirs) or (other in near[one] and one in near[other]), (ours, theirs)


def test_reprints_among_many_sources_are_those_that_every_pair_would_show(monkeypatch):
    rng = random.Random(2)
    passages = [prose(rng, rng.randint(8, 40)) for _ in range(90)]
    texts = [" ".join(rng.sample(passages, rng.randint(1, 3))) for _ in range(50)]
    [finding] = run_of(["$5 million"] * 50, texts).findings
    monkeypatch.setattr(independence, "_FEW_TEXTS", 50)
    assert run_of(["$5 million"] * 50, texts).findings == (finding,)
    assert 5 < finding.independent_sources < 45
