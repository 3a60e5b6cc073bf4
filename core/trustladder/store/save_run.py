"""Writing a new run a part at a time, so that reviewers get their turns. Only the last makes it visible."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, select, update

from trustladder.errors import InputError
from trustladder.judge.interface import JudgedBy
from trustladder.messages import message
from trustladder.rules.review.studies import Step, names_after
from trustladder.run import Run
from trustladder.sources.gaps import Gap
from trustladder.store.database import Store, StoreError
from trustladder.store.ledger import Ledger, lock_current
from trustladder.store.many_rows import insert_rows
from trustladder.store.questions import question_rows
from trustladder.store.run_rows import fact_rows, finding_rows, item_rows
from trustladder.store.snapshots import hash_of, source_rows
from trustladder.store.studies import start_study
from trustladder.store.tables import (
    BaseRow,
    FactRow,
    FileRow,
    FindingRow,
    ItemRow,
    QuestionRow,
    RunRow,
    SourceRow,
    TextRow,
)

ROWS_A_PART = 2000
ABANDONED_AFTER = timedelta(hours=1)
_CHARACTERS_A_ROW = 2000  # a long text or a file counts as several rows

Part = Mapping[type[BaseRow], Sequence[dict[str, Any]]]


class NameTaken(InputError):
    """A study has that name already."""


@dataclass(frozen=True)
class Origin:
    """Where a run came from."""

    label: str
    offline: bool
    judge: JudgedBy | None
    unread: tuple[Gap, ...] = ()
    study: str = ""  # the name of the study that it starts; by default, one made from the label
    parent: int | None = None  # or the run that it goes on from, which must still be its study's newest
    step: Step = Step.START
    rechecked: bool = False  # some of the parent's sources were read again


@contextmanager
def saving(store: Store, run: Run, origin: Origin) -> Iterator[Ledger]:
    """Yields the run inside its last transaction: what is written there is saved with it or not at all."""
    _discard_abandoned(store)
    tally = Counter[str]()
    with store.writing() as session:
        insert_rows(session, TextRow, [{"hash": hash_of(""), "text": ""}], unless_there=True)
    draft = _Draft(
        store,
        RunRow(
            label=origin.label,
            created_at=datetime.now(UTC),
            as_of=run.as_of,
            policy=run.policy,
            offline=origin.offline,
            regraded_from=origin.parent,
            step=origin.step,
            rechecked=origin.rechecked,
            unread=origin.unread,
            judge=origin.judge,
            subjects=hash_of(""),
            tally={},
        ),
    )
    try:
        parts = _parts(run, tally)
        last = next(parts)
        for following in parts:  # each is made while the database is free
            with draft.turn() as session:
                draft.add(session, last)
            last = following
        with draft.turn() as session:
            draft.add(session, last)
            whole: dict[str, object] = {"saving": None, "tally": dict(tally), "created_at": datetime.now(UTC)}
            whole["study_id"] = _study_of(session, origin)
            session.exec(update(RunRow).where(col(RunRow.id) == draft.row.id).values(whole))
            yield Ledger(session, draft.row.id)
    except Exception:
        with suppress(StoreError):  # then a later save does it
            draft.discard()
        raise


def _study_of(session: Session, origin: Origin) -> int | None:
    if origin.parent:
        return lock_current(session, origin.parent).run.study_id
    for name in [origin.study] if origin.study else names_after(origin.label):
        if study_id := start_study(session, name):
            return study_id
    raise NameTaken(message("study.name_taken", name=origin.study))


class _Draft:
    """A run that is not whole. It belongs to whoever last set its `saving`."""

    def __init__(self, store: Store, row: RunRow) -> None:
        self.store, self.row, self.since = store, row, row.saving

    @contextmanager
    def turn(self) -> Iterator[Session]:
        with self.store.writing() as session:
            now = datetime.now(UTC)
            if self.since is None:
                self.row.saving = now
                session.add(self.row)
                session.flush()
            elif not session.exec(update(RunRow).where(self._ours()).values(saving=now)).rowcount:
                raise self.store.error("abandoned")
            yield session
        self.since = now

    def add(self, session: Session, part: Part) -> None:
        for table, rows in part.items():
            if table in (FileRow, TextRow):  # shared by all runs
                insert_rows(session, table, rows, unless_there=True)
            else:
                insert_rows(session, table, [row | {"run_id": self.row.id} for row in rows])

    def discard(self) -> None:
        """Its texts and files stay, since another run may share them, and trying again will."""
        if self.since is None:
            return
        keys = (ItemRow.id, QuestionRow.position, FindingRow.number, FactRow.position, SourceRow.id)
        for key in map(col, keys):
            while self._delete_some(key):
                pass
        with self.turn() as session:
            session.exec(delete(RunRow).where(col(RunRow.id) == self.row.id))

    def _delete_some(self, key: Any) -> bool:
        ours = key.table.c.run_id == self.row.id
        some = select(key).where(ours).limit(ROWS_A_PART)
        with self.turn() as session:
            return bool(session.connection().execute(delete(key.table).where(ours, key.in_(some))).rowcount)

    def _ours(self) -> ColumnElement[bool]:
        """The id alone would not do: SQLite gives that of a discarded run to the next."""
        return (col(RunRow.id) == self.row.id) & (col(RunRow.saving) == self.since)


def _discard_abandoned(store: Store) -> None:
    """Delete what a killed save left behind."""
    with store.reading() as session:
        silent = col(RunRow.saving) < datetime.now(UTC) - ABANDONED_AFTER
        rows = session.exec(select(RunRow).where(silent)).all()
    for row in rows:
        with suppress(StoreError):  # someone else got there first
            _Draft(store, row).discard()


def _parts(run: Run, tally: Counter[str]) -> Iterator[Part]:
    """At least one. `tally` is complete after the last."""
    positions = {graded.fact.id: position for position, graded in enumerate(run.facts)}
    findings = ((positions[finding.facts[0].fact.id], finding) for finding in run.findings)
    tables: dict[type[BaseRow], Iterable[dict[str, Any]]] = {
        **source_rows(run.snapshots),
        FactRow: fact_rows(run, positions, tally),
        FindingRow: finding_rows(findings, run.policy),
        QuestionRow: (
            row for place, graded in enumerate(run.facts) for row in question_rows(graded, place, run.policy)
        ),
        ItemRow: item_rows(run, positions, tally),
    }
    part: dict[type[BaseRow], list[dict[str, Any]]] = defaultdict(list)
    size = 0
    for table, rows in tables.items():
        for row in rows:
            if size >= ROWS_A_PART:
                yield part
                part, size = defaultdict(list), 0
            part[table].append(row)
            size += 1 + len(row.get("text") or row.get("body", "")) // _CHARACTERS_A_ROW
    yield part
