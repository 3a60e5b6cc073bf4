"""Asking a page's labelled figures for a finding's own, without a model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from trustladder.corroborate.strict_fit import is_named, is_sure
from trustladder.corroborate.wanted import Wanted, WantedTerms
from trustladder.figures.labelled import LabelledFigure
from trustladder.figures.page_reader import figures_of
from trustladder.rules.binding.lookup import amount_of, clear_best, fitting_figures
from trustladder.rules.binding.question import Question
from trustladder.rules.binding.suggestion import suggestions
from trustladder.rules.fact import GroundedFact
from trustladder.rules.labels import read_label
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.text.figures import agree

AGENT = "trustladder"


class Reader:
    """Of one page, which is read once for all the findings."""

    def __init__(self, snapshot: Snapshot, policy: Policy, today: date) -> None:
        self._snapshot, self._policy, self._today = snapshot, policy, today
        self._figures = figures_of(snapshot.text, snapshot.published)

    def facts(self, wordings: Sequence[Wanted], terms: WantedTerms) -> list[GroundedFact]:
        """One figure, unverified, under each wording that finds it. None where two find different ones."""
        found = [(wanted, figure) for wanted in wordings if (figure := self._figure(wanted))]
        if not all(agree(amount_of(figure), amount_of(found[0][1])) for _, figure in found):
            return []
        return [fact for wanted, figure in found if (fact := self._fact(wanted, figure, terms))]

    def _figure(self, wanted: Wanted) -> LabelledFigure | None:
        question = Question(wanted.fact, wanted.unit, self._figures, self._snapshot, self._policy)
        fitting = fitting_figures(question, only=partial(is_named, question, wanted))
        figure = clear_best(fitting)
        return figure if figure and is_sure(question, wanted, fitting[0], self._today) else None

    def _fact(self, wanted: Wanted, figure: LabelledFigure, terms: WantedTerms) -> GroundedFact | None:
        facts = _ways_to_write(figure, wanted, self._snapshot.url)
        return next(
            (f for f in facts if terms.admits(WantedTerms.of(f, [amount_of(figure)], self._policy))), None
        )


def _ways_to_write(figure: LabelledFigure, wanted: Wanted, url: str) -> Iterator[GroundedFact]:
    """With the finding's words for its terms, which the check then has to confirm, or with the page's."""
    ways, rate = list(suggestions(figure, url, (wanted.unit,))), amount_of(figure).per
    needs_its_scale = not rate and amount_of(figure).scale != 1  # which a table gives only once
    values = [ways[0 if needs_its_scale else -1].value + wanted.fact.value]
    if rate and len(read_label(ways[0].value).amounts) == 1:
        says_more = bool(wanted.fact.value) and not set(rate) <= set(wanted.unit.per)  # "per user"
        values.insert(0 if says_more else 1, ways[0].value)
    for value in values:
        yield replace(wanted.fact, value=value, quote=ways[0].quote, source_url=url, agent=AGENT)
