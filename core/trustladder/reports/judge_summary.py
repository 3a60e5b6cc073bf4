"""What the judge made of a run, in a few lines. What it did not judge is counted apart, with why."""

from collections import Counter
from collections.abc import Iterator, Sequence

from trustladder.judge.verdicts import is_supported, short_name
from trustladder.messages import say
from trustladder.reports.model import Report
from trustladder.rules.verdict import Status, Verdict

_MOST_REASONS = 3


def judge_summary(report: Report, language: str) -> Iterator[str]:
    if not report.info.judge:
        return
    verdicts = verified(report)
    facts = _counts(list(map(is_supported, verdicts)))
    yield say("judge.summary.facts", language, model=short_name(report.info.judge.model), **facts)
    reasons = Counter(verdict.not_judged.say(language) for verdict in verdicts if verdict.not_judged)
    yield from (f"{count} × {reason}" for reason, count in reasons.most_common(_MOST_REASONS))
    sentences = _counts([sentence.supported for sentence in report.sentences])
    yield say("judge.summary.sentences", language, **sentences)


def verified(report: Report) -> list[Verdict]:
    """The verdicts of the facts that a judge is asked about."""
    return [graded.verdict for graded in report.facts if graded.verdict.status is Status.OK]


def _counts(supported: Sequence[bool | None]) -> dict[str, int]:
    counts = Counter(supported)
    return {
        "total": len(supported),
        "supported": counts[True],
        "unsupported": counts[False],
        "unjudged": counts[None],
    }
