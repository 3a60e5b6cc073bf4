"""Does the quote hold the value? Figures are read in the source, where their units and headers are."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from trustladder.messages import Message, message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.known import period_named, read_label
from trustladder.rules.verdict import Guard, Score
from trustladder.text.clean import clean
from trustladder.text.figures import Figure, Period, Quantity, agree, as_read, holds, period_of
from trustladder.text.matching import Match
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.table_units import in_its_table
from trustladder.text.wording import content_words, is_name, is_negated, negation_of, where_said
from trustladder.text.words import Words

_EXACT = Score(Guard.VALUE, 0.01, message("reasons.value.exact"))
_IN_WORDS = Score(Guard.VALUE, 0.05, message("reasons.value.in_words"))
_MOST_FIGURES = 50  # of one value

Quoted = list[tuple[Passage, range]]  # each sentence of the source that the quote touches, and which tokens


@dataclass(frozen=True)
class Held:
    """A figure of the value, or the whole of a value in words, and a place in the quote that holds it."""

    place: Place
    figure: Figure | None = None


@dataclass(frozen=True)
class Reading:
    value: Passage
    score: Score
    held: list[list[Held]]  # for each thing that the value states, its candidates; none if it fails


def read_value(fact: GroundedFact, quote: Words, page: Page, match: Match) -> Reading:
    quoted = [(sentence, sentence.covered_by(span)) for span in match for sentence in page.statements(span)]
    value = Passage(clean(fact.value), quoted[0][0].language)
    claimed = claimed_figures(fact, value)
    if not claimed:
        return _read_words(fact, value, page, quoted)
    places = list(_figures_quoted(page, quoted))
    held = [[*_holding(hit, value, quote, places, fact)] for hit in claimed]
    for hit, candidates in zip(claimed, held, strict=True):
        if not candidates:
            if len(claimed) == 1 and _is_a_negation(value, hit):
                return _read_words(fact, value, page, quoted)
            return _fault(value, _missing(value, hit, places))
    # A year beside an amount only says when; the amount is what must be bound and compared.
    amounts = [candidates for hit, candidates in zip(claimed, held, strict=True) if hit in value.amounts]
    return Reading(value, _exactness(claimed[0].meaning, held[0][0].place), amounts or held)


def claimed_figures(fact: GroundedFact, value: Passage) -> list[Hit[Figure]]:
    """The value's figures, apart from those that only repeat its entity, field, period or scope."""
    if not value.figures or _is_a_product_name(value):
        return []
    labels = [read_label(label) for label in (fact.entity, fact.field, fact.period, fact.scope) if label]
    repeated = [hit.meaning for label in labels for hit in label.figures]
    period = period_named(fact.period)

    def repeats(figure: Figure) -> bool:
        stated = period_of(figure)
        if stated and period and stated.covers(period):
            return True
        return any(
            agree(figure, other) and getattr(figure, "unit", "") == getattr(other, "unit", "")
            for other in repeated
        )

    own = [hit for hit in value.figures if not repeats(hit.meaning)]
    is_all_figure = len(value.figures[0].tokens) == len(value)
    return (value.figures if is_all_figure else own)[:_MOST_FIGURES]


def _is_a_product_name(value: Passage) -> bool:
    """ "iPhone 15" is a name, and its number alone proves nothing."""
    bare = all(
        isinstance(hit.meaning, Quantity) and hit.meaning.is_bare and hit.meaning.written.isdecimal()
        for hit in value.figures
    )
    capitals = all(not token.islower() for token in value.tokens)
    return (
        bare
        and capitals
        and value.tokens[0].isalpha()
        and ":" not in value.text
        and len(value) <= 4
        and not value.cues
    )


def _is_a_negation(value: Passage, hit: Hit[Figure]) -> bool:
    """ "không thu phí" is zero, but a quote may say it in other words."""
    return bool(value.cues_of("negation", within=hit.tokens))


def _figures_quoted(page: Page, quoted: Quoted) -> Iterator[Place]:
    for sentence, tokens in quoted:
        for hit in sentence.figures:
            digits = [index for index in hit.tokens if sentence.is_number(index)] or hit.tokens
            if all(index in tokens for index in digits):
                yield Place(page, sentence, hit.tokens, hit.meaning)


def _holding(
    hit: Hit[Figure], value: Passage, quote: Words, places: list[Place], fact: GroundedFact
) -> Iterator[Held]:
    denies_it = negation_of(value, hit.tokens) is not None
    for place in places:
        if denies_it and not place.sentence.cues_of("negation", "denial"):
            continue
        for found, claimed in _ways_to_read(place, hit.meaning, quote, fact):
            if holds(found, claimed):
                yield Held(replace(place, figure=found), as_read(claimed, found))
                break


def _ways_to_read(
    place: Place, claimed: Figure, quote: Words, fact: GroundedFact
) -> Iterator[tuple[Figure, Figure]]:
    found = place.figure
    if isinstance(found, Period):
        yield found, found if claimed.written == found.written else claimed
        return
    assert found is not None
    if isinstance(claimed, Period):
        yield found, claimed
        return
    if _writes_it_alike(claimed, found, quote):
        claimed = replace(claimed, number=abs(found.number).copy_sign(claimed.number))
    in_table = in_its_table(found, place)
    if place.table and claimed.written and in_table.number < 0 and f"({claimed.written})" in fact.value:
        claimed = replace(claimed, number=-abs(claimed.number))
    yield in_table, claimed
    # A bare value takes the scale of its table, or one that its field states: "doanh thu (tỷ đồng)".
    if claimed.scale == 1 and claimed.unit is None and (found.scale == 1 or _states_scale(fact, found)):
        yield in_table, replace(claimed, scale=in_table.scale)
    # A table in "tỷ đồng" may have a row that counts shops.
    if claimed.unit_kind in ("count", "measure") and in_table.unit_kind == "currency" and found.unit is None:
        if any(
            term.meaning.get(claimed.unit_kind) == claimed.unit
            for label in place.labels
            for term in label.terms
        ):
            yield replace(found, number=in_table.number), claimed


