"""The figure of a quote that is confirmed for a measure and a period. The fact's value has no say."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

from propcache.api import cached_property

from trustladder.figures.labelled import CARRIED, IN_ITS_SENTENCE, NEAR, LabelledFigure
from trustladder.figures.timing import Timing, timing_of
from trustladder.rules.binding.binding import weighed
from trustladder.rules.binding.lookup import amount_of, clear_best, figures_in
from trustladder.rules.binding.naming import best_naming, is_said, naming, terms_of
from trustladder.rules.binding.question import Question
from trustladder.rules.binding.ranking import Ranked, ranked, rivals_ahead, rivals_of
from trustladder.text.figures import Quantity
from trustladder.text.governors import Kind
from trustladder.text.matching import Match

Keep = Callable[[LabelledFigure], bool]
_MOST_FIGURES, _LONGEST = 200, 26  # figures; characters of one
_ELSEWHERE, _ANOTHERS = 0.1, 0.45  # between these closenesses, words are of another row or figure nearby
_NARROWED = "field.leftover_beside_ours"


@dataclass(frozen=True)
class Found:
    """An operand, and the question that it answers."""

    question: Question
    figure: LabelledFigure
    is_a_base: bool = False

    @cached_property
    def timing(self) -> Timing | None:
        return timing_of(self.figure)

    @property
    def quantity(self) -> Quantity:
        """A loss is below zero, unless losses are what is measured."""
        found = amount_of(self.figure)
        is_a_loss = found.trend == "loss" or bool(self.figure.place.loss_word)
        number = -abs(found.number) if is_a_loss else found.number
        measure = self.question.read(self.question.fact.field).passage
        if measure.has_cue("loss") and not measure.has_cue("gain") and number < 0:
            number = -number
        return replace(found, number=number, trend=None)


class Quote:
    def __init__(self, question: Question, match: Match) -> None:
        found = (each for span in match for each in figures_in(question.of(None), span))
        figures = islice(dict.fromkeys(found), _MOST_FIGURES)
        self.figures = [
            each
            for each in figures
            if amount_of(each).upper is None and len(amount_of(each).written) < _LONGEST
        ]

    def fitting(self, question: Question, keep: Keep, own_words: str = "") -> list[Ranked]:
        """Best first. Another entity's figures come up only where the fact's has none, and are flagged."""
        found = [ranked(question, each) for each in self.figures if keep(each)]
        found = [each for each in found if _is_named(question, each.figure, own_words)]
        fitting = [each for each in found if each.is_confirmed] or [
            each for each in map(_whoever_owns_it, found) if each.is_confirmed
        ]
        return sorted(fitting, key=lambda each: each.cost("against"))

    def find(self, question: Question, keep: Keep, own_words: str = "") -> Found | None:
        """None where two fit alike, or where one outside the quote fits better."""
        fitting = self.fitting(question, keep, own_words)
        if not clear_best(fitting):
            return None
        best = fitting[0]
        found = rivals_ahead(question, best) if "entity" in best.fits else rivals_of(question, best)
        rivals = [each for each in found if keep(each.figure)]
        rivals = [each for each in rivals if _is_named(question, each.figure, own_words)]
        if _is_its_rows_whole_name(question, best.figure):  # "Gaming revenue" in prose is then no rival
            rivals = [each for each in rivals if each.figure.place.table or _NARROWED not in each.doubts]
        if "entity" not in best.fits:
            rivals = list(map(_whoever_owns_it, rivals))
        return Found(question, best.figure) if weighed(best, rivals).is_confirmed else None


def part_left_out(question: Question, figure: LabelledFigure, parts: list[str]) -> str | None:
    """For a figure of one of a total's parts: another, which the source gives beside it."""
    said = {part: naming(question, figure, terms_of(question.read(part))).said for part in parts}
    nearness = {part: min(each.closeness for each in found) for part, found in said.items() if found}
    is_a_part = any(near >= NEAR for near in nearness.values())
    return next(
        (part for part, near in nearness.items() if is_a_part and _ELSEWHERE < near <= _ANOTHERS), None
    )


def is_former(figure: LabelledFigure) -> bool:
    return figure.place.is_former or Kind.FORMER in figure.governed_by


def _is_its_rows_whole_name(question: Question, figure: LabelledFigure) -> bool:
    names = [question.read(each.text) for each in figure.place.row_labels[:1]]
    return any(all(is_said(term, question.label_keys) for term in name.labels) for name in names)


def _whoever_owns_it(found: Ranked) -> Ranked:
    fits = {name: fit for name, fit in found.fits.items() if name != "entity"}
    doubts = {name: doubt for name, doubt in found.doubts.items() if not name.startswith("entity")}
    return Ranked(found.figure, fits, doubts)


def _is_named(question: Question, figure: LabelledFigure, own_words: str) -> bool:
    """An operand's name may not be paraphrased, since the missing word may be one more operation."""
    found = best_naming(question, figure, "field")
    said = zip(found.terms, found.said, strict=True)
    if any(each.closeness < CARRIED and not term.is_generic for term, each in said):
        return False
    own = naming(question, figure, terms_of(question.read(own_words)))
    return all(each.closeness >= IN_ITS_SENTENCE for each in own.said)
