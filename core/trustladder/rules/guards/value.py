"""Does the quote hold the value? Figures are read in the source, where their units and headers are."""

from dataclasses import dataclass

from trustladder.messages import Message, message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.value_figures import Held, claimed_figures, holders, swaps_labels, why_not_held
from trustladder.rules.guards.value_words import place_of_no_charge, place_of_words, skips_a_negation
from trustladder.rules.verdict import Guard, Score
from trustladder.text.clean import clean
from trustladder.text.figures import Quantity, period_of
from trustladder.text.matching import Match
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.place import Quoted, figures_quoted
from trustladder.text.words import Words

_LONGEST_VALUE = 3000  # characters; each of its words and figures is set against each of the quote's
_EXACT = Score(Guard.VALUE, 0.01, message("reasons.value.exact"))
_IN_WORDS = Score(Guard.VALUE, 0.05, message("reasons.value.in_words"))


@dataclass(frozen=True)
class Reading:
    value: Passage
    score: Score
    held: list[list[Held]]  # for each thing that the value states, where the quote holds it; none if it fails


def read_value(fact: GroundedFact, quote: Words, page: Page, match: Match) -> Reading:
    if len(fact.value) > _LONGEST_VALUE:
        return _fault(Passage(""), message("reasons.value.too_long", limit=_LONGEST_VALUE))
    quoted = [(sentence, sentence.covered_by(span)) for span in match for sentence in page.statements(span)]
    value = Passage(clean(fact.value), quoted[0][0].language)
    claimed = claimed_figures(fact, value)
    if skips_a_negation(value, quoted):
        return _fault(value, message("reasons.value.opposite"))
    if not claimed:
        return _in_words(fact, value, page, quoted)
    places = figures_quoted(page, quoted)
    held = {}
    for hit, candidates in holders(fact, value, claimed, quote, places):
        if candidates:
            held[hit] = candidates
        # A zero may be told in other words: "does not charge a transfer fee".
        elif len(claimed) == 1 and (zero := place_of_no_charge(hit.meaning, page, quoted)):
            return Reading(value, _EXACT, [[Held(zero, zero.figure)]])
        elif len(claimed) == 1 and value.cues_of("negation", within=hit.tokens):
            return _in_words(fact, value, page, quoted)
        else:
            return _fault(value, why_not_held(value, hit, places))
    if len(held) > 1 and swaps_labels(value, held):
        return _fault(value, message("reasons.value.swapped"))
    # A year beside an amount only says when; the amount is what must be bound and compared.
    amounts = [candidates for hit, candidates in held.items() if not period_of(hit.meaning)]
    main = amounts or list(held.values())
    return Reading(value, _exactness(main[0][0]), main)


def _in_words(fact: GroundedFact, value: Passage, page: Page, quoted: Quoted) -> Reading:
    found = place_of_words(fact, value, page, quoted)
    return _fault(value, found) if isinstance(found, Message) else Reading(value, _IN_WORDS, [[Held(found)]])


def _exactness(held: Held) -> Score:
    claimed, found = held.figure, held.place.figure
    if (
        isinstance(claimed, Quantity)
        and isinstance(found, Quantity)
        and abs(claimed.amount) != abs(found.amount)
    ):
        words = held.place.sentence.quote(held.place.tokens)
        return Score(Guard.VALUE, 0.04, message("reasons.value.rounded", source=words))
    return _EXACT


def _fault(value: Passage, reason: Message) -> Reading:
    return Reading(value, Score(Guard.VALUE, 0.88, reason), [])
