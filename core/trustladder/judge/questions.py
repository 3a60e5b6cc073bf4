"""A verified fact as a question: its claim, and as little of its source as shows what the quote is about."""

import re
from collections.abc import Iterator
from functools import lru_cache

from trustladder.judge.interface import Question
from trustladder.rules.fact import GroundedFact
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Verdict
from trustladder.text.layout import Layout
from trustladder.text.span import Span
from trustladder.text.tables import Row, Table
from trustladder.text.words import name_key

_MARKS = re.compile(r"^\s*(?:#{1,6}|[-*+•]) +|\[\^\w+\]|\*\*")
_LONGEST_LEAD_IN = 300
_layout = lru_cache(maxsize=8)(Layout)


def question_about(fact: GroundedFact, verdict: Verdict, snapshot: Snapshot) -> Question:
    return Question((fact.claim or "").strip() or statement(fact), passages_of(fact, verdict, snapshot))


def statement(fact: GroundedFact) -> str:
    """Its entity, field, period, scope and value, less what a value that is a sentence already says."""
    names = (fact.entity, fact.field, fact.period, fact.scope)
    subject = ", ".join(name for name in names if name and not _names(fact.value, name))
    return f"{subject}: {fact.value}" if subject else fact.value


def passages_of(fact: GroundedFact, verdict: Verdict, snapshot: Snapshot) -> tuple[str, ...]:
    layout = _layout(snapshot.text)
    parts = [part for passage in verdict.passages for part in _with_context(fact, layout, passage)]
    if snapshot.title and not _names(" ".join(parts), fact.entity):
        parts.insert(0, snapshot.title)
    return tuple(dict.fromkeys(filter(None, map(_as_sentence, parts))))


def _with_context(fact: GroundedFact, layout: Layout, passage: Span) -> Iterator[str]:
    text = layout.text
    if table := layout.table_at(passage.start):
        rows = [row for row in table.rows if row.span.overlaps(passage) and not row.header]
        own = [table.caption.of(text) if table.caption else ""]
        own += [_read_out(text, table, row) for row in rows]
        own += [] if rows and table.span.holds(passage) else [passage.of(text)]
    else:
        first, last = layout.sentence_at(passage.start), layout.sentence_at(passage.end - 1)
        own = [text[min(first.start, passage.start) : max(last.end, passage.end)]]
        if not _names(own[0], fact.entity) or not fact.entity:
            own.insert(0, _lead_in(layout, first))
    if table or not _names(" ".join(own), fact.entity):
        yield from (heading.of(text) for heading in reversed(layout.headings_above(passage.start)))
    yield from own


def _read_out(text: str, table: Table, row: Row) -> str:
    """The row with each cell after its column's headers, since models lose count of columns."""
    headers = [each.cells for each in table.rows if each.header]
    cells = []
    for column, cell in enumerate(row.cells):
        above = dict.fromkeys(each[column].of(text) for each in headers if column < len(each))
        if content := cell.of(text):
            label = " ".join(above).strip()
            cells.append(f"{label}: {content}" if label else content)
    return "; ".join(dict.fromkeys(cells))


def _lead_in(layout: Layout, sentence: Span) -> str:
    """The sentence before in the paragraph, which says who "it" is, or the line that opens a list."""
    text, start = layout.text, layout.paragraph_at(sentence.start).start
    if before := text[start : sentence.start].rstrip():
        return layout.sentence_at(start + len(before) - 1).of(text)[-_LONGEST_LEAD_IN:]
    for line in layout.lines_above(sentence.start):
        content = line.of(text).strip()
        if content and not _MARKS.match(content):
            return content[-_LONGEST_LEAD_IN:] if content.endswith(":") else ""
    return ""


def _names(text: str, name: str | None) -> bool:
    return not name or f" {name_key(name)} " in f" {name_key(text)} "


def _as_sentence(part: str) -> str:
    words = " ".join(_MARKS.sub("", part).split())
    return f"{words}." if words and words[-1] not in ".!?:" else words
