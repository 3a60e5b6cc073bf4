"""Reading a page without a model: only a figure that the page plainly ties to the subject.

The guards object when they see something wrong. This asks for more: the subject must be named, and every
other word around the figure must be one that changes nothing.
"""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

from trustladder.corroborate.names import Known, Names
from trustladder.extract.asking import Subject
from trustladder.languages import listed
from trustladder.rules.fact import GroundedFact
from trustladder.rules.labels import kind_of, period_named, read_label
from trustladder.rules.snapshot import Snapshot
from trustladder.text.figures import TIMES, Period, Quantity, agree
from trustladder.text.language import Term
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit, Phrases
from trustladder.text.place import Place
from trustladder.text.span import Span
from trustladder.text.table_units import in_its_table
from trustladder.text.words import name_key

AGENT = "trustladder"

_LISTS = tomllib.loads((files(__package__) / "words.toml").read_text(encoding="utf-8"))
_LINKING, _CREDITING, _NARROWING = (
    Phrases((word, None) for lists in _LISTS.values() for word in listed(lists[kind]))
    for kind in ("linking", "crediting", "narrowing")
)
_WORDS_OF_A_HEADLINE = 8  # a shorter heading may name a plan or a region

Stretch = tuple[Passage, range]


class PlainReader:
    def __init__(self, snapshot: Snapshot, known: Known) -> None:
        self._snapshot, self._known, self._page = snapshot, known, Page(snapshot.text)

    def fact(self, subject: Subject, like: Quantity) -> GroundedFact | None:
        """`like` gives the kind of figure and its unit. Its amount plays no part."""
        policy = self._known.policy
        on_its_site = policy.entity_name(subject.entity) in policy.site_of(self._snapshot.final_url)
        ties = _Ties(subject, self._known, on_its_site)
        found = [
            (place, figure)
            for place, figure in self._by_field.get(ties.field, ())
            if _is_alike(figure, like) and ties.hold(place)
        ]
        # Two different figures mean that the page draws a line which code has not seen.
        if not found or not all(agree(figure, found[0][1]) for _, figure in found):
            return None
        place, figure = found[0]
        quote = self._page.layout.sentence_at(place.span.start).of(self._page.text).strip(" |")
        return subject.fact(self._snapshot.url, quote, _written(place, figure), AGENT)

    @cached_property
    def _by_field(self) -> dict[str, list[tuple[Place, Quantity]]]:
        """The page's figures, under each field that is named in their clause, labels or table's titles."""
        found: dict[str, list[tuple[Place, Quantity]]] = {}
        for sentence in self._page.statements(Span(0, len(self._page.text))):
            for hit in sentence.amounts:
                place = Place(self._page, sentence, hit.tokens, hit.meaning)
                hits = [each for each in self._known.fields.mentions(sentence) if each.start in place.clause]
                for passage in (*place.labels, *place.headings) if place.table else ():
                    hits = hits or self._known.fields.mentions(passage)
                if isinstance(hit.meaning, Quantity) and len({each.meaning for each in hits}) == 1:
                    found.setdefault(hits[0].meaning, []).append((place, in_its_table(hit.meaning, place)))
        return found


