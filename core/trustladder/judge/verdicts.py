"""A judge's answer joined to a verdict. It adds a score and perhaps a flag, and touches nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from trustladder.judge.interface import Answer, Judge, JudgeQuestion, NotJudged, ask_all
from trustladder.judge.questions import question_about
from trustladder.messages import message
from trustladder.rules.finding import CheckedFact
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Guard, Score, Status, Verdict

_SURE = 0.01  # the most doubt


def judge_facts(
    checked: Sequence[CheckedFact],
    snapshots: Mapping[str, Snapshot],
    judge: Judge,
    progress: Callable[[int, int], None] | None = None,
) -> list[CheckedFact]:
    """The facts with the judge's scores and flags. Only those that passed the code checks are asked about."""
    questions = questions_about(checked, snapshots)
    answers = ask_all(judge, list(questions.values()), progress)
    return [
        replace(each, verdict=_with_answer(each.verdict, answers[questions[place]], judge.model))
        if place in questions
        else each
        for place, each in enumerate(checked)
    ]


def questions_about(
    checked: Sequence[CheckedFact], snapshots: Mapping[str, Snapshot]
) -> dict[int, JudgeQuestion]:
    """By place, a source at a time."""
    verified = sorted(
        (source_key(each.fact.source_url), place)
        for place, each in enumerate(checked)
        if each.verdict.status is Status.OK and not each.verdict.last_seen
    )
    return {
        place: question_about(checked[place].fact, checked[place].verdict, snapshots[key])
        for key, place in verified
    }


def judge_score(verdict: Verdict) -> Score | None:
    return next((score for score in verdict.scores if score.guard is Guard.JUDGE), None)


def is_supported(verdict: Verdict) -> bool | None:
    """Whether the judge found support; None when it gave no opinion on the fact as it is now."""
    score = judge_score(verdict)
    return None if score is None or verdict.not_judged else not score.flag


def is_surely_supported(verdict: Verdict) -> bool:
    """When less sure, the local model approves a changed word about as often as a paraphrase."""
    score = judge_score(verdict)
    return bool(score and is_supported(verdict) and score.doubt <= _SURE)


def keeping_flag(now: CheckedFact, *earlier: Verdict) -> CheckedFact:
    """Only a new opinion or a reviewer lifts the judge's flag: not a fix, a regrade or a failure."""
    if now.verdict.status is not Status.OK or judge_score(now.verdict):
        return now
    for score in map(judge_score, earlier):
        if score and score.flag:
            kept = replace(score, reason=message("judge.reason.kept"))
            return replace(now, verdict=replace(now.verdict, scores=(*now.verdict.scores, kept)))
    return now


def _with_answer(verdict: Verdict, answer: Answer, model: str) -> Verdict:
    others = tuple(score for score in verdict.scores if score.guard is not Guard.JUDGE)
    if isinstance(answer, NotJudged):
        return replace(verdict, scores=others, not_judged=answer.reason)
    key = "supported" if answer.supported else "unsupported"
    words = " ".join(filter(None, (answer.reason, answer.evidence and f"“{answer.evidence}”")))
    reason = message(f"judge.reason.{key}{'_because' if words else ''}", model=short_name(model), words=words)
    flag = None if answer.supported else Flag.JUDGE_UNSUPPORTED
    score = Score(Guard.JUDGE, round(1 - answer.support, 3), reason, flag)
    return replace(verdict, scores=(*others, score), not_judged=None)


def short_name(model: str) -> str:
    """A model's name without its publisher, or the folders above it."""
    return model.replace("\\", "/").rstrip("/").rpartition("/")[2]
