"""The tables. docs/storage.md says which never change, which only grow, and which are derived."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from sqlalchemy import BigInteger, ForeignKeyConstraint, Index, LargeBinary, Text
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel, col

from trustladder.inputs.cited.report import CitedReport
from trustladder.judge.interface import JudgedBy, Opinion
from trustladder.messages import Message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact, Conflict, Grade, Ruling
from trustladder.rules.name_questions import NameQuestion, Reply
from trustladder.rules.policy import Policy, Tier
from trustladder.rules.review.decisions import Action, ItemKind, State
from trustladder.rules.review.finding_state import FindingState
from trustladder.rules.review.settlements import Settled
from trustladder.rules.review.studies import Step
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Result, Status, Verdict
from trustladder.sources.gaps import Gap
from trustladder.store.columns import Json, Moment, OneOf, Plain
from trustladder.store.work_order import Order

VERSION_TABLE = "trustladder_version"  # Alembic's


class BaseRow(SQLModel, registry=registry()):
    """The base of our tables. Its own registry keeps them out of a program that also uses SQLModel."""


def _column(kind: Any = Plain, **options: Any) -> Any:
    return Field(sa_type=kind, **options)


def _serial() -> Any:
    return Field(default=None, primary_key=True)


class TextRow(BaseRow, table=True):
    """Each text once, however many runs and URLs it belongs to."""

    __tablename__ = "texts"

    hash: str = _column(Text, primary_key=True)
    text: str = _column(Text)


class SignOutRow(BaseRow, table=True):
    """Ends the account's sign-ins that began up to `until`, in seconds since 1970."""

    __tablename__ = "sign_outs"

    account: str = _column(Text, primary_key=True)
    until: int = _column(BigInteger, primary_key=True)


class FileRow(BaseRow, table=True):
    """Each PDF once."""

    __tablename__ = "files"

    hash: str = _column(Text, primary_key=True)
    body: bytes = _column(LargeBinary)


class StudyRow(BaseRow, table=True):
    __tablename__ = "studies"

    id: int = _serial()
    name: str = _column()
    key: str = _column(unique=True)


class RunRow(BaseRow, table=True):
    __tablename__ = "runs"
    __table_args__ = (Index("runs_by_study", "study_id", "id"),)

    id: int = _serial()
    label: str = _column()
    created_at: datetime = _column(Moment)
    as_of: date
    policy: Policy = _column(Json(Policy))
    offline: bool
    regraded_from: int | None = Field(foreign_key="runs.id")
    rechecked: bool = False  # regraded over sources that were read again
    subjects: str = _column(Text, foreign_key="texts.hash")  # unread; SQLite can't drop it in place
    judge: JudgedBy | None = _column(Json(JudgedBy))
    revision: int = 0
    carried: int = 0
    tally: Mapping[str, int] = _column(Json(Mapping[str, int]))  # facts by grade and tier, items by state
    study_id: int | None = None  # set with its last part; SQLite can't add a foreign key in place
    step: Step = _column(OneOf(Step), default=Step.START)
    unread: tuple[Gap, ...] = _column(Json(tuple[Gap, ...]), default=())  # by an extraction
    # Until it is whole, when its last part was written. Nothing reads such a run.
    saving: datetime | None = _column(Moment, default=None)


SAVED = col(RunRow.saving).is_(None)


class DecisionRow(BaseRow, table=True):
    __tablename__ = "decisions"
    __table_args__ = (Index("decisions_by_item", "run_id", "item"), Index("decisions_by_run", "run_id", "id"))

    id: int = _serial()
    run_id: int = Field(foreign_key="runs.id")
    item: str = _column()
    action: Action = _column(OneOf(Action))
    reviewer: str = _column()
    at: datetime = _column(Moment)
    note: str = _column()
    facts: tuple[str, ...] = _column(Json(tuple[str, ...]), default=())
    edits: Mapping[str, tuple[str, str]] = _column(Json(Mapping[str, tuple[str, str]]), default_factory=dict)
    settled: Settled | None = _column(Json(Settled), default=None)
    undoes: int | None = Field(default=None, foreign_key="decisions.id", unique=True)
    carried_from: int | None = Field(default=None, foreign_key="runs.id")
    reply: Reply | None = _column(Json(Reply), default=None)


