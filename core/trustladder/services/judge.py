"""The judge on stored runs."""

from contextlib import suppress
from functools import partial

from trustladder.judge.interface import Judge, JudgeError, NotJudged, ask_all
from trustladder.judge.verdicts import judge_facts, judge_score, questions_about
from trustladder.pipeline import Progress
from trustladder.rules.finding import CheckedFact
from trustladder.rules.review.studies import Step
from trustladder.services.jobs import Cancelled
from trustladder.services.judge_sentences import read_sentences
from trustladder.services.recommendations import list_recommendations
from trustladder.services.regrade import Extension, extend_study
from trustladder.services.runs import newest_of
from trustladder.store.database import Store
from trustladder.store.findings import Findings
from trustladder.store.judge_cache import CacheOnlyJudge, CachingJudge
from trustladder.store.ledger import EarlierRun


def judge_run(store: Store, run_id: int | None, judge: Judge, *, progress: Progress | None = None) -> int:
    """Judge a study's facts and read its report. Returns the id of the run that holds the result.

    A verdict never changes, so new opinions on facts make a new run, as a regrade does.
    """
    asking = CachingJudge(store, judge)
    with store.read_run(newest_of(store, run_id)) as ledger:
        run, snapshots = ledger.run, ledger.lasting_snapshots(store.reading)
        first, now = ([stored.checked for stored in ledger.facts(first=first)] for first in (True, False))
    # A fact is also judged as it was before a fix, since the fix may be undone.
    questions = [*questions_about(first, snapshots).values(), *questions_about(now, snapshots).values()]
    answers = ask_all(asking, questions, progress and partial(progress, "judge"))
    failures = [answer for answer in answers.values() if isinstance(answer, NotJudged)]
    if failures and len(failures) == len(answers):
        raise JudgeError(failures[0].reason)

    with store.reading() as session:
        judged = judge_facts(now, snapshots, CacheOnlyJudge(session, *asking.name))
    run_id = run.id
    if run.judge != asking.name or any(map(_is_news, now, judged)):
        run_id = extend_study(store, run_id, Extension(Step.JUDGING), judge=asking, progress=progress)
    read_report(store, run_id, asking, progress=progress)
    return run_id


def read_report(store: Store, run_id: int, judge: CachingJudge, *, progress: Progress | None = None) -> None:
    """Have the judge read the report's sentences. Its opinions are stored, where the report finds them."""
    recommendations = list_recommendations(store, run_id)
    reporting = progress and partial(progress, "report")
    with suppress(Cancelled):  # the run is saved by now, and what was not read shows as not judged
        read_sentences(Findings(store, run_id), recommendations, judge, reporting)
    with suppress(EarlierRun), store.change_run(run_id):  # a new revision, so that pages read it again
        pass


def _is_news(before: CheckedFact, after: CheckedFact) -> bool:
    return judge_score(after.verdict) not in (None, judge_score(before.verdict))
