"""How the guards' doubts add up to one number. docs/monitor.md explains the model.

suspicion = 1 - exp(-risk), and risk is a weighted sum to which no guard can add less than nothing.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import expm1, log1p

from trustladder.monitor.weights import Weights, weights_in_use
from trustladder.rules.verdict import Guard, Score

THRESHOLD = 50  # from here up, a match is more likely wrong than not

# The doubt up to which a guard only hints. An unreadable source and a clipped figure are hints; a stale
# source and a conflict are not.
_HINTS_UP_TO = dict.fromkeys(Guard, 0.15) | {Guard.SOURCE: 0.5, Guard.VALUE: 0.7, Guard.JUDGE: 0.5}
_MOST_HINT = {guard: -log1p(-doubt) for guard, doubt in _HINTS_UP_TO.items()}
_SUREST = 0.999


def suspicion(scores: Iterable[Score], weights: Weights | None = None) -> int:
    """0 to 100: of a hundred matches with these scores, how many are wrong."""
    weights = weights or weights_in_use()
    return round(_percent(weights.base + sum([_risk(score, weights) for score in scores])))


def shares(scores: Iterable[Score]) -> dict[Guard, float]:
    """Each guard's points. The base risk is spread over them, so that they add up to the suspicion."""
    weights = weights_in_use()
    risks: dict[Guard, float] = defaultdict(float)
    for score in scores:
        risks[score.guard] += _risk(score, weights)
    total = weights.base + sum(risks.values())
    return {
        guard: _percent(total) * (risk + weights.base / len(risks)) / total for guard, risk in risks.items()
    }


def hint_and_alarm(score: Score) -> tuple[float, float]:
    """A doubt as a risk, in two parts that are weighed apart."""
    risk, most = -log1p(-min(score.doubt, _SUREST)), _MOST_HINT[score.guard]
    return (risk, 0.0) if risk < most else (most, risk - most)


def _risk(score: Score, weights: Weights) -> float:
    hint, alarm = hint_and_alarm(score)
    return weights.hint[score.guard] * hint + weights.alarm[score.guard] * alarm


def _percent(risk: float) -> float:
    return -100 * expm1(-risk)