class SourceRow(BaseRow, table=True):
    """A snapshot in a run. One that a reviewer brought stands over the first until that is undone."""

    __tablename__ = "sources"
    __table_args__ = (Index("sources_by_item", "run_id", "item"),)

    id: int = _serial()
    run_id: int = Field(foreign_key="runs.id")
    item: str = _column()
    key: str = _column(Json(str))
    snapshot: Snapshot = _column(Json(Snapshot))  # without its texts and its file
    text: str = _column(Text, foreign_key="texts.hash")
    article: str | None = _column(Text, foreign_key="texts.hash")
    decision_id: int | None = Field(foreign_key="decisions.id")


class FactRow(BaseRow, table=True):
    __tablename__ = "facts"
    __table_args__ = (
        Index("facts_by_finding", "run_id", "finding", "position"),
        Index("facts_by_source", "run_id", "source", "status", "ruling"),
        Index("facts_decided", "last_decision"),
    )

    run_id: int = Field(foreign_key="runs.id", primary_key=True)
    position: int = Field(primary_key=True)
    id: str = _column()
    finding: int  # the position of its finding's first fact
    entity: str | None = _column()
    agent: str | None = _column()
    identity: str = _column(Text)  # equal for the same fact in another run

    # Where it stands after review.
    change_id: int | None = None  # its newest change that is not undone
    last_decision: int | None = Field(default=None, foreign_key="decisions.id")  # an undo too
    status: Status = _column(OneOf(Status))
    flags: str = _column(Text)  # separated by spaces
    grade: Grade = _column(OneOf(Grade))
    needs_review: bool
    ruling: Ruling | None = _column(OneOf(Ruling))
    tier: Tier | None = _column(OneOf(Tier))
    suspicion: int
    doubts: Mapping[str, float] = _column(Json(Mapping[str, float]))  # by the name of each guard that scored
    host: str = _column()
    source: str | None = _column()  # its source's item; None when it has no quote to look for
    search: str = _column()

    # As first verified.
    binding: Mapping[str, Result] = _column(Json(Mapping[str, Result]))  # by the name of each label
    fact: GroundedFact = _column(Json(GroundedFact))
    verdict: Verdict = _column(Json(Verdict))


class FindingRow(BaseRow, table=True):
    """What a report sorts, counts and compares by. The rest is graded from the facts when it is read."""

    __tablename__ = "findings"
    __table_args__ = (
        Index("findings_by_position", "run_id", "position"),
        Index("findings_by_entity", "run_id", "entity_rank", "field_rank", "number"),
        Index("findings_by_field", "run_id", "field_rank", "entity_rank", "number"),
    )

    run_id: int = Field(foreign_key="runs.id", primary_key=True)
    number: int = Field(primary_key=True)  # its place in the report, from 1
    position: int  # of its first fact
    entity: str | None = _column()
    field: str | None = _column()
    # Their places among the run's names, which databases would sort each in its own way.
    entity_rank: int | None
    field_rank: int | None

    # Where it stands after review.
    grade: Grade = _column(OneOf(Grade))
    conflict: Conflict | None = _column(OneOf(Conflict))
    independent_sources: int
    gist: FindingState = _column(Json(FindingState))
    mark: str = _column(Text)
    facts: int  # and how many of them are:
    quoted: int
    verified: int
    judged: int
    rejected: int
    unreviewed: int


class ChangeRow(BaseRow, table=True):
    """What one decision made of one fact."""

    __tablename__ = "changes"
    __table_args__ = (
        ForeignKeyConstraint(["run_id", "position"], ["facts.run_id", "facts.position"]),
        Index("changes_by_fact", "run_id", "position"),
        Index("changes_by_source", "run_id", "source"),
    )

    id: int = _serial()
    decision_id: int = Field(foreign_key="decisions.id", index=True)
    run_id: int
    position: int
    previous: int | None = Field(foreign_key="changes.id")
    source: str | None = _column()
    checked: CheckedFact = _column(Json(CheckedFact))


