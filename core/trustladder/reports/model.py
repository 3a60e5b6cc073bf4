"""A run as it stands after review, sorted into what a manager asks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from trustladder import review
from trustladder.rules.finding import Finding, Grade, GradedFact
from trustladder.rules.verdict import Status
from trustladder.run import Run
from trustladder.store import Store
from trustladder.text.words import name_key

MOST_REREAD = 500  # findings


@dataclass(frozen=True, repr=False)
class Report:
    info: review.RunInfo
    run: Run
    findings: Sequence[Finding]  # by competitor and field
    numbers: dict[str, int]  # each fact's finding, by which a figure points to its evidence
    decisions: Sequence[review.Decision]  # those that stand, oldest first
    recommendations: Sequence[review.Recommendation]
    decisions_read: int  # undone ones too
    sentences: Sequence[review.Sentence]  # as the judge read them; none without a judge
    baseline: review.Baseline | None  # the run that it is compared with
    changes: review.Changes | None

    @classmethod
    def load(
        cls,
        store: Store,
        run_id: int | None = None,
        *,
        since: int | None = None,
        earlier: "Report | None" = None,
    ) -> "Report":
        """Given an `earlier` report of the run, it reads only the findings that were decided on since.

        It says what changed `since` another run; a re-check does so by itself.
        """
        info = review.run_info(store, run_id)
        history = review.list_decisions(store, info.id)
        run = earlier and earlier._caught_up(store, history)
        run = run or review.load_run(store, info.id)
        findings = sorted(run.findings, key=_place)
        recommendations = review.list_recommendations(store, info.id)
        baseline = review.Baseline.of(store, info, since, kept=earlier.baseline if earlier else None)
        return cls(
            info,
            run,
            findings,
            {graded.fact.id: n for n, finding in enumerate(findings, 1) for graded in finding.facts},
            [*_supplied_earlier(store, info), *_standing(history)],
            recommendations,
            len(history),
            review.judged_sentences(store, info.id, run, recommendations),
            baseline,
            baseline.against(run) if baseline else None,
        )

    def _caught_up(self, store: Store, history: Sequence[review.Decision]) -> Run | None:
        """None where so much has changed that reading the whole run is quicker."""
        touched = {self.numbers[i]: i for decision in history[self.decisions_read :] for i in decision.facts}
        if len(touched) > MOST_REREAD:
            return None
        items = {n: review.open_item(store, self.info.id, review.fact_item(i)) for n, i in touched.items()}
        findings = {number: item.findings[0] for number, item in items.items()}
        facts = {graded.fact.id: graded for finding in findings.values() for graded in finding.facts}
        return replace(
            self.run,
            facts=tuple(facts.get(graded.fact.id, graded) for graded in self.run.facts),
            findings=tuple(findings.get(self.number(finding), finding) for finding in self.run.findings),
            snapshots=next((item.snapshots for item in items.values()), self.run.snapshots),
        )

    def about(self, entity: str) -> "Report":
        """The part about one competitor. Its findings keep their numbers."""
        key = name_key(entity)
        findings = [finding for finding in self.findings if name_key(finding.entity or "") == key]
        ids = {graded.fact.id for finding in findings for graded in finding.facts}
        recommendations = [
            recommendation
            for recommendation in self.recommendations
            if any(basis.finding.facts[0].fact.id in ids for basis in recommendation.basis)
        ]
        advice = {recommendation.id for recommendation in recommendations}
        return replace(
            self,
            findings=findings,
            decisions=[decision for decision in self.decisions if ids.intersection(decision.facts)],
            recommendations=recommendations,
            changes=self.changes and self.changes.about(entity),
            sentences=[
                each for each in self.sentences if each.finding in ids or each.recommendation in advice
            ],
        )

    def number(self, finding: Finding) -> int:
        return self.numbers[finding.facts[0].fact.id]

    def finding_of(self, fact_id: str) -> Finding:
        return self.numbered[self.numbers[fact_id]]

    def decisions_on(self, *facts: GradedFact) -> list[review.Decision]:
        found = {d.id: d for graded in facts for d in self._decisions_by_fact.get(graded.fact.id, ())}
        return [found[key] for key in sorted(found)]

    def sentence_of(self, finding: Finding) -> review.Sentence | None:
        return self._sentences_by_finding.get(finding.facts[0].fact.id)

    def graded(self, *grades: Grade) -> list[Finding]:
        return [finding for grade in grades for finding in self.findings if finding.grade is grade]

    @cached_property
    def numbered(self) -> dict[int, Finding]:
        return {self.number(finding): finding for finding in self.run.findings}

    @cached_property
    def facts(self) -> list[GradedFact]:
        return [graded for finding in self.findings for graded in finding.facts]

    @cached_property
    def grades(self) -> Counter[Grade]:
        return Counter(finding.grade for finding in self.findings)

    @cached_property
    def conflicts(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.conflict]

    @cached_property
    def rejected(self) -> list[GradedFact]:
        return [graded for graded in self.facts if graded.grade is Grade.REJECTED]

    @cached_property
    def verified(self) -> list[GradedFact]:
        return [graded for graded in self.facts if graded.verdict.status is Status.OK]

    @cached_property
    def unreviewed(self) -> int:
        return sum(graded.needs_review for graded in self.facts)

    @cached_property
    def entities(self) -> list[str]:
        names = {name_key(finding.entity): finding.entity for finding in self.findings if finding.entity}
        return list(names.values())

    @cached_property
    def _sentences_by_finding(self) -> dict[str, review.Sentence]:
        return {sentence.finding: sentence for sentence in self.sentences if sentence.finding}

    @cached_property
    def _decisions_by_fact(self) -> dict[str, list[review.Decision]]:
        by_fact = defaultdict(list)
        for decision in self.decisions:
            for fact_id in decision.facts:
                by_fact[fact_id].append(decision)
        return by_fact


def _standing(history: Sequence[review.Decision]) -> list[review.Decision]:
    undone = {decision.undoes for decision in history}
    return [decision for decision in history if decision.id not in undone and decision.undoes is None]


def _supplied_earlier(store: Store, info: review.RunInfo) -> list[review.Decision]:
    """A regrade keeps the text that a person supplied, so its report must still say who did."""
    supplied: list[review.Decision] = []
    while info.regraded_from:
        history = [
            each for each in review.list_decisions(store, info.regraded_from) if each.at < info.created_at
        ]
        supplied[:0] = (
            replace(each, carried_from=info.regraded_from)
            for each in _standing(history)
            if each.action is review.Action.SUPPLY
        )
        info = review.run_info(store, info.regraded_from)
    return supplied


def holders(finding: Finding) -> Iterator[GradedFact]:
    """The facts that earned a finding its grade."""
    ids = {i for side in finding.sides if side.preferred or len(finding.sides) == 1 for i in side.facts}
    return (graded for graded in finding.facts if graded.fact.id in ids and graded.grade is finding.grade)


def _place(finding: Finding) -> tuple[bool | str, ...]:
    names = (finding.entity, finding.field, finding.period, finding.scope)
    return (not finding.entity, *(name_key(name or "") for name in names))
