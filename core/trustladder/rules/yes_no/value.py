"""A value of "yes" or "no", set against what the quote answers for the fact's field."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from trustladder.languages import listed, read
from trustladder.messages import Message, message
from trustladder.rules.binding.question import Question
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.clipping import clipped
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.inferred import WRONG, Inferred, bound_by, labels_at
from trustladder.rules.labels import read_label
from trustladder.rules.verdict import Binding, Flag, Guard, Result, Score
from trustladder.rules.yes_no.answer_words import Says
from trustladder.rules.yes_no.grid import Grid, GridCell, is_a_body_row
from trustladder.rules.yes_no.sentence import FieldMention, statement_in
from trustladder.text.governors import Kind
from trustladder.text.matching import Match
from trustladder.text.place import Place
from trustladder.text.span import Span
from trustladder.text.words import name_key

_LONGEST_VALUE, _MOST_READ = 20, 60  # characters; rows or sentences
_DOUBT, _DOUBT_CLIPPED = 0.05, 0.65


def is_yes_or_no(fact: GroundedFact) -> bool:
    return len(fact.value) <= _LONGEST_VALUE and bool(fact.field) and name_key(fact.value) in _values()


def yes_or_no(question: Question, match: Match) -> Inferred:
    """The best of what the quote's rows and sentences answer. One that is surely the fact's decides."""
    answers = list(islice(_answers(question, match), _MOST_READ))
    sure = [each for each, is_the_facts in answers if is_the_facts]
    unsaid = _lacking(message("derived.answer.unsaid", field=excerpt(question.fact.field or "")))
    if sure:
        return max(sure, key=lambda each: (bool(each.instead), -each.score.doubt))
    return min((each for each, _ in answers), key=lambda each: each.score.doubt, default=unsaid)


@cache
def _values() -> dict[str, tuple[str, str]]:
    """Each one's answer, and the opposite value in its language."""
    return {
        name_key(word): (answer, listed(words["values"]["no" if answer == "yes" else "yes"])[0])
        for words in read("answers").values()
        for answer, phrases in words["values"].items()
        for word in listed(phrases)
    }


def _answers(question: Question, match: Match) -> Iterator[tuple[Inferred, bool]]:
    page, rows = question.figures.page, set()
    for span in match:
        for sentence in page.statements(span):
            table = page.layout.table_at(sentence.offset)
            row = table and table.row_at(sentence.offset)
            if not (table and row and len(row.cells) > 1):
                if statement := statement_in(question, sentence, sentence.covered_by(span), match):
                    yield _of_a_statement(question, statement, match)
            elif row.span not in rows and is_a_body_row(question, row):
                rows.add(row.span)
                cell = Grid(question, table, row).cell()
                yield _of_a_cell(question, cell) if isinstance(cell, GridCell) else (_lacking(cell), False)


def _of_a_cell(question: Question, cell: GridCell) -> tuple[Inferred, bool]:
    page = question.figures.page
    name = page.passage(cell.name)
    place = Place(page, name, range(len(name)))
    binding = labels_at(question, place) | {each.label: each for each in cell.binding}
    return _compared(question, cell.says, cell.span, place, cell.span, binding)


def _of_a_statement(question: Question, statement: FieldMention, match: Match) -> tuple[Inferred, bool]:
    place, fact = statement.place, question.fact
    binding = labels_at(question, place)
    words = excerpt(place.span.of(place.page.text))
    binding["field"] = Binding("field", Result.CONFIRMED, fact.field or "", words, (place.span,))
    if other := statement.other_plan:
        binding["scope"] = Binding(
            "scope", Result.CONTRADICTED, fact.scope or "", other.of(place.page.text), (other,)
        )
    sentence = place.sentence.whole
    answer, is_the_facts = _compared(question, statement.says, sentence, place, place.span, binding)
    clipping = answer.bound and clipped(fact, read_label(fact.value), place, match, [Kind.NEGATION])
    return replace(answer, score=clipping or answer.score), is_the_facts


def _compared(
    question: Question, says: Says, words: Span, place: Place, at: Span, binding: dict[str, Binding]
) -> tuple[Inferred, bool]:
    """The answer, and whether it is a plain one whose labels are all the fact's."""
    ours, opposite = _values()[name_key(question.fact.value)]
    source, bound = excerpt(words.of(place.page.text)), bound_by(list(binding.values()))
    is_the_facts = not bound.score.flag
    if says is Says.UNCLEAR:
        reason = message("derived.answer.unclear" if source else "derived.answer.empty", source=source)
        return replace(_lacking(reason), at=(at,)), False
    if (says is Says.NO) != (ours == "no"):
        reason = message("derived.answer.wrong", source=source) if is_the_facts else bound.score.reason
        return replace(_lacking(reason), at=(at,), instead=opposite if is_the_facts else None), is_the_facts
    score = Score(Guard.VALUE, _DOUBT, message("derived.answer.right", source=source))
    if says is Says.YES_BUT:
        score = Score(
            Guard.VALUE, _DOUBT_CLIPPED, message("derived.answer.qualified", source=source), Flag.CLIPPED
        )
    return Inferred(score, bound, (place,), (at,)), is_the_facts


def _lacking(reason: Message) -> Inferred:
    return Inferred(Score(Guard.VALUE, WRONG, reason))
