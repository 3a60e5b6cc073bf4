"""A figure with its labels, whichever reader found them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from propcache.api import cached_property

from trustladder.figures.glossary import implied_by, not_sums
from trustladder.figures.periods import When
from trustladder.figures.terms import Term, terms_in
from trustladder.figures.wording import Wording
from trustladder.text.figures import ANY_COUNT, RATIOS, TIMES, Quantity, is_large_sum, is_tariff
from trustladder.text.governors import Kind, governors
from trustladder.text.language import keys_of
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.span import Span
from trustladder.text.words import name_key

# How closely words belong to a figure.
OWN = 1.0  # its clause, or its row and column
NEAR = 0.8  # from here up, the words are about this figure and no other
IN_ITS_SENTENCE = 0.62  # from here up, they are not just of its surroundings
CARRIED = 0.3  # from here up, they hold for it unless nearer ones say otherwise
_CODE = re.compile(r"[\w.,() ]{1,8}")
_LONGEST_CARD_LINE = 8  # words
_IN_ITS_CLAUSE = 0.9
_ANOTHERS = 0.45  # up to here, words of its sentence are about another figure
_MARKER = re.compile(r"\[\^([^\W\d]{3,20})\]")
_LONGEST_NOUN = 6  # words
_DEALS = frozenset(("acquisition", "buy", "sell"))
_REACH = 200  # characters
_BILLING = {
    f"{prefix}{term}": f"#billed_{term}" for term in ("monthly", "yearly") for prefix in ("", "billed_")
}


class Change(Enum):
    """Whether a figure is what something rose or fell by."""

    YES = auto()
    NO = auto()
    MAYBE = auto()


class Said(NamedTuple):
    closeness: float
    span: Span | None  # None for what goes without saying


class Dated(NamedTuple):
    closeness: float
    when: When
    span: Span | None
    label: "Label"


@dataclass(frozen=True)
class Label:
    """A text that says something of a figure: all of it as closely, or token by token."""

    wording: Wording
    closeness: float
    by_token: Mapping[int, float] | None = None
    periods: Mapping[int, float] = field(default_factory=dict)  # where a period is not as close as its words
    is_written: bool = True
    owner: range | None = None  # the name that its grammar gives the figure to

    def at(self, index: int) -> float:
        return self.closeness * (1 if self.by_token is None else self.by_token.get(index, 0))

    def span(self, tokens: range) -> Span | None:
        return self.wording.passage.in_page(tokens) if self.is_written else None

    @cached_property
    def said(self) -> dict[str, Said]:
        """For each key of its terms, the closest place that says it."""
        found: dict[str, Said] = {}
        for term in self.wording.terms:
            said = Said(self.at(term.start), self.span(term.tokens))
            for key in term.keys:
                if key not in found or found[key].closeness < said.closeness:
                    found[key] = said
        return found


@dataclass(frozen=True, eq=False)
class LabelledFigure:
    place: Place  # its figure has the scale and unit of its table
    tokens: range  # in its first label, which is its sentence
    labels: tuple[Label, ...]  # nearest first
    change: Change

    @cached_property
    def said(self) -> dict[str, Said]:
        """How closely each key of a term belongs to the figure, and where it stands."""
        found = {f"#{concept}": Said(closeness, None) for concept, closeness in self._implied()}
        found |= {key: Said(OWN, span) for key, span in sides(self.place)}
        for label in self.labels:
            for key, said in label.said.items():
                if key not in found or found[key].closeness < said.closeness:
                    found[key] = said
        yearly = found.get("#yearly", Said(0, None))
        if "month" in getattr(self.place.figure, "per", ()) and yearly.closeness > _IN_ITS_CLAUSE:
            found.setdefault("#billed_yearly", yearly)  # "$9/mo (annual)"
        for closeness, hit, label in self.amounts:  # "three" says "3"
            if found.get(key := f"{hit.meaning.number:g}", Said(0, None)).closeness < closeness:
                found[key] = Said(closeness, label.span(hit.tokens))
        return found

    @cached_property
    def amounts(self) -> list[tuple[float, Hit[Quantity], Label]]:
        """The other quantities among its labels."""
        return [
            (label.at(hit.start), Hit(hit.meaning, hit.start, hit.stop), label)
            for label in self.labels
            if label.closeness > _ANOTHERS
            for hit in label.wording.amounts
            if isinstance(hit.meaning, Quantity)
            and (label is not self.labels[0] or hit.tokens != self.tokens)
        ]

    @cached_property
    def anothers(self) -> set[str]:
        """The keys that its sentence has only among the words of another figure."""
        own = self.labels[0]
        ours = {key for term in own.wording.terms if own.at(term.start) > _ANOTHERS for key in term.keys}
        return own.wording.keys - ours

    @cached_property
    def terms(self) -> list[tuple[float, Term, Label]]:
        return [(label.at(term.start), term, label) for label in self.labels for term in label.wording.terms]

    @cached_property
    def measures(self) -> list[Term]:
        """What its own words say that it measures."""
        others = not_sums() if kind_of(self.place.figure) == "money" else frozenset()
        return [term for term, _ in self.own_terms if term.is_specific and others.isdisjoint(term.concepts)]

    @cached_property
    def own_terms(self) -> list[tuple[Term, Label]]:
        """The labels that are about this figure and no other."""
        return [
            (term, label)
            for label in self.labels
            for term in (label.wording.labels if label.closeness >= NEAR else ())
            if label.at(term.start) >= NEAR
        ]

    @cached_property
    def periods(self) -> list[Dated]:
        """Nearest first, without those that it is only compared with."""
        found = (
            Dated(
                label.periods.get(when.tokens.start, label.at(when.tokens.start)),
                when,
                label.span(when.tokens),
                label,
            )
            for label in self.labels
            for when in label.wording.periods
        )
        return sorted((each for each in found if each.closeness), key=lambda each: -each.closeness)

    @cached_property
    def card(self) -> str | None:
        """The short heading that it stands under, if it stands on a line of its own."""
        page, start = self.place.page, self.place.span.start
        line = page.layout.line_at(start).of(page.text)
        if self.place.table or len(line.split()) > _LONGEST_CARD_LINE or line.endswith("."):
            return None
        heading = page.layout.marked_heading_at(start)
        return heading.of(page.text) if heading and heading.of(page.text).count(" ") < 3 else None

    @cached_property
    def code_header(self) -> Span | None:
        """The "Note" or "Mã số" over a number that only refers to something."""
        tops = self.place.column_labels[:1] if _CODE.fullmatch(self.place.sentence.text) else []
        found = (top for top in tops if name_key(top.text) in keys_of("code_headers"))
        return next((top.in_page(range(len(top))) for top in found), None)

    @cached_property
    def counted(self) -> Term | None:
        """The "students" of "690,000 students"."""
        stop = self.tokens.stop
        if kind_of(self.place.figure) != ANY_COUNT:
            return None
        after = (term for term in self.labels[0].wording.terms if term.start <= stop <= term.stop)
        nouns = (term for term in after if term.is_label and term.words[0].isalpha() and not term.is_generic)
        return self._plural_after or next((term for term in nouns if term.senses or term.start == stop), None)

    @property
    def _plural_after(self) -> Term | None:
        """The "hospitals" of "102 acute care hospitals", in a language that puts the noun last."""
        wording = self.labels[0].wording
        passage = wording.passage
        if passage.language.noun_first:
            return None
        for index in range(self.tokens.stop, len(passage))[:_LONGEST_NOUN]:
            term = wording.term_at[index]
            if not term.is_label or passage.gap(index) not in (" ", "-"):
                break
            word = term.words[-1]
            if word.islower() and word.endswith("s") and not word.endswith("ss"):
                return None if term.is_generic else term
        return None

    @cached_property
    def is_a_deals_price(self) -> bool:
        """As in "Acme bought Bolt for $9 million", which no word calls a price."""
        if not is_large_sum(self.place.figure):
            return False
        wording, start = self.labels[0].wording, self.tokens.start
        if wording.marked(start - 1, "approximate", "over"):
            start -= len(wording.term_at[start - 1].words)
        deals = (term for term in wording.terms if term.stop < start and term.concepts & _DEALS)
        return wording.marked(start - 1, "paid") and any(deals)

    @cached_property
    def governed_by(self) -> set[Kind]:
        return {governor.kind for governor in governors(self.place)}

    def _implied(self) -> Iterator[tuple[str, float]]:
        figure = self.place.figure
        if not isinstance(figure, Quantity):
            return
        units = [figure.unit_kind or "count", figure.unit or "", *(f"per {each}" for each in figure.per)]
        yield from ((concept, NEAR) for unit in units for concept in implied_by(unit))
        is_a_quota = not TIMES.isdisjoint(figure.per) and kind_of(figure) not in ("money", "ratio")
        if is_a_quota or Kind.UPPER_BOUND in self.governed_by:  # "600 requests per hour"
            yield "limit", NEAR
        if Kind.LOWER_BOUND in self.governed_by or figure.upper is not None or figure.bound == "lower":
            yield "starting_price", NEAR
        if kind_of(figure) != "ratio" and any("gross_margin" in term.concepts for term, _ in self.own_terms):
            yield from (("gross", OWN), ("profit", OWN))  # as a sum, it is the gross profit
        if self.is_a_deals_price:
            yield from (
                (concept, OWN) for concept in ("price", "consideration", "acquisition", "transaction")
            )
        if self.measures:
            return
        if is_tariff(figure):
            yield from ((concept, NEAR) for concept in implied_by("tariff"))
        elif is_large_sum(figure) and any(
            {"deal", "up"} <= term.marks for near, term, _ in self.terms if near >= NEAR
        ):
            yield "funding", NEAR  # "raised $8 million"


def kind_of(figure: object) -> str:
    """Figures of one kind could be taken for each other: two sums, two percentages, two counts."""
    if not isinstance(figure, Quantity):
        return "other"
    if figure.unit in RATIOS:
        return "ratio"
    if figure.unit_kind == "currency" or not (figure.written or figure.number):
        return "money"
    return figure.unit if figure.unit and figure.unit_kind == "measure" else ANY_COUNT


def sides(place: Place) -> Iterator[tuple[str, Span]]:
    """The keys that the markers before it on its line say, and where they stand."""
    text, start = place.page.text, place.span.start
    for marker in _MARKER.finditer(text, max(place.page.layout.line_at(start).start, start - _REACH), start):
        name, span = Passage(marker[1].replace("_", " ")), Span(*marker.span(1))
        terms = list(terms_in(name, name.language))
        billing = [_BILLING[concept] for term in terms for concept in term.concepts if concept in _BILLING]
        if not billing:
            yield from ((key, span) for term in terms for key in term.keys if key[0] != "+")
        elif not re.search(r"\d", text[marker.end() : start]):  # both sides' prices may share a line
            yield billing[0], span
