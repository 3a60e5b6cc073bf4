"""A value's figures, set against those that the quote covers in the source."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice

from trustladder.messages import Message, message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.guards.readings import readings
from trustladder.rules.labels import kind_of, period_named, read_label
from trustladder.text.figures import ANY_COUNT, Figure, Quantity, agree, as_read, holds, period_of
from trustladder.text.negation import negation_of
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.table_units import in_its_table
from trustladder.text.wording import content_words, where_said
from trustladder.text.words import Words

_FIGURES_SHOWN = 4
_FEW_FIGURES = 20
_PLACES_KEPT = 40  # for all the figures of a value together


@dataclass(frozen=True)
class Held:
    """A place in the quote that holds a figure of the value, or the whole of a value in words."""

    place: Place
    figure: Figure | None = None  # what the value means by it
    claimed: Figure | None = None  # and what it writes


def claimed_figures(fact: GroundedFact, value: Passage) -> list[Hit[Figure]]:
    """The value's figures, apart from those that only repeat its entity, field, period or scope."""
    if not value.figures or _is_a_product_name(value):
        return []
    if len(value.figures[0].tokens) == len(value):
        return value.figures
    labels = [read_label(label) for label in (fact.entity, fact.field, fact.period, fact.scope) if label]
    repeated = [hit.meaning for label in labels for hit in label.figures]
    period = period_named(fact.period)

    def repeats(figure: Figure) -> bool:
        if period and (stated := period_of(figure)) and stated.covers(period):
            return True
        return any(agree(figure, other) and _unit(figure) == _unit(other) for other in repeated)

    return [hit for hit in value.figures if not repeats(hit.meaning)]


def holders(
    fact: GroundedFact, value: Passage, claimed: list[Hit[Figure]], quote: Words, places: list[Place]
) -> Iterator[tuple[Hit[Figure], list[Held]]]:
    """Each figure of the value, with the places that bear it out."""
    by_digits = defaultdict(list)  # so that a long list of figures is not set against each other
    for place in places if len(places) > _FEW_FIGURES else ():
        by_digits[place.figure and place.figure.written].append(place)
    for hit in claimed:
        tries = (_holding(fact, value, hit, quote, each) for each in (by_digits[hit.meaning.written], places))
        most = max(1, _PLACES_KEPT // len(claimed))
        yield hit, next(filter(None, (list(islice(found, most)) for found in tries)), [])


def _holding(
    fact: GroundedFact, value: Passage, hit: Hit[Figure], quote: Words, places: list[Place]
) -> Iterator[Held]:
    is_negated = negation_of(value, hit.tokens)
    is_a_change = isinstance(hit.meaning, Quantity) and hit.meaning.trend in ("up", "down")
    for place in places:
        if is_negated and not (
            place.sentence.has_cue("denial") or place.sentence.cues_of("negation", within=place.clause)
        ):
            continue
        fitting = (pair for pair in readings(fact, hit.meaning, quote, place) if holds(*pair))
        if (reading := next(fitting, None)) and not (is_a_change and _ends_a_change(place)):
            found, claimed = reading
            yield Held(replace(place, figure=found), as_read(claimed, found), claimed)


def _ends_a_change(place: Place) -> bool:
    """What rose "from 18% to 21%" did not rise 21%."""
    sentence = place.sentence
    level = sentence.cue_before(place.tokens.start, "level")
    earlier = sentence.amounts_in(range(place.clause.start, place.tokens.start)) if level else []
    return bool(earlier) and sentence.changes_from(earlier[-1].start)


def swaps_labels(value: Passage, held: dict[Hit[Figure], list[Held]]) -> bool:
    """Whether two figures each go by words that the source has only beside the other."""

    def strays(hit: Hit[Figure], other: Hit[Figure]) -> bool:
        words = {value.tokens[index] for index in content_words(value, value.clause_at(hit.start))}
        own, theirs = (
            {
                word
                for word in words
                for each in held[one]
                if where_said(word, each.place.sentence, each.place.clause)
            }
            for one in (hit, other)
        )
        numerals = {value.tokens[index] for index in (*hit.tokens, *other.tokens)}
        return bool(theirs - own - numerals) and not own - theirs - numerals

    pairs = combinations([hit for hit in held if not period_of(hit.meaning)][:_FIGURES_SHOWN], 2)
    return any(strays(one, other) and strays(other, one) for one, other in pairs)


def why_not_held(value: Passage, hit: Hit[Figure], places: list[Place]) -> Message:
    if negation_of(value, hit.tokens):
        return message("reasons.value.opposite")
    wanted, is_date = _as_written(value, hit.tokens, hit.meaning), bool(period_of(hit.meaning))
    alike = [place for place in places if place.figure and bool(period_of(place.figure)) == is_date]
    if not alike:
        return message("reasons.value.no_figure", value=wanted)
    of_its_kind = [each for each in alike if each.figure and kind_of(each.figure) == kind_of(hit.meaning)]
    alike = (of_its_kind or alike)[:_FIGURES_SHOWN]
    stated = "; ".join(dict.fromkeys(_as_written(each.sentence, each.tokens, each.figure) for each in alike))
    figures = [(each.figure, each) for each in alike if isinstance(each.figure, Quantity)]
    if isinstance(ours := hit.meaning, Quantity):
        for figure, place in figures:
            if figure.written and abs(figure.number) == abs(ours.number):
                return _other_reading(wanted, ours, in_its_table(figure, place), place)
    by_header = any(in_its_table(figure, place).amount != figure.amount for figure, place in figures)
    key = "other_in_table" if by_header else "other_figure"
    return message(f"reasons.value.{key}", value=wanted, source=stated)


def _other_reading(wanted: str, ours: Quantity, theirs: Quantity, place: Place) -> Message:
    """The digits agree, so the reason says what does not."""
    if ours.scale != theirs.scale:
        key = "no_scale" if theirs.scale == 1 else "other_scale"
    else:
        key = "other_sign" if (ours.amount < 0) != (theirs.amount < 0) else "other_unit"
    source = _as_written(place.sentence, place.tokens, place.figure)
    return message(
        f"reasons.value.{key}",
        value=wanted,
        source=source,
        amount=f"{theirs.amount:,f}".replace(",", "\u00a0"),
    )


def _is_a_product_name(value: Passage) -> bool:
    """In "iPhone 15" the number alone proves nothing."""
    named = value.tokens[0].isalpha() and not any(map(str.islower, value.tokens)) and ":" not in value.text
    plain = all(
        isinstance(hit.meaning, Quantity) and hit.meaning.is_bare and hit.meaning.written.isdecimal()
        for hit in value.figures
    )
    return named and plain and len(value) <= 4 and not value.cues


def _unit(figure: Figure) -> str | None:
    return figure.unit if isinstance(figure, Quantity) and figure.unit != ANY_COUNT else None


def _as_written(passage: Passage, tokens: range, figure: Figure | None) -> str:
    """With its rate, its "up" or "down" and any word left unread, which may be all that differs."""
    clause = passage.clause_at(tokens.start)
    start, stop = tokens.start, tokens.stop
    if isinstance(figure, Quantity):
        stop = min(clause.stop, stop + 2 * len(figure.per))
        stop += bool(figure.unread and not figure.per and stop < len(passage))
        stop = next((at for at in range(tokens.stop, stop) if "(" in passage.gap(at)), stop)
        trends = (
            passage.cues_of("up", "down", "loss", within=range(clause.start, start)) if figure.trend else []
        )
        start = trends[-1].start if trends else start
    return excerpt(passage.quote(range(start, max(stop, tokens.stop))))
