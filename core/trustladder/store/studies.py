"""Finding, listing and starting studies."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, func, select

from trustladder.rules.review.studies import Step, study_key
from trustladder.store.database import Store
from trustladder.store.many_rows import insert_rows
from trustladder.store.tables import RunRow, StudyRow


@dataclass(frozen=True, slots=True)
class Study:
    id: int
    name: str
    current: int  # the id of its newest run


@dataclass(frozen=True, slots=True)
class StudyRun:
    id: int
    step: Step
    created_at: datetime


_NEWEST = select(func.max(RunRow.id)).where(RunRow.study_id == StudyRow.id).scalar_subquery()
_STUDIES = select(StudyRow.id, StudyRow.name, _NEWEST)


def list_studies(store: Store, limit: int = 500) -> list[Study]:
    """The studies, the one with the latest run first."""
    with store.reading() as session:
        return [Study(*row) for row in session.exec(_STUDIES.order_by(_NEWEST.desc()).limit(limit))]


def find_study(store: Store, name: str) -> Study | None:
    with store.reading() as session:
        row = session.exec(_STUDIES.where(StudyRow.key == study_key(name))).first()
    return Study(*row) if row else None


def runs_of(store: Store, study_id: int) -> list[StudyRun]:
    """A study's runs, newest first."""
    query = select(RunRow.id, col(RunRow.step), RunRow.created_at).where(RunRow.study_id == study_id)
    with store.reading() as session:
        return [StudyRun(*row) for row in session.exec(query.order_by(col(RunRow.id).desc()))]


def start_study(session: Session, name: str) -> int | None:
    """The id of a new study, or None if one has that name."""
    insert_rows(session, StudyRow, [{"name": name, "key": study_key(name)}], unless_there=True)
    query = select(StudyRow.id).where(StudyRow.key == study_key(name), _NEWEST.is_(None))
    return session.exec(query).first()
