"""Whether what a reviewer looked at is still the same in a later run."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.finding import CheckedFact, Ruling
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Guard
from trustladder.text.layout import Layout
from trustladder.text.span import Span
from trustladder.text.words import Words

_LEAD_IN = re.compile(r"([^\n]*:)\s*\Z")
_LONGEST_LEAD_IN = 500
_layout = lru_cache(maxsize=8)(Layout)


def evidence(checked: CheckedFact, snapshots: Mapping[str, Snapshot]) -> object:
    """Equal when the same page says the same around the fact, wherever on the page that now is."""
    verdict = checked.verdict
    snapshot = snapshots.get(source_key(checked.fact.source_url))
    if snapshot is None:
        return verdict.status
    if verdict.passages:
        read = [_context(snapshot.text, passage) for passage in verdict.passages]
    elif verdict.nearest:
        # The quote is not there, so the reviewer may have found the value anywhere.
        read = [
            _context(snapshot.text, verdict.nearest.passage),
            _lines_with(checked.fact.value, snapshot.text),
        ]
    else:
        read = [[snapshot.text]]
    if verdict.new_figure and verdict.suggestion:
        read.append(_context(snapshot.text, verdict.suggestion.at))
    return verdict.status, source_key(snapshot.final_url), verdict.ended, read


def accepted_again(was: CheckedFact, now: CheckedFact) -> CheckedFact | None:
    """What is left of an Accept in a later run. It may only lift the flags that the reviewer was shown.

    Where only the judge has a new doubt, the fact waits for review on that alone. If its old flags came
    back it would drop out of the cross-check, and the judge would have raised a rival's grade.
    """
    lifted = [score.reason for score in was.verdict.scores if was.ruling or score.flag not in REVIEW_FLAGS]
    flagged = [score for score in now.verdict.scores if score.flag]
    new = [score for score in flagged if score.reason not in lifted]
    if was.ruling and not new:
        return replace(now, ruling=Ruling.ACCEPT)
    old = [score for score in flagged if score.flag in REVIEW_FLAGS and score not in new]
    if not old or any(score.guard is not Guard.JUDGE for score in new):
        return None
    scores = tuple(replace(score, flag=None) if score in old else score for score in now.verdict.scores)
    return replace(now, verdict=replace(now.verdict, scores=scores))


def _context(text: str, passage: Span) -> list[str]:
    """The whole table or paragraph, and what governs it: a caption, a lead-in and the headings."""
    layout = _layout(text)
    ends = (passage.start, max(passage.start, passage.end - 1))
    first, last = (table.span if (table := layout.table_at(at)) else layout.paragraph_at(at) for at in ends)
    spans = [Span(first.start, last.end), *layout.headings_above(passage.start)]
    if (table := layout.table_at(passage.start)) and table.caption:
        spans.append(table.caption)
    lead_in = _LEAD_IN.findall(text, max(0, first.start - _LONGEST_LEAD_IN), first.start)
    return [" ".join(words.split()) for words in (*(span.of(text) for span in spans), *lead_in)]


def _lines_with(value: str, text: str) -> list[str]:
    """Those that hold one of the value's numbers or, if it has none, one of its words."""
    words = Words(value).bases
    wanted = {word for word in words if word.isdecimal()} or set(words)
    return [line for line in text.splitlines() if not wanted.isdisjoint(Words(line).bases)]
