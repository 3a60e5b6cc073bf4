"""What a quote gives for a value that it does not write out: a derived figure, a yes or a no."""

from collections.abc import Sequence
from dataclasses import dataclass

from trustladder.messages import message
from trustladder.rules.binding.binding import Bound, binding_of
from trustladder.rules.binding.question import Question
from trustladder.rules.binding.ranking import ranked
from trustladder.rules.verdict import Binding, Flag, Formula, Guard, Result, Score
from trustladder.text.figures import Figure
from trustladder.text.place import Place
from trustladder.text.span import Span

WRONG = 0.88  # the doubt of any value that its quote does not hold
_DOUBTS = {Result.CONTRADICTED: (0.75, Flag.WRONG_SUBJECT), Result.UNKNOWN: (0.4, Flag.UNCONFIRMED)}


@dataclass(frozen=True)
class Inferred:
    score: Score
    bound: Bound | None = None  # None where the quote does not hold the value
    places: tuple[Place, ...] = ()  # that it rests on
    at: tuple[Span, ...] = ()  # what to mark there
    figures: tuple[Figure, ...] = ()
    formula: Formula | None = None
    instead: str | None = None  # the value that the quote does hold


def labels_at(question: Question, place: Place) -> dict[str, Binding]:
    """The guards' own results, which no rival figure has lowered."""
    fits = ranked(question, question.figures.at(place)).fits
    return {name: binding_of(name, fit, question) for name, fit in fits.items()}


def bound_by(binding: Sequence[Binding]) -> Bound:
    """The first contradicted label gives the reason, or else the first unknown one."""
    for result, (doubt, flag) in _DOUBTS.items():
        for each in (each for each in binding if each.result is result):
            key = f"reasons.binding.{each.label}.{result if each.theirs else 'unsaid'}"
            reason = message(key, fact=each.ours, source=each.theirs or "")
            return Bound(Score(Guard.SUBJECT, doubt, reason, flag), tuple(binding))
    return Bound(Score(Guard.SUBJECT, 0.02, message("reasons.binding.confirmed")), tuple(binding))
