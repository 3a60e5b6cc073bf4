"""Which of the names around a figure it belongs to: those of its clause, then its row and column, then above."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place

T = TypeVar("T")
Finder = Callable[[Passage], list[Hit[T]]]


class Mention(NamedTuple, Generic[T]):
    meaning: T
    words: str


def in_passages(passages: list[Passage], find: Finder[T]) -> list[Mention[T]]:
    return [mention for passage in passages for mention in _mentions(passage, find(passage))]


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
    number = sentence.clause_number(place.tokens.start)
    yield _mentions(sentence, _listed_with(sentence, hits, _in_own_clause(place, hits, shared)))
    for clause in reversed(sentence.clauses[:number]):
        has_own_figure = any(hit.start in clause for hit in sentence.amounts)
        if not sentence.opens_with(clause, "comparison", "relative") and (shared or not has_own_figure):
            yield _mentions(
                sentence, _listed_with(sentence, hits, [hit for hit in hits if hit.start in clause])
            )


def _in_own_clause(place: Place, hits: list[Hit[T]], shared: bool) -> list[Hit[T]]:
    """Those between the figure and its neighbours. What follows goes with the next figure, if there is one."""
    clause, at = place.clause, place.tokens
    others = [hit for hit in place.sentence.amounts if hit.start in clause and hit.start not in at]
    start = max((hit.stop for hit in others if hit.start < at.start), default=clause.start)
    stop = min((hit.start for hit in others if hit.start > at.start), default=clause.stop)
    before = [hit for hit in hits if start <= hit.start < at.start]
    after = [hit for hit in hits if at.start <= hit.start < stop]
    if before and stop < clause.stop:
        return before
    return before + after or [hit for hit in hits if shared and hit.start in clause]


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
    """ "A and B charge $1 and $2 respectively" pairs names and figures in order."""
    sentence = place.sentence
    amounts = [hit.start for hit in sentence.amounts] if sentence.cues_of("respectively") else []
    if len(amounts) < 2 or len(hits) < 2 or place.tokens.start not in amounts:
        return []
    in_two_lists = hits[-1].start < amounts[0] or amounts[-1] < hits[0].start
    if not in_two_lists:
        return []
    return [hits[amounts.index(place.tokens.start)]] if len(hits) == len(amounts) else hits


def _mentions(passage: Passage, hits: list[Hit[T]]) -> list[Mention[T]]:
    return [Mention(hit.meaning, passage.quote(hit.tokens)) for hit in hits]
