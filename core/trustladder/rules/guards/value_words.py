"""A value with no figure: the quote needs all its names, most of its words and its polarity."""

import re
from decimal import Decimal
from itertools import pairwise, product

from trustladder.messages import Message, message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.labels import read_label
from trustladder.text.figures import Figure, Quantity, is_price
from trustladder.text.language import in_every_language
from trustladder.text.negation import is_negated
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.place import Place, Quoted
from trustladder.text.span import Span
from trustladder.text.wording import content_words, is_name, where_said

_SHORTEST_SENTENCE = 5
_TRENDS = frozenset(("up", "down"))
_NO_CHARGE = re.compile("|".join(in_every_language("no_charge")), re.IGNORECASE)


def place_of_words(fact: GroundedFact, value: Passage, page: Page, quoted: Quoted) -> Place | Message:
    """Where the quote says what the value does, or why it does not."""
    if not value:
        return message("reasons.value.empty")
    wanted = _own_words(fact, value)
    said = [[where_said(value.tokens[index], *part) for index in wanted] for part in quoted]
    missing = [
        index for index, places in zip(wanted, zip(*said, strict=True), strict=True) if not any(places)
    ]
    if 2 * len(missing) >= len(wanted) or any(is_name(value, index) for index in missing):
        words = " ".join(value.tokens[index] for index in missing)
        return message("reasons.value.words_missing", words=excerpt(words))
    (sentence, tokens), places = max(zip(quoted, said, strict=True), key=lambda pair: sum(map(bool, pair[1])))
    if name := _spliced_name(value, dict(zip(wanted, places, strict=True)), sentence):
        return message("reasons.value.words_missing", words=name)
    found = _closest_together([each for each in places if each])
    if _turns_the_trend(value, sentence, tokens) or _turns_the_negation(value, sentence, tokens, found):
        return message("reasons.value.opposite")
    return Place(page, sentence, range(min(found), max(found) + 1))


def place_of_no_charge(claimed: Figure, page: Page, quoted: Quoted) -> Place | None:
    """For a value of zero: where the quote says, with no figure, that nothing is charged."""
    if not isinstance(claimed, Quantity) or claimed.amount or claimed.upper:
        return None
    for sentence, tokens in quoted:
        for found in _NO_CHARGE.finditer(sentence.text):
            at = sentence.within(Span(*found.span()))
            rest = sentence.amounts_in(range(at.start, sentence.clause_at(at[-1]).stop))
            if at.start in tokens and at[-1] in tokens and not any(is_price(hit.meaning) for hit in rest):
                return Place(page, sentence, at, Quantity(Decimal(0), ""))
    return None


def skips_a_negation(value: Passage, quoted: Quoted) -> bool:
    """Whether a sentence-like value repeats the words on both sides of a quoted negation, without it."""
    if len(value) < _SHORTEST_SENTENCE:
        return False
    words = f" {' '.join(value.bases)} "
    for sentence, tokens in quoted:
        for cue in sentence.cues_of("negation", within=tokens[1:-2]):
            before, after = (
                re.escape(" ".join(sentence.bases[max(0, start) : start + 2]))
                for start in (cue.start - 2, cue.stop)
            )
            found = before and after and re.search(f" {before} ((?:\\S+ ){{0,2}}?){after} ", words)
            if found and len(value.cues_of("negation")) < len(sentence.cues_of("negation", within=tokens)):
                between = found[1].split()
                if not any(value.bases[ours.start] in between for ours in value.cues_of("negation")):
                    return True
    return False


def _own_words(fact: GroundedFact, value: Passage) -> list[int]:
    """Those that do not just repeat the fact's entity, period or scope, which a quote may leave unsaid."""
    labels = [read_label(label) for label in (fact.entity, fact.period, fact.scope) if label]
    given = {base for label in labels for base in label.bases}
    content = content_words(value) or list(range(len(value)))
    return [index for index in content if value.bases[index] not in given] or content


def _spliced_name(value: Passage, places: dict[int, list[int]], sentence: Passage) -> str | None:
    """As "Ann Ray" is, from a quote that names Ann Lee and Bob Ray."""

    def one_name(words: Passage, index: int) -> bool:
        pair = words.tokens[max(0, index - 1) : index + 1]
        return len(pair) == 2 and words.gap(index) == " " and all(map(str.istitle, pair))

    for first, second in pairwise(places):
        if second == first + 1 and value.tokens[second].istitle() and one_name(value, second):
            pairs = list(product(places[first][:10], places[second][:10]))
            together = any(other - one in (-1, 1, 2, 3) for one, other in pairs)
            if not together and any(
                one_name(sentence, one + 1) and one_name(sentence, two) for one, two in pairs
            ):
                return value.quote(range(first, second + 1))
    return None


def _closest_together(places: list[list[int]]) -> list[int]:
    """One place for each word, around the word that has the fewest."""
    if all(len(each) == 1 for each in places):
        return [each[0] for each in places]
    anchors = min(places, key=len)[:10]
    choices = [[min(each, key=lambda index: abs(index - anchor)) for each in places] for anchor in anchors]
    return min(choices, key=lambda chosen: max(chosen) - min(chosen))


def _turns_the_trend(value: Passage, sentence: Passage, quoted: range) -> bool:
    ours = {kind for cue in value.cues_of(*_TRENDS) for kind in cue.meaning & _TRENDS}
    theirs = ours and {kind for cue in sentence.cues_of(*_TRENDS, within=quoted) for kind in cue.meaning}
    return bool(theirs) and ours.isdisjoint(theirs)


def _turns_the_negation(value: Passage, sentence: Passage, quoted: range, found: list[int]) -> bool:
    if value.has_cue("negation"):
        in_clause = sentence.cues_of("negation", within=sentence.clause_at(max(found)))
        return not (in_clause or is_negated(sentence, found))
    # A negation that the quote itself cut off is the clipping guard's to report.
    return bool(sentence.cues_of("negation", within=quoted)) and is_negated(sentence, found)
