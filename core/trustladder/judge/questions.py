"""A verified fact as a question: its claim, and as little of its source as shows what the quote is about."""

import re
from collections.abc import Iterator
from functools import lru_cache

from trustladder.figures.labelled import LabelledFigure
from trustladder.judge.figure import figure_at, own_words
from trustladder.judge.interface import JudgeQuestion
from trustladder.rules.fact import GroundedFact
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Result, Verdict
from trustladder.text.layout import Layout
from trustladder.text.span import Span
from trustladder.text.tables import Row, Table
from trustladder.text.words import name_key

_MARKS = re.compile(r"^\s*(?:#{1,6}|[-*+•]) +|\[\^\w+\]|\*\*")
_LONGEST_LEAD_IN = 300
_LONGEST_LABEL = 80  # characters; of a longer sentence, only the label is shown
_layout = lru_cache(maxsize=8)(Layout)


def question_about(fact: GroundedFact, verdict: Verdict, snapshot: Snapshot) -> JudgeQuestion:
    if claim := (fact.claim or "").strip():
        return JudgeQuestion(claim, passages_of(fact, verdict, snapshot))
    return question_about_figure(fact, verdict, snapshot)


def question_about_figure(fact: GroundedFact, verdict: Verdict, snapshot: Snapshot) -> JudgeQuestion:
    """The question, with the passage cut down to the fact's own figure where that is known.

    With its neighbours in the premise, a model approves last year's figure as readily as this year's.
    """
    figure = figure_at(snapshot, verdict.value_at[0]) if len(verdict.value_at) == 1 else None
    return JudgeQuestion(statement(fact), passages_of(fact, verdict, snapshot, figure))


def statement(fact: GroundedFact) -> str:
    """Its entity, field, period, scope and value, less what a value that is a sentence already says."""
    names = (fact.entity, fact.field, fact.period, fact.scope)
    subject = ", ".join(name for name in names if name and not _names(fact.value, name))
    return f"{subject}: {fact.value}" if subject else fact.value


def passages_of(
    fact: GroundedFact, verdict: Verdict, snapshot: Snapshot, figure: LabelledFigure | None = None
) -> tuple[str, ...]:
    """Whole sentences and rows, since a claim may speak of any part of them; or only those of one figure."""
    layout = _layout(snapshot.text)
    if figure:
        parts = [*_with_context(fact, layout, figure.place.span, own_words(figure))]
    else:
        parts = [part for passage in verdict.passages for part in _with_context(fact, layout, passage)]
    parts[:0] = _labels_further_off(verdict, layout, " ".join(parts))
    if snapshot.title and not _names(" ".join(parts), fact.entity):
        parts.insert(0, snapshot.title)
    if verdict.formula:  # the source gives only the operands, and a model is poor at sums
        parts.append(verdict.formula.text)
    return tuple(dict.fromkeys(filter(None, map(_as_sentence, parts))))


def _labels_further_off(verdict: Verdict, layout: Layout, shown: str) -> Iterator[str]:
    """The figure's labels on its card, on the cover or in an earlier sentence."""
    text, quoted = layout.text, [layout.sentence_at(span.start) for span in verdict.value_at]
    for span in sorted(
        {span for each in verdict.binding if each.result is Result.CONFIRMED for span in each.at}
    ):
        is_beside = layout.table_at(span.start) or any(each.overlaps(span) for each in quoted)
        if not is_beside and not _names(shown, span.of(text)):
            sentence = layout.sentence_at(span.start).of(text)
            label = sentence if len(sentence) <= _LONGEST_LABEL else span.of(text)
            shown += f" {label}"
            yield label


def _with_context(fact: GroundedFact, layout: Layout, passage: Span, words: str = "") -> Iterator[str]:
    """`words` stand in for the passage's whole sentences or rows."""
    text = layout.text
    if table := layout.table_at(passage.start):
        rows = [row for row in table.rows if row.span.overlaps(passage) and not row.header]
        own = [table.caption.of(text) if table.caption else ""]
        own += [words] if words and rows else [_read_out(text, table, row) for row in rows]
        own += [] if rows and table.span.holds(passage) else [passage.of(text)]
    else:
        first, last = layout.sentence_at(passage.start), layout.sentence_at(passage.end - 1)
        own = [words or text[min(first.start, passage.start) : max(last.end, passage.end)]]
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
