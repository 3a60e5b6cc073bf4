"""Opinions that were paid for. They belong to a model and a prompt, not to a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmodel import Session, col, select

from trustladder.judge.interface import Answer, Judge, JudgedBy, JudgeQuestion, NotJudged, Opinion
from trustladder.messages import message
from trustladder.store.database import Store
from trustladder.store.many_rows import chunks, insert_rows
from trustladder.store.tables import OpinionRow
from trustladder.text.digest import digest


@dataclass(frozen=True)
class CacheOnlyJudge:
    """A judge that only repeats what a model once said."""

    session: Session
    model: str
    version: str

    def ask(self, questions: Sequence[JudgeQuestion]) -> list[Answer]:
        keys = [_key(question) for question in questions]
        query = select(OpinionRow).where(OpinionRow.model == self.model, OpinionRow.version == self.version)
        found: dict[str, Answer] = {
            row.question: row.opinion
            for some in chunks(keys)
            for row in self.session.exec(query.where(col(OpinionRow.question).in_(some)))
        }
        return [found.get(key, NotJudged(message("judge.not.unread"))) for key in keys]


class CachingJudge:
    """A judge whose opinions are stored as they come, so that none is paid for twice. Failures are not."""

    def __init__(self, store: Store, judge: Judge) -> None:
        self._store, self._judge = store, judge
        self.model, self.version = self.name = JudgedBy(judge.model, judge.version)
        self._failed: dict[JudgeQuestion, NotJudged] = {}  # asked again only by the next run

    def ask(self, questions: Sequence[JudgeQuestion]) -> list[Answer]:
        with self._store.reading() as session:
            answers = dict(zip(questions, CacheOnlyJudge(session, *self.name).ask(questions), strict=True))
        missing = [question for question, answer in answers.items() if isinstance(answer, NotJudged)]
        wanted = [question for question in missing if question not in self._failed]
        new = dict(zip(wanted, self._judge.ask(wanted), strict=True)) if wanted else {}
        self._failed |= {question: each for question, each in new.items() if isinstance(each, NotJudged)}
        self._save({question: each for question, each in new.items() if isinstance(each, Opinion)})
        return [self._failed.get(question) or new.get(question, answers[question]) for question in questions]

    def _save(self, opinions: dict[JudgeQuestion, Opinion]) -> None:
        shared = {"model": self.model, "version": self.version, "at": datetime.now(UTC)}
        rows = [
            {"question": _key(asked), "opinion": opinion, **shared} for asked, opinion in opinions.items()
        ]
        if rows:
            with self._store.writing() as session:
                insert_rows(session, OpinionRow, rows, unless_there=True)


def _key(question: JudgeQuestion) -> str:
    return digest(question.claim, question.passages)
