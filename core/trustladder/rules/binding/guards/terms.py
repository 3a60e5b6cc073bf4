"""Is the figure on the terms that the fact's value gives it: "per user", "billed annually"?"""

from trustladder.figures.glossary import implied_by
from trustladder.figures.labelled import CARRIED, NEAR, LabelledFigure, Said
from trustladder.rules.binding.naming import excluding, naming
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.verdict import Result
from trustladder.text.figures import TIMES, Quantity
from trustladder.text.span import Span

_ON_ITS_CARD = 0.72
_BILLING = frozenset(("billed_yearly", "billed_monthly"))


def fit(question: Question, figure: LabelledFigure) -> Fit | None:
    claimed, stated = question.claimed, figure.place.figure
    if not (isinstance(claimed, Quantity) and isinstance(stated, Quantity)):
        return None
    billing = [term for term in question.read(question.fact.value).terms if term.concepts & _BILLING]
    if yearly := _only_when_billed_yearly(question, figure, claimed):
        return Fit(Result.CONTRADICTED, question.fact.value, (yearly.span or figure.place.span,))
    if not (billing or claimed.per):
        return None
    ours, found = question.fact.value, naming(question, figure, billing)
    if (
        other := excluding(question, figure, found)
        or _paid_once(figure, claimed)
        or _for_several(figure, claimed)
    ):
        return Fit(Result.CONTRADICTED, ours, (other,))
    if found.missing or not all(each in stated.per or _is_said(each, figure) for each in claimed.per):
        return Fit(Result.UNKNOWN, ours, (figure.place.span,), found.doubts)
    doubts = {**found.doubts, "borrowed": not set(claimed.per) <= set(stated.per)}
    return Fit(Result.CONFIRMED, ours, found.spans or (figure.place.span,), doubts)


def _only_when_billed_yearly(question: Question, figure: LabelledFigure, claimed: Quantity) -> Said | None:
    """A price by the month that takes a year's commitment is not the monthly price."""
    yearly, monthly = (figure.said.get(f"#billed_{each}", Said(0, None)) for each in ("yearly", "monthly"))
    is_monthly = "month" in claimed.per or (not claimed.per and {"#monthly", "#price"} <= question.keys)
    is_dropped = is_monthly and question.keys.isdisjoint(("#yearly", "#billed_monthly"))
    return yearly if is_dropped and yearly.closeness >= max(_ON_ITS_CARD, monthly.closeness + 0.1) else None


def _paid_once(figure: LabelledFigure, claimed: Quantity) -> Span | None:
    stated = figure.place.figure
    is_lent = (
        not TIMES.isdisjoint(claimed.per) and isinstance(stated, Quantity) and TIMES.isdisjoint(stated.per)
    )
    once = (figure.said.get(f"#{concept}") for concept in ("one_time", "perpetual") if is_lent)
    return next((each.span for each in once if each and each.closeness >= NEAR), None)


def _for_several(figure: LabelledFigure, claimed: Quantity) -> Span | None:
    """ "$11 / 25 users" is not $11 a user."""
    own = figure.labels[0]
    lent = set(claimed.per) - set(getattr(figure.place.figure, "per", ())) - TIMES
    for _, hit, label in figure.amounts if lent else ():
        follows = label is own and 0 <= hit.start - figure.tokens.stop <= 1
        if follows and hit.meaning.number > 1 and hit.meaning.unit_kind == "count":
            return own.span(hit.tokens)
    return None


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
