"""Layer 3: do a finding's values agree, and if not, which one do the rules prefer?"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple, TypeVar

from trustladder.rules.close_values import Nearby
from trustladder.rules.evidence import Evidence
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import ResolvedBy
from trustladder.rules.labels import read_label
from trustladder.text.figures import Figure, Period, agree
from trustladder.text.wording import content_words, stem
from trustladder.text.words import same_word, spelling

T = TypeVar("T")
NEWER_BY_DAYS = 30


@dataclass(frozen=True, slots=True)
class Meaning:
    """A value's figures or, where it has none, its own words and their polarity."""

    figures: tuple[Figure, ...]
    words: frozenset[str] = frozenset()
    negated: bool = False

    @classmethod
    def of(cls, fact: GroundedFact, figures: tuple[Figure, ...]) -> "Meaning":
        if figures:
            return cls(figures)
        value = read_label(fact.value)
        given = {
            stem(token) for label in (fact.entity, fact.field) if label for token in read_label(label).tokens
        }
        own = [token for index in content_words(value) if stem(token := value.tokens[index]) not in given]
        words = frozenset(stem(token) if token.isascii() else spelling(token) for token in own)
        return cls((), words, bool(value.cues_of("negation")))

    def agrees_with(self, other: "Meaning") -> bool:
        """One may say more than the other, but nothing else."""
        if self.figures and other.figures:
            fewer, more = sorted((self.figures, other.figures), key=len)
            if len(fewer) == len(more):
                return _all_among(fewer, more) and _all_among(more, fewer)
            return _all_among(fewer, more)
        if self.figures or other.figures:
            return False
        fewer_words, more_words = sorted((self.words, other.words), key=len)
        return (
            self.negated == other.negated
            and all(any(same_word(word, each) for each in more_words) for word in fewer_words - more_words)
            and bool(fewer_words or not more_words)
        )

    @property
    def order(self) -> tuple[Decimal, int, str, list[str]]:
        """The most precise first. Ties go by the values themselves, never by the order of the facts."""
        leeway = sum(map(_leeway, self.figures), Decimal(0))
        return leeway, -len(self.words) - len(self.figures), repr(self.figures), sorted(self.words)


def _all_among(figures: tuple[Figure, ...], others: tuple[Figure, ...]) -> bool:
    return all(any(agree(figure, other) for other in others) for figure in figures)


def _leeway(figure: Figure) -> Decimal:
    if isinstance(figure, Period):
        return Decimal(0 if figure.day else 1 + figure.last_month - figure.first_month)
    return figure.leeway if figure.unit else figure.leeway + Decimal("1e-9")  # a bare number says less


def meaning_of(evidence: Evidence) -> Meaning:
    return Meaning.of(evidence.checked.fact, evidence.checked.verdict.figures)


def sides_of(witnesses: Sequence[T], meant_by: Callable[[T], Meaning]) -> list[list[T]]:
    """Groups in which every pair agrees, the most precise value first in each.

    Agreement is not transitive: a round figure may agree with two exact ones, and is then on both sides.
    """
    if len(witnesses) < 2:
        return [[each] for each in witnesses]
    holding = defaultdict(list)
    for witness in witnesses:
        holding[meant_by(witness)].append(witness)
    if len(holding) == 1:
        return [list(witnesses)]
    sides: list[list[Meaning]] = []
    leads = Nearby()  # the first value of each side
    for meaning in sorted(holding, key=lambda each: each.order):
        near = (sides[number] for number in leads.near(meaning.figures))
        fitting = [side for side in near if all(map(meaning.agrees_with, side))]
        for side in fitting:
            side.append(meaning)
        if not fitting:
            leads.add(meaning.figures, len(sides))
            sides.append([meaning])
    return [[witness for meaning in side for witness in holding[meaning]] for side in sides]


def any_agree(ours: Iterable[Meaning], theirs: Sequence[Meaning]) -> bool:
    known = Nearby()
    for number, meaning in enumerate(theirs):
        known.add(meaning.figures, number)
    return any(each.agrees_with(theirs[number]) for each in ours for number in known.near(each.figures))


class Preference(NamedTuple):
    side: list[Evidence] | None
    by: ResolvedBy | None
    reason: str


def preference(sides: list[list[Evidence]]) -> Preference:
    official = [side for side in sides if any(each.is_official for each in side)]
    if len(official) == 1:
        side = official[0]
        outdated = all(each.is_stale for each in side if each.is_official)
        if outdated and any(each.is_fresh for each in rivals_of(side, sides)):
            return Preference(None, None, "official_is_stale")
        return Preference(side, ResolvedBy.OFFICIAL, "official")
    # Between official values only their official sources count, or a new blog post could tip it.
    contest = [
        (side, [each for each in side if each.is_official or not official]) for side in official or sides
    ]
    latest = max(contest, key=lambda entry: _latest(entry[1]))
    fresh = [entry for entry in contest if any(each.is_fresh for each in entry[1])]
    for side, sources in [*fresh[:1], latest]:
        rivals = [each for other, theirs in contest if other is not side for each in theirs]
        if _is_newer(sources, rivals):
            return Preference(side, ResolvedBy.NEWER, "newer")
    return Preference(None, None, "open")


def has_simply_changed(side: list[Evidence], sides: list[list[Evidence]]) -> bool:
    return any(each.is_fresh for each in side) and all(each.is_stale for each in rivals_of(side, sides))


def rivals_of(side: list[Evidence], sides: list[list[Evidence]]) -> list[Evidence]:
    ours = set(side)
    return [each for other in sides for each in other if each not in ours]


def _latest(sources: list[Evidence]) -> date:
    return max(each.snapshot.published or date.min for each in sources)


def _is_newer(sources: list[Evidence], rivals: list[Evidence]) -> bool:
    if any(each.is_fresh for each in sources) and all(each.is_stale for each in rivals):
        return True
    if all(each.is_stale for each in sources) and any(each.is_fresh for each in rivals):
        return False  # a later offer that has ended does not beat a price that still holds
    latest = _latest(sources)
    dates = [each.snapshot.published for each in rivals]
    return all(day is not None and (latest - day).days > NEWER_BY_DAYS for day in dates)
