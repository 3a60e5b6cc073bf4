"""Labelled matches to fit the monitor on, with their scores from before any review."""

from collections.abc import Iterable

from trustladder.inputs.labels import read_labels
from trustladder.monitor.fitting import Example
from trustladder.rules.finding import GradedFact
from trustladder.rules.urls import source_key
from trustladder.services.reviewed_facts import reviewed_facts
from trustladder.services.runs import load_run
from trustladder.store.database import Store


def from_decisions(store: Store, run_ids: Iterable[int]) -> list[Example]:
    """An example for each fact that a reviewer ruled on. One in several runs counts once, as in the first."""
    examples: dict[object, Example] = {}
    for run_id in run_ids:
        for each in reviewed_facts(store, run_id):
            fact = each.first.fact
            said = (fact.entity, fact.field, fact.period, fact.scope, fact.value, fact.claim, fact.quote)
            if each.wrong is not None:
                examples.setdefault((*said, source_key(fact.source_url)), example_of(each.first, each.wrong))
    return list(examples.values())


def from_labels(store: Store, run_id: int, data: bytes, name: str) -> list[Example]:
    facts = {graded.fact.id: graded for graded in load_run(store, run_id).facts}
    facts |= {each.first.fact.id: each.first for each in reviewed_facts(store, run_id)}
    return [example_of(facts[fact], label.wrong) for fact, label in read_labels(data, name, facts).items()]


def example_of(graded: GradedFact, wrong: bool) -> Example:
    return Example(graded.scores, wrong, source_key(graded.fact.source_url))
