"""What a drill starts from: a run's verified facts, each with its source."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from trustladder.drill.layers import stopped_by
from trustladder.languages import read
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Finding, GradedFact, Ruling
from trustladder.rules.grouping import finding_key
from trustladder.rules.guards.value_figures import claimed_figures
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Status
from trustladder.run import Run
from trustladder.text.clean import clean
from trustladder.text.figures import Quantity, period_of
from trustladder.text.language import LANGUAGES, language_of
from trustladder.text.passage import Passage
from trustladder.text.words import Words, name_key

_LONGEST_FIGURE = 5  # words; a longer value is a sentence already
_A_JUDGES_OWN = {Flag.JUDGE_UNSUPPORTED}


@dataclass(frozen=True)
class Copy:
    """A fact to send through the layers."""

    fact: GroundedFact
    published: date | None = None  # in place of its source's own date


@dataclass(eq=False)
class Original:
    graded: GradedFact
    finding: Finding
    material: "Originals"

    @property
    def fact(self) -> GroundedFact:
        return self.graded.fact

    @property
    def source(self) -> Snapshot:
        return self.material.run.snapshots[source_key(self.fact.source_url)]

    @cached_property
    def language(self) -> str:
        return language_of(f"{self.fact.quote}\n{self.source.text[:1000]}")

    @property
    def phrases(self) -> dict[str, Any]:
        return read("drill")[self.language]

    @cached_property
    def value(self) -> Passage:
        return self.read(self.fact.value)

    @cached_property
    def amount(self) -> range:
        """The tokens of the value's first amount that is in digits and is not zero, if it has one."""
        for figure, start, stop in claimed_figures(self.fact, self.value):
            if isinstance(figure, Quantity) and figure.written and figure.number and not period_of(figure):
                return range(start, stop)
        return range(0)

    @property
    def number(self) -> int | None:
        """The token with the amount's digits."""
        return next(filter(self.value.is_number, self.amount), None)

    def read(self, text: str) -> Passage:
        return Passage(clean(text), LANGUAGES[self.language])

    def statement(self, value: str | None = None) -> str:
        """The fact as a sentence, without its full stop."""
        fact, value = self.fact, value or self.fact.value
        if not (fact.entity and fact.field):
            return fact.quote.replace(fact.value, value).rstrip(". ")
        if len(self.value) > _LONGEST_FIGURE:
            return value.rstrip(". ")
        stated: str = self.phrases["statement"].format(entity=fact.entity, field=fact.field, value=value)
        return stated + "".join(f" ({label})" for label in (fact.period, fact.scope) if label)

    def source_says(self, text: str) -> bool:
        return self.material.says(self.source, text)

    def copy(self, **changes: Any) -> Copy:
        """A copy of the fact without its claim, which would give a changed figure away."""
        return Copy(replace(replace(self.fact, claim=None), **changes))


class Originals:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.originals = [
            Original(graded, finding, self)
            for finding in run.findings
            for graded in finding.facts
            if not finding.conflict and _is_verified(graded)
        ]
        self._words: dict[str, str] = {}

    def says(self, source: Snapshot, text: str) -> bool:
        """Whether these words stand in a source. Not the verifier's matching, which is what is on trial."""
        if source.url not in self._words:
            self._words[source.url] = _plain(source.text)
        return _plain(text) in self._words[source.url]

    def about_the_same(self, original: Original) -> list[Original]:
        """The facts, of any entity, with its field, period and scope."""
        return self._by_measure[_measure(original.finding)]

    @cached_property
    def entities(self) -> set[str]:
        """The key of every name that the run or its policy has for an entity."""
        policy = self.run.policy
        known = {*policy.entities, *(each.entity for each in self.run.findings if each.entity)}
        return {name_key(name) for each in known for name in policy.names_of("entity", each)} - {""}

    @cached_property
    def findings(self) -> dict[str, Finding]:
        return {
            finding_key(one.fact, self.run.policy): each for each in self.run.findings for one in each.facts
        }

    @cached_property
    def _by_measure(self) -> dict[tuple[str, ...], list[Original]]:
        grouped = defaultdict(list)
        for original in self.originals:
            grouped[_measure(original.finding)].append(original)
        return grouped


def _is_verified(graded: GradedFact) -> bool:
    """Whether code passed it. A judge's flag does not count, or a drill would hide its false alarms."""
    flags = set(graded.verdict.flags).union(graded.flags) - _A_JUDGES_OWN
    is_ok = graded.verdict.status is Status.OK and graded.ruling is not Ruling.REJECT
    return is_ok and not stopped_by(Status.OK, flags, needs_review=False)


def _measure(finding: Finding) -> tuple[str, ...]:
    return tuple(name_key(label or "") for label in (finding.field, finding.period, finding.scope))


def _plain(text: str) -> str:
    return f" {' '.join(Words(clean(text)).bases)} "
