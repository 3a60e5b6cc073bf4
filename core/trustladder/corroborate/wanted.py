"""What a finding asks of another page: its labels, unit and terms. Its amount stays behind."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from trustladder.figures.terms import terms_in
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.labels import kind_of, read_label
from trustladder.rules.policy import Policy
from trustladder.rules.subjects import PRICE, subject_of
from trustladder.text.figures import TIMES, Quantity, agree

_BILLING = frozenset(("billed_monthly", "billed_yearly"))


@dataclass(frozen=True)
class WantedTerms:
    """What a figure is for, and how it is paid. Figures on other terms can neither agree nor disagree."""

    time: str | None  # "month" in "per month"
    billing: str | None
    units: frozenset[str]  # "user" in "per user"
    is_price: bool

    @classmethod
    def of(cls, fact: GroundedFact, figures: Sequence[object], policy: Policy) -> "WantedTerms":
        """`figures` are as its page states them, with the rate that its value may leave out."""
        subject = subject_of(fact, policy)
        rate = {each for figure in figures[:1] if isinstance(figure, Quantity) for each in figure.per}
        time = subject.time or min(rate & TIMES, default=None)
        billing = subject.billing or (time if subject.is_price and time in ("month", "year") else None)
        # Most fees are per transaction, whether they say so or not.
        return cls(time, billing, (subject.units | rate) - TIMES - {"use"}, subject.is_price)

    @property
    def stated(self) -> tuple[bool, bool, int]:
        return bool(self.time), self.billing not in (None, self.time), len(self.units)

    def admits(self, other: "WantedTerms") -> bool:
        """A price by the month is often per user without saying so. A total never is."""
        goes_unsaid = self.is_price and bool(self.time) and not (self.units and other.units)
        same_units = self.units == other.units or goes_unsaid
        return same_units and (self.time, self.billing) == (other.time, other.billing)


@dataclass(frozen=True)
class Wanted:
    """One wording of a finding."""

    fact: GroundedFact  # its labels alone; the value has only its terms: "/month billed annually"
    unit: Quantity  # whose amount means nothing
    is_a_plans_price: bool


def wordings(facts: Sequence[CheckedFact], terms: WantedTerms, policy: Policy) -> list[Wanted]:
    """Those of the facts that hold one amount and state all the `terms`."""
    found = (
        _wanted(each.fact, figures[0], policy)
        for each in facts
        if len(figures := each.verdict.figures) == 1
        and isinstance(figures[0], Quantity)
        and terms.admits(WantedTerms.of(each.fact, figures, policy))
    )
    return list(dict.fromkeys(found))


def _wanted(fact: GroundedFact, figure: Quantity, policy: Policy) -> Wanted:
    terms = _terms_after(figure, fact.value)
    labels = GroundedFact(terms, "", "", "", fact.entity, fact.field, fact.period, fact.scope)
    kind = "currency" if kind_of(figure) == "money" else figure.unit_kind  # "free" is in no currency
    unit = Quantity(Decimal(1), "1", unit=figure.unit, unit_kind=kind, per=figure.per)
    subject = subject_of(fact, policy)
    return Wanted(labels, unit, subject.measure == PRICE and bool(subject.plan))


def _terms_after(figure: Quantity, value: str) -> str:
    """The words from its amount to the last that gives a rate or says how it is billed."""
    words = read_label(value)
    own = next((hit for hit in words.amounts if agree(hit.meaning, figure)), None)
    if own is None:
        return ""
    stops = [hit.stop for hit in words.terms if hit.meaning.keys() & {"rate", "measure", "each"}]
    stops += [term.stop for term in terms_in(words, words.language) if term.concepts & _BILLING]
    start, end = (words.in_page(range(stop)).end for stop in (own.stop, max([own.stop, *stops])))
    return words.text[start:end] + ")" * (
        words.text.count("(", start, end) > words.text.count(")", start, end)
    )
