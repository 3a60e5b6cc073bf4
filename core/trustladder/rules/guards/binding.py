"""Which name a figure belongs to: one in its clause, else in its row and column, else above it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.wording import content_words

T = TypeVar("T")
Finder = Callable[[Passage], list[Hit[T]]]

_WORDS_BESIDE_A_TITLE = 3


class Mention(NamedTuple, Generic[T]):
    meaning: T
    words: str


def rival(ours: str, levels: Iterable[list[Mention[str]]]) -> str | None:
    """The words that name another owner. The nearest level that names anything decides."""
    mentions = next(filter(None, levels), [])
    return mentions[0].words if mentions and all(each.meaning != ours for each in mentions) else None


def is_part_of(part: str, whole: str) -> bool:
    """For name keys: "phi rut" is part of "phi rut tien mat"."""
    return set(part.split()) <= set(whole.split()) and ("+" in part) == ("+" in whole)


def in_passages(passages: list[Passage], find: Finder[T]) -> list[Mention[T]]:
    return [mention for passage in passages for mention in _mentions(passage, find(passage))]


def in_titles(place: Place, find: Finder[T]) -> Iterator[list[Mention[T]]]:
    """Headings that are little but a name: "Gói Vàng" heads a scope, and a headline that has it does not."""
    for heading in place.headings:
        hits = find(heading)
        if any(len(content_words(heading)) - len(hit.tokens) <= _WORDS_BESIDE_A_TITLE for hit in hits):
            yield _mentions(heading, hits)


def in_sentence(place: Place, find: Finder[T], *, shared: bool) -> Iterator[list[Mention[T]]]:
    """Candidates from the figure's sentence, nearest first.

    A `shared` thing, like a sentence's subject or year, also covers the figures of other clauses.
    """
    sentence = place.sentence
    hits = find(sentence)
    if not hits:
        return
    if paired := _respectively(place, hits):
        yield _mentions(sentence, paired)
        return
    yield _mentions(sentence, _listed_with(sentence, hits, _in_own_clause(place, hits, shared)))
    number = sentence.clause_number(place.tokens.start)
    others = sentence.clauses[:number][::-1]
    if shared and sentence.opens_with(place.clause, "fronted"):  # "At $19 a seat, X is cheaper"
        others += [clause for clause in sentence.clauses[number + 1 :][:1] if not sentence.amounts_in(clause)]
    # "Lợi nhuận tăng 9%, đạt 40 tỷ" goes on about the same thing.
    goes_on = any(
        cue.stop >= place.tokens.start - 1 for cue in sentence.cues_of("level", within=place.clause[:1])
    )
    for clause in others:
        inside = [hit for hit in hits if hit.start in clause]
        # In "X, founded by former Y staff, has…", the middle clause only describes X.
        describes = (
            inside
            and (inside[0].start > clause.start + 1 or sentence.opens_with(clause, "apposition"))
            and "," in sentence.gap(clause.start)
            and any(hit.stop == clause.start for hit in hits)
        )
        is_aside = describes or sentence.opens_with(clause, "comparison", "relative")
        if not is_aside and (shared or not sentence.amounts_in(clause) or (goes_on and clause is others[0])):
            yield _mentions(sentence, _listed_with(sentence, hits, inside))


def _in_own_clause(place: Place, hits: list[Hit[T]], shared: bool) -> list[Hit[T]]:
    """Those between the figure and its neighbours, on the side where this clause puts its names."""
    clause, at = place.clause, place.tokens
    inside = [hit for hit in hits if hit.start in clause]
    if inside and inside[0].start < at.start:  # "X was worth $9 million when Y bought it"
        turns = place.sentence.cues_of("subordinate", within=range(at.stop, clause.stop))
        inside = [hit for hit in inside if not turns or hit.start < turns[0].start]
    named = {index for hit in inside for index in hit.tokens}  # "kỳ hạn 6 tháng" is a name, not a neighbour
    others = [
        hit for hit in place.sentence.amounts_in(clause) if hit.start not in at and hit.start not in named
    ]
    if not others or not inside:
        return inside
    start = max((hit.stop for hit in others if hit.start < at.start), default=clause.start)
    stop = min((hit.start for hit in others if hit.start > at.start), default=clause.stop)
    before = [hit for hit in inside if start <= hit.start < at.start]
    after = [hit for hit in inside if at.start <= hit.start < stop]
    names_lead = inside[0].start < min(at.start, others[0].start)
    nearest = (before or after) if names_lead else (after or before)
    return nearest or (inside if shared else [])


def _listed_with(sentence: Passage, hits: list[Hit[T]], chosen: list[Hit[T]]) -> list[Hit[T]]:
    """With the names listed just before them: "Ví Y và Ví Sen đều thu 2.000đ"."""
    for hit in reversed(hits):
        if (
            chosen
            and hit.stop <= chosen[0].start
            and _in_a_list(sentence, hit, chosen[0], opened=len(chosen) > 1)
        ):
            chosen = [hit, *chosen]
    return chosen


def _in_a_list(sentence: Passage, hit: Hit[T], following: Hit[T], opened: bool) -> bool:
    joiner = sentence.cue_before(following.start, "joiner")
    touches = hit.stop == (joiner.start if joiner else following.start) and bool(joiner or opened)
    # In "3.000đ ở Ví Y và Ví Sen thu…", the first name already has its figure.
    clause = sentence.clause_at(hit.start)
    return touches and not any(
        amount.start in clause for amount in sentence.amounts if amount.start < hit.start
    )


def _respectively(place: Place, hits: list[Hit[T]]) -> list[Hit[T]]:
    """Names and figures pair off in order in "A and B charge $1 and $2 respectively"."""
    sentence = place.sentence
    listed = all(
        sentence.cue_before(after.start, "joiner") and after.start - before.stop <= 2
        for before, after in pairwise(sentence.amounts)
    )
    paired = sentence.has_cue("respectively") or (listed and len(hits) == len(sentence.amounts))
    amounts = [hit.start for hit in sentence.amounts] if paired else []
    if len(amounts) < 2 or len(hits) < 2 or place.tokens.start not in amounts:
        return []
    in_two_lists = hits[-1].start < amounts[0] or amounts[-1] < hits[0].start
    if not in_two_lists:
        return []
    return [hits[amounts.index(place.tokens.start)]] if len(hits) == len(amounts) else hits


def _mentions(passage: Passage, hits: list[Hit[T]]) -> list[Mention[T]]:
    return [Mention(hit.meaning, passage.quote(hit.tokens)) for hit in hits]
