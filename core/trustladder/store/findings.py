"""A run's findings for its report: counted and paged in SQL, and graded only when they are shown."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, Executable, case, true
from sqlmodel import col, func, select

from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Conflict, Finding, Grade, GradedFact
from trustladder.rules.outage import unchecked
from trustladder.rules.review.decisions import fact_item
from trustladder.rules.review.finding_state import FindingState
from trustladder.rules.snapshot import Snapshot
from trustladder.store.database import Store
from trustladder.store.grades import grade
from trustladder.store.lazy_list import LazyList
from trustladder.store.many_rows import chunks
from trustladder.store.tables import FactRow, FindingRow, ItemRow
from trustladder.text.words import name_key

_NUMBER, _GRADE, _CONFLICT = col(FindingRow.number), col(FindingRow.grade), col(FindingRow.conflict)
_ENTITY, _FIELD = col(FindingRow.entity_rank), col(FindingRow.field_rank)
_BEST_FIRST = case({each.value: place for place, each in enumerate(Grade)}, value=_GRADE)
_FACT_COUNTS = ("facts", "quoted", "verified", "judged", "rejected", "unreviewed")


class Counts(NamedTuple):
    grades: Counter[Grade]
    # Findings.
    conflicts: int
    disputed: int
    two_sources: int
    # Facts.
    facts: int
    quoted: int
    verified: int
    judged: int
    rejected: int
    unreviewed: int


class Unchecked(NamedTuple):
    """What counts for nothing only because a page is down. Both are among the rejected of `Counts`."""

    findings: int
    facts: Counter[int]  # by the number of their finding


class FindingSummary(NamedTuple):
    number: int
    first: GroundedFact
    state: FindingState


@dataclass
class _Graded:
    """The findings that were read at one revision of their run."""

    revision: int
    snapshots: Mapping[str, Snapshot]
    findings: dict[int, Finding] = field(default_factory=dict)


class Findings:
    """The findings of a run, or of one entity in it. Counts are taken once, and threads may share it."""

    def __init__(self, store: Store, run_id: int) -> None:
        self._store, self._run_id = store, run_id
        self._scope: tuple[ColumnElement[bool], ...] = (col(FindingRow.run_id) == run_id,)
        self._numbers: dict[str, int] = {}  # by the id of a fact; they never change
        with store.read_run(run_id) as ledger:
            self._graded = _Graded(ledger.run.revision, ledger.lasting_snapshots(store.reading))
            self._is_the_first = ledger.run.regraded_from is None

    def about(self, entity: str) -> Self:
        ranks = [rank for rank, name in self.entities.items() if name_key(name) == name_key(entity)]
        part = copy(self)
        part._scope = (*self._scope, _ENTITY.in_(ranks))
        for name in ("counts", "entities", "unchecked"):
            vars(part).pop(name, None)
        return part

    @property
    def snapshots(self) -> Mapping[str, Snapshot]:
        return self._graded.snapshots

    @cached_property
    def entities(self) -> dict[int, str]:
        """The entities' names by rank, each as its first finding spells it."""
        firsts = select(func.min(_NUMBER)).where(*self._scope, _ENTITY.is_not(None)).group_by(_ENTITY)
        query = select(_ENTITY, FindingRow.entity).where(self._scope[0], _NUMBER.in_(firsts.correlate(None)))
        return dict(sorted(self._rows(query)))

    @cached_property
    def counts(self) -> Counts:
        two_sources = (col(FindingRow.independent_sources) >= 2) & (_GRADE != Grade.REJECTED)
        kinds: list[ColumnElement[bool]] = [_GRADE.in_([each]) for each in Grade]
        kinds += [_CONFLICT.is_not(None), _CONFLICT == Conflict.DISPUTED, two_sources]
        columns: list[Any] = [func.count().filter(kind) for kind in kinds]
        columns += [func.coalesce(func.sum(getattr(FindingRow, name)), 0) for name in _FACT_COUNTS]
        [row] = self._rows(select(*columns).where(*self._scope))
        return Counts(Counter(dict(zip(Grade, row, strict=False))), *row[len(Grade) :])

    @cached_property
    def unchecked(self) -> Unchecked:
        waiting = (col(FindingRow.rejected) > 0, col(FindingRow.unreviewed) > 0)
        query = select(_NUMBER, col(FindingRow.gist)).where(*self._scope, *waiting)
        rows = [] if self._is_the_first else self._rows(query)
        states = {number: state for number, state in rows if state.unchecked}
        return Unchecked(
            sum(state.grade is Grade.REJECTED for state in states.values()),
            Counter({number: len(state.unchecked) for number, state in states.items()}),
        )

    def all(self) -> Sequence[Finding]:
        return self._listing(self.counts.grades.total(), true(), (_NUMBER,))

    def graded(self, *grades: Grade) -> Sequence[Finding]:
        """The findings with these grades, the best first."""
        order = (_BEST_FIRST, _NUMBER) if len(grades) > 1 else (_NUMBER,)
        return self._listing(sum(self.counts.grades[each] for each in grades), _GRADE.in_(grades), order)

    def conflicts(self) -> Sequence[Finding]:
        return self._listing(self.counts.conflicts, _CONFLICT.is_not(None), (_NUMBER,))

    def facts(self, *, rejected: bool = False) -> Sequence[GradedFact]:
        """The facts, by finding. One whose page is only down is not among the `rejected`."""
        down = self.unchecked.facts if rejected else Counter()
        size = col(FindingRow.rejected if rejected else FindingRow.facts)
        query = select(_NUMBER, size).where(*self._scope, size > 0).order_by(_NUMBER)

        def read(start: int, stop: int) -> list[GradedFact]:
            numbers, before, seen = [], 0, 0
            for number, count in self._rows(query.limit(stop + len(down))):  # any other has at least one
                if (seen := seen + count - down[number]) <= start:
                    before = seen
                else:
                    numbers.append(number)
                if seen >= stop:
                    break
            facts = (each for finding in self.numbered(numbers) for each in finding.facts)
            wanted = (
                each
                for each in facts
                if not rejected or (each.grade is Grade.REJECTED and not unchecked(each))
            )
            return list(islice(wanted, start - before, stop - before))

        return LazyList(self.counts.rejected - down.total() if rejected else self.counts.facts, read)

    def most_shared(self, most: int) -> list[Finding]:
        """At most `most` findings: whole fields, starting with the one that most competitors have."""
        if self.counts.grades.total() <= most:
            return list(self.all())
        competitors = func.count(_ENTITY.distinct())
        fields = select(_FIELD, func.count()).where(*self._scope).group_by(_FIELD)
        ranks, seen = [], 0
        for rank, count in self._rows(
            fields.order_by(_FIELD.is_(None), competitors.desc(), _FIELD).limit(most)
        ):
            if seen + count > most:
                break
            ranks.append(rank)
            seen += count
        query = select(_NUMBER).where(*self._scope)
        whole = self._rows(query.where(_FIELD.in_(ranks)))
        part = self._rows(query.where(_FIELD.in_([rank])).order_by(_BEST_FIRST, _NUMBER).limit(most - seen))
        return self.numbered(sorted(number for (number,) in (*whole, *part)))

    def apart_from(self, numbers: Collection[int]) -> Sequence[Finding]:
        """All the findings but `numbers`, which must be a few of them."""
        return self._listing(self.counts.grades.total() - len(numbers), _NUMBER.not_in(numbers), (_NUMBER,))

    def figures(self, fact_ids: Collection[str]) -> dict[str, str | None]:
        """The value that the finding of each fact stands by, for the facts that this run has."""
        numbers = self.numbers(fact_ids)
        query = select(_NUMBER, col(FindingRow.gist)).where(*self._scope)
        rows = (
            row
            for some in chunks(set(numbers.values()))
            for row in self._rows(query.where(_NUMBER.in_(some)))
        )
        figures = {number: state.figure for number, state in rows}
        return {id: figures[number] for id, number in numbers.items()}

    def unlike(self, other: "Findings | None") -> list[FindingSummary]:
        """The findings that the other run lacks in the same state (all, without one), in file order."""
        mark = col(FindingRow.mark)
        query = select(_NUMBER, col(FactRow.fact), col(FindingRow.gist)).where(
            *self._scope, FactRow.run_id == self._run_id, FactRow.position == FindingRow.position
        )
        if other:
            ours, theirs = (select(mark).where(*each._scope).correlate(None) for each in (self, other))
            query = query.where(mark.in_(ours.except_(theirs)))
        return [FindingSummary(*row) for row in self._rows(query.order_by(col(FindingRow.position)))]

    def number(self, fact_id: str) -> int:
        """The number of the finding that a fact is part of."""
        if fact_id not in self._numbers:
            self.numbers([fact_id], anywhere=True)
        return self._numbers[fact_id]

    def numbers(self, fact_ids: Collection[str], *, anywhere: bool = False) -> dict[str, int]:
        """Finding numbers by fact id, for the facts among these findings, or `anywhere` in the run."""
        ids = {fact_item(id): id for id in fact_ids}
        finding = select(FactRow.finding).where(
            FactRow.run_id == self._run_id, FactRow.position == ItemRow.position
        )
        number = select(_NUMBER).where(
            *self._scope[: 1 if anywhere else None],
            FindingRow.position == finding.correlate(ItemRow).scalar_subquery(),
        )
        query = select(ItemRow.id, number.scalar_subquery()).where(ItemRow.run_id == self._run_id)
        with self._store.reading() as session:
            rows = (
                row for some in chunks(ids) for row in session.exec(query.where(col(ItemRow.id).in_(some)))
            )
            found = {ids[item]: number for item, number in rows if number and item in ids}
        self._numbers.update(found)
        return found

    def recall(self, number: int) -> Finding:
        """A finding as it was last read, or else as it is now."""
        return self._graded.findings.get(number) or self.numbered([number])[0]

    def numbered(self, numbers: Sequence[int]) -> list[Finding]:
        """The findings with these numbers, as they stand now."""
        with self._store.read_run(self._run_id) as ledger:
            if (graded := self._graded).revision != ledger.run.revision:
                graded = self._graded = _Graded(
                    ledger.run.revision, ledger.lasting_snapshots(self._store.reading)
                )
            query = select(FindingRow.position, _NUMBER).where(FindingRow.run_id == self._run_id)
            for some in chunks(set(numbers).difference(graded.findings)):
                places = dict(ledger.session.exec(query.where(_NUMBER.in_(some))).all())
                for position, finding in grade(
                    ledger, ledger.findings(places), snapshots=graded.snapshots
                ).items():
                    self._numbers.update((each.fact.id, places[position]) for each in finding.facts)
                    graded.findings[places[position]] = finding
        return [graded.findings[number] for number in numbers]

    def _listing(self, length: int, where: ColumnElement[bool], order: Sequence[Any]) -> Sequence[Finding]:
        query = select(_NUMBER).where(*self._scope, where).order_by(*order)

        def read(start: int, stop: int) -> list[Finding]:
            return self.numbered([each for (each,) in self._rows(query.offset(start).limit(stop - start))])

        return LazyList(length, read)

    def _rows(self, query: Executable) -> list[Any]:
        with self._store.reading() as session:
            return list(session.connection().execute(query))