@dataclass
class _Ties:
    subject: Subject
    known: Known
    on_its_site: bool

    def __post_init__(self) -> None:
        self.entity = self.known.entities.thing_named(self.known.policy.entity_name(self.subject.entity))
        self.field = name_key(self.known.policy.field_name(self.subject.field))
        self.scope = self.known.scopes.thing_named(self.subject.scope)
        self.period = period_named(self.subject.period)

    def hold(self, place: Place) -> bool:
        sentence, entities, scopes = place.sentence, self.known.entities, self.known.scopes
        if "?" in sentence.text:
            return False
        clauses = [clause for clause in sentence.clauses if not self._is_apart(place, clause)]
        near = [(sentence, clause) for clause in clauses] + _whole(place.labels)
        is_named = _names(entities, self.entity, near)
        around = near + _whole([each for each in place.headings if _governs(each, place, is_named)])
        dated = (hit.meaning for passage, tokens in around for hit in passage.periods if hit.start in tokens)
        return (
            (self.on_its_site or _names(entities, self.entity, around))
            and (not self.scope or _names(scopes, self.scope, around))
            and (not self.subject.period or any(map(self._is_our_period, dated)))
            and all(set(tokens) <= self._accounted_for(passage, place) for passage, tokens in around)
        )

    def _is_apart(self, place: Place, clause: range) -> bool:
        """Whether a clause has no bearing on the figure."""
        sentence = place.sentence
        if clause == place.clause:
            return False
        follows = clause.start > place.clause.start
        if follows and sentence.opens_with(clause, "comparison"):
            return True
        limits: list[Hit[Any]] = [
            *sentence.periods,
            *self.known.scopes.mentions(sentence),
            *_NARROWING.find(sentence, loosely=False),
        ]
        narrows = any(hit.start in clause for hit in limits)
        amounts = [hit.meaning for hit in sentence.amounts_in(clause)]
        if not amounts:
            credits = any(hit.start == clause.start for hit in _CREDITING.find(sentence, loosely=False))
            return not narrows and (follows or credits)
        named = [*self.known.entities.proper_mentions(sentence), *self.known.fields.mentions(sentence)]
        is_anothers = any(
            hit.start in clause and hit.meaning not in (self.entity, self.field) for hit in named
        )
        is_a_change = all(isinstance(each, Quantity) and each.trend for each in amounts)
        return (is_anothers or is_a_change) and (follows or not narrows)

    def _is_our_period(self, period: Period) -> bool:
        return bool(self.period and period.year and period.covers(self.period) and self.period.covers(period))

    def _accounted_for(self, passage: Passage, place: Place) -> set[int]:
        """The tokens that name the subject, give the figure's unit or only link."""
        hits: list[Hit[Any]] = [
            *(hit for hit in self.known.entities.mentions(passage) if hit.meaning == self.entity),
            *(hit for hit in self.known.fields.mentions(passage) if hit.meaning == self.field),
            *(hit for hit in self.known.scopes.mentions(passage) if hit.meaning == self.scope),
            *(hit for hit in passage.periods if self._is_our_period(hit.meaning)),
            *(hit for hit in passage.terms if hit.meaning.keys() & {"scale", "currency", "unit_note"}),
            *_LINKING.find(passage, loosely=False),
            *_rates(passage, place),
        ]
        own = place.tokens if passage is place.sentence else ()
        return {*own, *(index for hit in hits for index in hit.tokens)}


def _governs(heading: Passage, place: Place, is_named: bool) -> bool:
    """A figure that names its own entity does not lean on the story's headline or byline."""
    before = place.page.text[place.page.layout.line_at(heading.offset).start : heading.offset]
    if before.startswith("|") or heading.text.rstrip(" *").endswith(":") or heading.has_cue("forecast"):
        return True
    if place.table and heading.offset == (place.table.caption or Span(-1, -1)).start:
        return True
    if not before and any(hit.meaning.day for hit in heading.periods):
        return False  # the day it was written
    return not is_named or (before != "# " and len(heading) < _WORDS_OF_A_HEADLINE)


def _names(names: Names, thing: str, stretches: list[Stretch]) -> bool:
    return any(
        hit.meaning == thing and hit.start in tokens
        for passage, tokens in stretches
        for hit in names.proper_mentions(passage)
    )


def _whole(passages: list[Passage]) -> list[Stretch]:
    return [(passage, range(len(passage))) for passage in passages]


def _rates(passage: Passage, place: Place) -> list[Hit[Term]]:
    """The words for what the figure was read to be per: "mỗi giao dịch", "a month"."""
    per = in_its_table(place.figure, place).per if isinstance(place.figure, Quantity) else ()
    return [
        term
        for term in passage.terms
        if per and ("per_word" in term.meaning or not set(per).isdisjoint(term.meaning.values()))
    ]


def _is_alike(figure: Quantity, like: Quantity) -> bool:
    """A sum for each user is not the total, nor a month's price a year's. Most fees are per transaction."""
    kinds = {kind_of(figure), kind_of(like)}
    is_free = not (figure.amount and like.amount) and kinds <= {"money", "ratio"}
    same_unit = is_free or figure.unit == like.unit or ("bare" in kinds and kinds <= {"bare", "other"})
    rates, ours = set(figure.per) - {"use"}, set(like.per) - {"use"}
    return same_unit and (is_free or (rates <= ours and rates & TIMES == ours & TIMES))


def _written(place: Place, figure: Quantity) -> str:
    """As the page writes it, with the scale and currency that its table lends it."""
    bare = place.sentence.quote(place.tokens)
    if isinstance(place.figure, Quantity) and (place.figure.scale, place.figure.unit) != (
        figure.scale,
        figure.unit,
    ):
        for passage in (*place.labels, *place.headings, *place.notes):
            units = [
                passage.quote(t.tokens) for t in passage.terms if t.meaning.keys() & {"scale", "currency"}
            ]
            value = " ".join([bare, *units])
            if units and any(agree(hit.meaning, figure) for hit in read_label(value).amounts):
                return value
    return bare
