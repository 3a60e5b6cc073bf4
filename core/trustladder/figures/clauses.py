"""A sentence as clauses, each with the figures that it holds. Figures in a list stay in one clause."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from trustladder.figures.labelled import kind_of
from trustladder.figures.wording import Wording
from trustladder.text.figures import ANY_COUNT, Figure
from trustladder.text.phrases import Hit
from trustladder.text.span import Span

Listed = list[Hit[Figure | None]]  # "$5, $7 and $9", or a single figure

_MARK = re.compile(r"[,;·•|—…]|\s[-–]\s")
_BRACKETS = re.compile(r"\((?=[^()]*\d)[^()]{1,300}\)")
_OPENERS = ("joiner", "contrast", "turn", "comparison", "part", "subordinate")


@dataclass
class Clause:
    tokens: range
    in_brackets: bool
    resumes: bool  # it goes on with the clause that brackets interrupted
    lists: list[Listed] = field(default_factory=list)


def clauses_of(wording: Wording, figures: list[Hit[Figure | None]]) -> list[Clause]:
    passage, lists = wording.passage, _lists(wording, figures)
    starts = set(passage.after_marks(_MARK))
    starts |= {
        term.start for term in wording.terms if term.marked(*_OPENERS) and not _is_level(wording, term.start)
    }
    starts -= {one.stop for one, other in pairwise(wording.names) if _are_one_subject(wording, one, other)}
    starts -= {index for each in wording.periods for index in each.tokens[1:]}
    starts -= {index for run in period_lists(wording) for index in range(run[0].start + 1, run[-1].stop)}
    asides = [
        inside
        for found in _BRACKETS.finditer(passage.text)
        if (inside := passage.within(Span(*found.span()))) and any(hit.start in inside for hit in figures)
    ]
    resuming = {inside.stop for inside in asides} - starts
    starts |= {edge for inside in asides for edge in (inside.start, inside.stop)}
    starts -= {index for each in lists for index in range(each[0].start + 1, each[-1].stop)}
    edges = sorted({0, *starts, len(passage)})
    clauses = [
        Clause(range(start, stop), any(start in inside for inside in asides), start in resuming)
        for start, stop in pairwise(edges)
    ]
    for clause in clauses:
        clause.lists = [each for each in lists if each[0].start in clause.tokens]
    return clauses


def period_lists(wording: Wording) -> list[list[range]]:
    """Periods with nothing but commas and "and" between them."""
    runs: list[list[range]] = []
    for when in wording.periods:
        between = range(runs[-1][-1].stop, when.tokens.start) if runs else range(0)
        if runs and _only_joins(wording, between, "function", "filler") and _is_parted(wording, between):
            runs[-1].append(when.tokens)
        else:
            runs.append([when.tokens])
    return [run for run in runs if len(run) > 1]


def _are_one_subject(wording: Wording, one: range, other: range) -> bool:
    """As in "Acme and Beta each charge", and not in "$5 at Acme and Beta charges $6"."""
    is_joined = other.start == one.stop + 1 and wording.marked(one.stop, "joiner")
    return is_joined and not any(hit.start < one.start for hit in wording.amounts[:1])


def _lists(wording: Wording, figures: list[Hit[Figure | None]]) -> list[Listed]:
    lists: list[Listed] = []
    for hit in figures:
        last = lists[-1][-1] if lists else None
        between = range(last.stop, hit.start) if last else range(0)
        if (
            last
            and _are_alike(last.meaning, hit.meaning)
            and _only_joins(wording, between, "approximate", "over")
            and _is_parted(wording, between)
        ):
            lists[-1].append(hit)
        else:
            lists.append([hit])
    return [
        part for each in lists for part in ([each[:1], each[1:]] if _is_no_pair(wording, each) else [each])
    ]


def _is_no_pair(wording: Wording, listed: Listed) -> bool:
    """In "of the $50, $20 went on rent" the comma ends a clause."""
    if len(listed) != 2 or wording.has("respectively") or any(len(run) == 2 for run in period_lists(wording)):
        return False
    return not any(wording.marked(index, "joiner") for index in range(listed[0].stop, listed[1].start))


def _are_alike(one: Figure | None, other: Figure | None) -> bool:
    """In "3, 4 and 5 million" only the last has its unit. But "5 shops and 9 staff" are no list."""
    units = {getattr(each, "unit", None) for each in (one, other)}
    return len(units) == 1 or (kind_of(one) == ANY_COUNT and getattr(one, "unit", None) is None)


def _only_joins(wording: Wording, between: range, *also: str) -> bool:
    return len(between) <= 4 and all(wording.marked(index, "joiner", *also) for index in between)


def _is_parted(wording: Wording, between: range) -> bool:
    gaps = "".join(map(wording.passage.gap, range(between.start, between.stop + 1)))
    return any(wording.marked(index, "joiner") for index in between) or "," in gaps or ";" in gaps


def _is_level(wording: Wording, index: int) -> bool:
    """The "còn" of "giảm còn 5" opens no clause, as that of "…, còn B thì 5" does."""
    return wording.marked(index, "turn") and not wording.passage.gap(index).strip()