def _writes_it_alike(claimed: Quantity, found: Quantity, quote: Words) -> bool:
    """Whether an ambiguous 2.750 must mean what the source's figure does."""
    digits = [character for character in claimed.written if character.isdecimal()]
    if not digits or digits != [character for character in found.written if character.isdecimal()]:
        return False
    takes_whole_unit = (
        claimed.is_bare
        and found.scale == 1
        and found.number >= 1000
        and claimed.written[-4:-3] in ".,"
        and (found.unit == "VND" or found.unit_kind == "count")
    )
    as_quoted = claimed.written in quote.tokens and found.written not in quote.tokens
    return claimed.written == found.written or as_quoted or takes_whole_unit


def _states_scale(fact: GroundedFact, found: Quantity) -> bool:
    terms = read_label(fact.field).terms if fact.field else []
    return any(float(term.meaning.get("scale", 0)) == found.scale for term in terms)


def _exactness(claimed: Figure, place: Place) -> Score:
    found = place.figure
    if (
        isinstance(claimed, Quantity)
        and isinstance(found, Quantity)
        and claimed.leeway
        and abs(claimed.amount) != abs(found.amount)
    ):
        return Score(
            Guard.VALUE, 0.04, message("reasons.value.rounded", source=place.sentence.quote(place.tokens))
        )
    return _EXACT


def _missing(value: Passage, hit: Hit[Figure], places: list[Place]) -> Message:
    def as_written(passage: Passage, tokens: range, figure: Figure | None) -> str:
        rate = 2 * len(figure.per) if isinstance(figure, Quantity) else 0
        return excerpt(
            passage.quote(range(tokens.start, min(passage.clause_at(tokens.start).stop, tokens.stop + rate)))
        )

    wanted = as_written(value, hit.tokens, hit.meaning)
    if negation_of(value, hit.tokens):
        return message("reasons.value.opposite")
    alike = [
        place
        for place in places
        if place.figure and bool(period_of(place.figure)) == bool(period_of(hit.meaning))
    ]
    if not alike:
        return message("reasons.value.no_figure", value=wanted)
    stated = "; ".join(
        dict.fromkeys(as_written(place.sentence, place.tokens, place.figure) for place in alike[:4])
    )
    in_table = any(
        isinstance(p.figure, Quantity) and in_its_table(p.figure, p) != p.figure for p in alike[:4]
    )
    return message(
        f"reasons.value.{'other_in_table' if in_table else 'other_figure'}", value=wanted, source=stated
    )


def _read_words(fact: GroundedFact, value: Passage, page: Page, quoted: Quoted) -> Reading:
    if not value:
        return _fault(value, message("reasons.value.empty"))
    given = {
        base for label in (fact.entity, fact.period, fact.scope) if label for base in read_label(label).bases
    }
    content = content_words(value)
    wanted = (
        [index for index in content if value.bases[index] not in given] or content or list(range(len(value)))
    )
    said = [
        {index: where_said(value.tokens[index], sentence, tokens) for index in wanted}
        for sentence, tokens in quoted
    ]
    missing = [index for index in wanted if not any(places[index] for places in said)]
    if 2 * len(missing) >= len(wanted) or any(is_name(value, index) for index in missing):
        words = " ".join(value.tokens[index] for index in missing)
        return _fault(value, message("reasons.value.words_missing", words=excerpt(words)))
    best = max(range(len(quoted)), key=lambda number: sum(map(bool, said[number].values())))
    sentence, tokens = quoted[best]
    found = _closest_together([places for places in said[best].values() if places])
    if _says_the_opposite(value, sentence, tokens, found):
        return _fault(value, message("reasons.value.opposite"))
    return Reading(value, _IN_WORDS, [[Held(Place(page, sentence, range(min(found), max(found) + 1)))]])


def _closest_together(places: list[list[int]]) -> list[int]:
    """One place for each word, around the word that has the fewest."""
    anchors = min(places, key=len)[:10]
    choices = [[min(each, key=lambda index: abs(index - anchor)) for each in places] for anchor in anchors]
    return min(choices, key=lambda chosen: max(chosen) - min(chosen))


def _says_the_opposite(value: Passage, sentence: Passage, quoted: range, found: list[int]) -> bool:
    def trends(passage: Passage, within: range | None) -> set[str]:
        return {kind for cue in passage.cues_of("up", "down", within=within) for kind in cue.meaning} & {
            "up",
            "down",
        }

    if (ours := trends(value, None)) and (theirs := trends(sentence, quoted)) and not ours & theirs:
        return True
    negated = is_negated(sentence, found)
    if value.cues_of("negation"):
        return not (negated or sentence.cues_of("negation", within=sentence.clause_at(max(found))))
    # A negation that the quote itself cut off is the clipping guard's to report.
    return negated and bool(sentence.cues_of("negation", within=quoted))


def _fault(value: Passage, reason: Message) -> Reading:
    return Reading(value, Score(Guard.VALUE, 0.88, reason), [])
