"""Is the figure on the terms that the fact's value gives it: "per user", "billed annually"?"""

from trustladder.figures.glossary import implied_by
from trustladder.figures.labelled import CARRIED, LabelledFigure
from trustladder.rules.binding.naming import excluding, naming
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.verdict import Result
from trustladder.text.figures import Quantity

_BILLING = frozenset(("billed_yearly", "billed_monthly"))


def fit(question: Question, figure: LabelledFigure) -> Fit | None:
    claimed, stated = question.claimed, figure.place.figure
    if not (isinstance(claimed, Quantity) and isinstance(stated, Quantity)):
        return None
    billing = [term for term in question.read(question.fact.value).terms if term.concepts & _BILLING]
    if not (billing or claimed.per):
        return None
    ours, found = question.fact.value, naming(question, figure, billing)
    if other := excluding(question, figure, found):
        return Fit(Result.CONTRADICTED, ours, (other,))
    if found.missing or not all(each in stated.per or _is_said(each, figure) for each in claimed.per):
        return Fit(Result.UNKNOWN, ours, (figure.place.span,), found.doubts)
    return Fit(Result.CONFIRMED, ours, found.spans or (figure.place.span,), found.doubts)


def _is_said(rate: str, figure: LabelledFigure) -> bool:
    """A rate may stand apart from its figure: in a header, or on the next line of a card."""
    keys = [rate, *(f"#{concept}" for concept in implied_by(f"per {rate}"))]
    if any(key in figure.said and figure.said[key].closeness >= CARRIED for key in keys):
        return True
    return any(
        rate in (term.meaning.get("each"), term.meaning.get("measure"), term.meaning.get("rate"))
        and label.at(term.start) >= CARRIED
        for label in figure.labels
        for term in label.wording.passage.terms
    )
