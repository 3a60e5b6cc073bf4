"""A run as it stands after review, sorted into what a manager asks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property

from trustladder import services
from trustladder.rules.finding import Finding, GradedFact
from trustladder.rules.review.decisions import source_item
from trustladder.rules.snapshot import Snapshot
from trustladder.run import Run
from trustladder.services.compare_findings import SideBySide, side_by_side
from trustladder.store import Store
from trustladder.store.findings import Findings


@dataclass(frozen=True, repr=False)
class Report:
    """A run's report. Findings are read as they are shown, so a page costs little however large the run."""

    store: Store
    info: services.RunInfo
    findings: Findings
    decisions: Sequence[services.Decision]  # those that stand, oldest first
    recommendations: Sequence[services.Recommendation]
    sentences: Sequence[services.JudgedSentence]  # as the judge read them; none without a judge
    changes: services.Changes | None
    zone: tzinfo | None = None  # the reader's; by default the machine's
    entity: str | None = None  # the competitor that a part is about

    @classmethod
    def load(
        cls, store: Store, run_id: int | None = None, *, since: int | None = None, zone: tzinfo | None = None
    ) -> "Report":
        """A run's report, with what changed `since` another run; a re-check's has that by default."""
        info = services.run_info(store, run_id)
        findings = Findings(store, info.id)
        recommendations = services.list_recommendations(store, info.id)
        return cls(
            store,
            info,
            findings,
            _decisions(store, info, findings),
            recommendations,
            services.judged_sentences(store, info.id, findings, recommendations),
            services.changes(store, info, findings, since),
            zone,
        )

    @contextmanager
    def at_one_moment(self) -> Iterator["Report"]:
        """The whole report as it stands now, unmoved by what reviewers decide while it is written out."""
        with self.store.at_one_moment() as store:
            yield Report.load(
                store, self.info.id, since=self.changes.since.id if self.changes else None, zone=self.zone
            )

    def about(self, entity: str) -> "Report":
        """The part about one competitor. Its findings keep their numbers."""
        findings = self.findings.about(entity)
        firsts = {
            advice.id: {basis.finding.facts[0].fact.id for basis in advice.basis}
            for advice in self.recommendations
        }
        named = {*self._decisions_by_fact, *self._sentences_by_finding}.union(*firsts.values())
        ids = findings.numbers(named).keys()
        theirs = {id for id, facts in firsts.items() if not ids.isdisjoint(facts)}
        return replace(
            self,
            findings=findings,
            entity=next(iter(findings.entities.values()), entity),
            decisions=[decision for decision in self.decisions if not ids.isdisjoint(decision.facts)],
            recommendations=[advice for advice in self.recommendations if advice.id in theirs],
            changes=self.changes and self.changes.about(entity),
            sentences=[
                each for each in self.sentences if each.finding in ids or each.recommendation in theirs
            ],
        )

    def number(self, finding: Finding) -> int:
        """The number by which a figure points to its evidence."""
        return self.findings.number(finding.facts[0].fact.id)

    def finding_of(self, fact_id: str) -> Finding:
        return self.findings.recall(self.findings.number(fact_id))

    def decisions_on(self, *facts: GradedFact) -> list[services.Decision]:
        found = {d.id: d for graded in facts for d in self._decisions_by_fact.get(graded.fact.id, ())}
        return [found[key] for key in sorted(found)]

    def recommendations_on(self, finding: Finding) -> list[services.Recommendation]:
        first = finding.facts[0].fact.id
        return [
            advice
            for advice in self.recommendations
            if any(basis.finding.facts[0].fact.id == first for basis in advice.basis)
        ]

    def sentence_of(self, finding: Finding) -> services.JudgedSentence | None:
        return self._sentences_by_finding.get(finding.facts[0].fact.id)

    def is_doubted(self, finding: Finding) -> bool:
        """Whether the judge doubted the finding's sentence."""
        return finding.facts[0].fact.id in self._doubted

    @cached_property
    def side_by_side(self) -> SideBySide:
        return side_by_side(self.store, self.info, self.findings, self._doubted)

    @cached_property
    def _doubted(self) -> set[str]:
        return {id for id, sentence in self._sentences_by_finding.items() if sentence.supported is False}

    @cached_property
    def run(self) -> Run:
        return services.load_run(self.store, self.info.id)

    @cached_property
    def facts(self) -> Sequence[GradedFact]:
        """All the facts, by finding."""
        return self.findings.facts()

    @cached_property
    def _sentences_by_finding(self) -> dict[str, services.JudgedSentence]:
        return {sentence.finding: sentence for sentence in self.sentences if sentence.finding}

    @cached_property
    def _decisions_by_fact(self) -> dict[str, list[services.Decision]]:
        by_fact = defaultdict(list)
        for decision in self.decisions:
            for fact_id in decision.facts:
                by_fact[fact_id].append(decision)
        return by_fact


def _standing(history: Sequence[services.Decision]) -> list[services.Decision]:
    undone = {decision.undoes for decision in history}
    return [decision for decision in history if decision.id not in undone and decision.undoes is None]


def _decisions(store: Store, info: services.RunInfo, findings: Findings) -> list[services.Decision]:
    """Older versions kept a supplied text through a regrade without its decision. It must still say who."""
    decisions = _standing(services.list_decisions(store, info.id))
    while info.regraded_from:
        listed = {each.item for each in decisions if each.action is services.Action.SUPPLY}
        history = services.list_decisions(store, info.regraded_from)
        decisions[:0] = [
            replace(each, carried_from=info.regraded_from)
            for each in _standing([each for each in history if each.at < info.created_at])
            if each.action is services.Action.SUPPLY
            and each.item not in listed
            and _is_supplied(each.item, findings.snapshots)
        ]
        info = services.run_info(store, info.regraded_from)
    return decisions


def _is_supplied(item: str, snapshots: Mapping[str, Snapshot]) -> bool:
    return any(snapshots[key].supplied_by for key in snapshots if source_item(key) == item)


def holders(finding: Finding) -> Iterator[GradedFact]:
    """The facts that earned a finding its grade."""
    ids = {i for side in finding.sides if side.preferred or len(finding.sides) == 1 for i in side.facts}
    return (graded for graded in finding.facts if graded.fact.id in ids and graded.grade is finding.grade)
