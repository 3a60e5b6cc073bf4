"""The cell of a comparison grid where the fact's field meets its plan or its entity."""

from dataclasses import dataclass, replace

from trustladder.figures.wording import Wording
from trustladder.messages import Message, message
from trustladder.rules.binding.naming import is_distinct, is_said, terms_of
from trustladder.rules.binding.question import Question
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.verdict import Binding, Result
from trustladder.rules.yes_no.answer_words import TICKS, Says, cues_of, is_hedged, said_by, words_beyond
from trustladder.text.language import keys_of
from trustladder.text.span import Span
from trustladder.text.tables import Row, Table
from trustladder.text.words import name_key

_NO_BESIDE_TICKS = frozenset(("-", "–", "—", "x", "X"))  # elsewhere an "x" may be the tick
_MOST_ROWS = 400


@dataclass(frozen=True)
class GridCell:
    span: Span
    says: Says
    name: Span  # its row's
    binding: tuple[Binding, ...]  # what the grid itself decides


def is_a_body_row(question: Question, row: Row) -> bool:
    """A table with no header has its first row taken for one, though "VPN | Yes" is none."""
    if len(row.cells) < 2 or row.is_title or not question.figures.page.within(row.cells[0]):
        return False
    cells = map(question.figures.page.passage, row.cells[1:])
    return not row.header or all(said_by(question, each) is not Says.UNCLEAR for each in cells)


