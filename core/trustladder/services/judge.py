"""The judge on stored runs."""

from functools import partial

from trustladder.judge.interface import Judge, JudgeError, NotJudged, ask_all
from trustladder.judge.verdicts import judge_facts, judge_score, questions_about
from trustladder.pipeline import Progress
from trustladder.rules.finding import CheckedFact
from trustladder.services.recommendations import list_recommendations
from trustladder.services.runs import regrade_study
from trustladder.services.sentences import read_sentences
from trustladder.store.database import Store
from trustladder.store.findings import Findings
from trustladder.store.opinions import Recalled, Remembering


def judge_run(store: Store, run_id: int | None, judge: Judge, *, progress: Progress | None = None) -> int:
    """Judge a run's facts and read its report. Returns the id of the run that holds the result.

    A verdict never changes, so new opinions on facts make a new run, as a regrade does.
    """
    asking = Remembering(store, judge)
    with store.read_run(run_id) as ledger:
        run, policy, snapshots = ledger.run, ledger.policy, ledger.lasting_snapshots(store.reading)
        first, now = ([held.checked for held in ledger.facts(first=first)] for first in (True, False))
    # A fact is also judged as it was before a fix, since the fix may be undone.
    questions = [*questions_about(first, snapshots).values(), *questions_about(now, snapshots).values()]
    answers = ask_all(asking, questions, progress and partial(progress, "judge"))
    failures = [answer for answer in answers.values() if isinstance(answer, NotJudged)]
    if failures and len(failures) == len(answers):
        raise JudgeError(failures[0].reason)

    with store.reading() as session:
        judged = judge_facts(now, snapshots, Recalled(session, *asking.name))
    if run.judge != asking.name or any(map(_is_news, now, judged)):
        run_id = regrade_study(store, run.id, policy, judge=asking, progress=progress)
    read_report(store, run_id or run.id, asking, progress=progress)
    return run_id or run.id


def read_report(store: Store, run_id: int, judge: Remembering, *, progress: Progress | None = None) -> None:
    """Its opinions are stored, and the report finds them there."""
    recommendations = list_recommendations(store, run_id)
    read_sentences(Findings(store, run_id), recommendations, judge, progress and partial(progress, "report"))
    with store.change_run(run_id):  # a new revision, so that pages read the report again
        pass


def _is_news(before: CheckedFact, after: CheckedFact) -> bool:
    return judge_score(after.verdict) not in (None, judge_score(before.verdict))