class ItemRow(BaseRow, table=True):
    """The queue, with a row for every fact, conflict, unreadable source and unknown name."""

    __tablename__ = "items"
    __table_args__ = (Index("items_in_order", "run_id", "state", "rank", "id"),)

    run_id: int = Field(foreign_key="runs.id", primary_key=True)
    id: str = _column(primary_key=True)
    kind: ItemKind = _column(OneOf(ItemKind))
    position: int  # of its first fact
    state: State = _column(OneOf(State))
    rank: int = _column(BigInteger)  # its place in the queue
    was_open: bool
    version: int = 0  # the last decision on any of its facts


class QuestionRow(BaseRow, table=True):
    """A fact that raises an unknown name, or once did."""

    __tablename__ = "questions"
    __table_args__ = (Index("questions_by_item", "run_id", "item", "waits", "position"),)

    run_id: int = Field(foreign_key="runs.id", primary_key=True)
    position: int = Field(primary_key=True)
    item: str = _column(Text, primary_key=True)
    question: NameQuestion = _column(Json(NameQuestion))
    waits: bool  # it is unconfirmed for want of the answer


class OpinionRow(BaseRow, table=True):
    """What a model said of one claim and its passages, for any run that asks the same."""

    __tablename__ = "opinions"

    model: str = _column(primary_key=True)
    version: str = _column(primary_key=True)
    question: str = _column(Text, primary_key=True)  # a digest
    opinion: Opinion = _column(Json(Opinion))
    at: datetime = _column(Moment)


class ArrivalRow(BaseRow, table=True):
    """A fetched source, until the run that it is for is saved."""

    __tablename__ = "arrivals"

    work: str = _column(Text, primary_key=True)
    item: str = _column(Text, primary_key=True)  # a digest of the key
    key: str = _column(Json(str))
    snapshot: Snapshot = _column(Json(Snapshot))
    until: datetime | None = _column(Moment)


class BatchRow(BaseRow, table=True):
    """An order that was handed to the workers. It ends with a run or with a problem."""

    __tablename__ = "batches"

    id: int = _serial()
    label: str = _column()
    sources: int  # to fetch
    judge: str = _column()
    order: Order | None = _column(Json(Order))  # dropped when it ends
    run_id: int | None = Field(default=None, foreign_key="runs.id")
    problem: Message | None = _column(Json(Message), default=None)


class PartRow(BaseRow, table=True):
    """A batch's sources on one host, until they are fetched. A job names its part, and so logs no URL."""

    __tablename__ = "parts"

    batch_id: int = Field(foreign_key="batches.id", primary_key=True)
    number: int = Field(primary_key=True)
    urls: Mapping[str, str] = _column(Json(Mapping[str, str]))  # by source key
    allow_private: bool


class AuditRow(BaseRow, table=True):
    """The cited report that a run's facts came from."""

    __tablename__ = "audits"

    run_id: int = Field(foreign_key="runs.id", primary_key=True)
    report: CitedReport = _column(Json(CitedReport))


class AttemptRow(BaseRow, table=True):
    """A fact that an agent sent through the gate."""

    __tablename__ = "attempts"
    __table_args__ = (Index("attempts_by_study", "study_id", "about"),)

    id: int = _serial()
    study_id: int = Field(foreign_key="studies.id")
    run_id: int = Field(foreign_key="runs.id")
    at: datetime = _column(Moment)
    fact: str = _column()
    agent: str = _column()
    about: str = _column(Text)
    passed: bool
    is_retry: bool
    own_text: bool
    own_policy: bool


class RecommendationRow(BaseRow, table=True):
    __tablename__ = "recommendations"

    id: int = _serial()
    run_id: int = Field(foreign_key="runs.id", index=True)
    text: str = _column()
    author: str = _column()
    at: datetime = _column(Moment)
    # For each finding, its value and that of each HIGH fact by position.
    basis: list[tuple[str, dict[int, str]]] = _column(Json(list[tuple[str, dict[int, str]]]))
    withdrawn_by: str | None = _column(default=None)
    withdrawn_at: datetime | None = _column(Moment, default=None)