class Grid:
    """Features may run down the rows and plans across the columns, or the other way round."""

    def __init__(self, question: Question, table: Table, row: Row) -> None:
        self._question, self._table, self._row = question, table, row
        self._text = question.figures.page.text
        headers = [
            each for each in table.headers_above(row) if not (each.is_title or is_a_body_row(question, each))
        ]
        self._tops = {
            column: [each.cells[column] for each in headers if column < len(each.cells)]
            for column in range(1, len(row.cells))
            if row.cells[column] != row.cells[0]
        }
        body = (each for each in table.rows[:_MOST_ROWS] if is_a_body_row(question, each))
        self._rows = list(dict.fromkeys([row, *body]))

    def cell(self) -> GridCell | Message:
        across = self._best_for_the_field(self._tops)
        if across and words_beyond(self._question, self._read(self._row.cells[0])) is None:
            return self._in_its_plans_row(across)
        return self._in_its_plans_column()

    def _in_its_plans_column(self) -> GridCell | Message:
        field = self._field_of_the_row()
        for label in ("scope", "entity"):
            if len(named := self._naming(label, self._tops)) == 1:
                return self._at(named[0][0], field, self._confirmed(label, named[0][1]))
            if named or (label == "scope" and self._question.fact.scope and self._compares_plans()):
                return message("derived.answer.no_column", name=getattr(self._question.fact, label))
        cells = [self._at(column, field) for column in self._tops]
        answering = [each for each in cells if each.says is not Says.UNCLEAR]
        is_every_plans = self._compares_plans() and len({each.says for each in cells}) == 1
        if len(cells) == 1 or is_every_plans or (cells and not answering):
            return cells[0]
        return message("derived.answer.which_column")

    def _in_its_plans_row(self, columns: list[tuple[int, Span, int]]) -> GridCell | Message:
        column, top, beyond = columns[0]
        if len({self._says(self._row.cells[each]) for each, _, _ in columns}) > 1:
            return message("derived.answer.no_column", name=self._question.fact.field or "")
        field = self._named_by(top, beyond)
        names = {number: [each.cells[0]] for number, each in enumerate(self._rows)}
        for label in ("scope", "entity"):
            if named := self._naming(label, names):
                own = self._confirmed(label, self._row.cells[0])
                is_ours = any(not number for number, _ in named)
                return self._at(column, field, own if is_ours else replace(own, result=Result.CONTRADICTED))
        # No row is the fact's, so this one may be another plan's or a rival's.
        label = "scope" if self._question.fact.scope else "entity"
        if len(self._rows) == 1 or not getattr(self._question.fact, label):
            return self._at(column, field)
        return self._at(
            column, field, replace(self._confirmed(label, self._row.cells[0]), result=Result.UNKNOWN)
        )

    def _at(self, column: int, field: Binding, *others: Binding) -> GridCell:
        span = self._row.cells[column]
        says, page = self._says(span), self._question.figures.page
        groups = (each.cells[0] for each in self._table.titles_above(self._row))
        around = (self._row.cells[0], *self._tops[column][:1], *groups)
        if any(is_hedged(self._question, page.passage(each)) for each in around):
            says = Says.UNCLEAR
        if says is Says.NO and self._is_narrower(field):
            field = replace(field, result=Result.UNKNOWN, is_a_question=True)
        return GridCell(span, says, self._row.cells[0], (field, *others))

    def _is_narrower(self, field: Binding) -> bool:
        """To lack "priority support" is not to lack support."""
        return field.result is Result.CONFIRMED and bool(
            words_beyond(self._question, self._read(field.at[0]))
        )

    def _says(self, cell: Span) -> Says:
        if cell.of(self._text) in _NO_BESIDE_TICKS:
            has_ticks = any(mark in self._table.span.of(self._text) for mark in TICKS)
            others = (
                self._question.figures.page.passage(each) for row in self._rows for each in row.cells[1:]
            )
            return Says.NO if has_ticks or any(cues_of(each, "yes") for each in others) else Says.UNCLEAR
        return said_by(self._question, self._question.figures.page.passage(cell))

    def _field_of_the_row(self) -> Binding:
        name = self._row.cells[0]
        best = self._best_for_the_field({number: [row.cells[0]] for number, row in enumerate(self._rows)})
        own = self._confirmed("field", name)
        if is_distinct(self._question, "field", (name,)) or (best and best[0][0]):
            return replace(own, result=Result.CONTRADICTED)
        if not best or (len(best) > 1 and best[0][2]):
            return replace(own, result=Result.UNKNOWN, is_a_question=True)
        return self._named_by(name, best[0][2])

    def _named_by(self, name: Span, beyond: int) -> Binding:
        """ "Remove branding" does not say that there is branding."""
        is_turned = beyond and cues_of(self._read(name).passage, "against")
        found = self._confirmed("field", name)
        return replace(found, result=Result.UNKNOWN, is_a_question=True) if is_turned else found

    def _best_for_the_field(self, names: dict[int, list[Span]]) -> list[tuple[int, Span, int]]:
        """Those that name it with the fewest other words, and how many these are."""
        found = [
            (number, span, beyond)
            for number, spans in names.items()
            for span in spans[:1]
            if (beyond := words_beyond(self._question, self._read(span))) is not None
        ]
        return [each for each in found if each[2] == min(beyond for _, _, beyond in found)]

    def _naming(self, label: str, names: dict[int, list[Span]]) -> list[tuple[int, Span]]:
        """Those that name the fact's entity or scope best: "Pro" is not "Pro Plus", nor "Pro+"."""
        found = []
        for name in self._question.names(label):
            terms = terms_of(name, "scope", "company")
            for number, span in ((number, span) for number, spans in names.items() for span in spans):
                theirs = self._read(span)
                others = [
                    term for term in terms_of(theirs, "scope") if not is_said(term, self._question.label_keys)
                ]
                is_another = label == "scope" and (
                    any(name_key(term.words[0]) in keys_of("plan_names") for term in others)
                    or ("+" in theirs.passage.text) != ("+" in name.passage.text)
                )
                if terms and all(is_said(term, theirs.keys) for term in terms) and not is_another:
                    found.append((len(others), number, span))
        fewest = min((each[0] for each in found), default=0)
        return list({number: (number, span) for others, number, span in found if others == fewest}.values())

    def _compares_plans(self) -> bool:
        words = (
            term.words[0] for tops in self._tops.values() for top in tops for term in self._read(top).terms
        )
        return any(name_key(word) in keys_of("plan_names") for word in words)

    def _confirmed(self, label: str, span: Span) -> Binding:
        ours = getattr(self._question.fact, label)
        return Binding(label, Result.CONFIRMED, ours, excerpt(span.of(self._text)) or None, (span,))

    def _read(self, span: Span) -> Wording:
        return self._question.figures.wording(span)
