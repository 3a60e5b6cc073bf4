"""A number or a letter tells one of a series from the next: "phase 2", "RTX 3090", "Series B"."""

from trustladder.figures.labelled import CARRIED, LabelledFigure
from trustladder.figures.mentions import in_passing
from trustladder.figures.wording import Wording
from trustladder.rules.binding.naming import is_said
from trustladder.rules.binding.question import Question
from trustladder.text.span import Span

_STATED = 0.5
_AS_NEAR = 0.05


def other_number(question: Question, figure: LabelledFigure, label: str) -> Span | None:
    """The figure's "phase 1", where the fact's `label` says "phase 2"."""
    for term, number, _ in question.read(getattr(question.fact, label)).numbered:
        theirs = [
            (said.at(each.start), stated == number, said.span(tokens))
            for said in figure.labels
            for each, stated, tokens in said.wording.numbered
            if is_said(term, each.keys)
            and said.at(each.start) >= _STATED
            and not in_passing(said.wording, each.tokens)
        ]
        nearest = max((closeness for closeness, _, _ in theirs), default=0)
        if theirs and not any(is_ours and closeness > nearest - _AS_NEAR for closeness, is_ours, _ in theirs):
            return next(span for closeness, _, span in theirs if closeness == nearest)
    return None


def lacks_its_letter(question: Question, figure: LabelledFigure, label: str) -> bool:
    """A "Wii" is no "Wii U", though one letter is too small a part of a name to be missed."""
    return all(_lacks_a_letter_of(name, figure) for name in question.names(label))


def _lacks_a_letter_of(name: Wording, figure: LabelledFigure) -> bool:
    letters = {number for _, number, _ in name.numbered if number.isalpha()}
    return bool(letters) and not letters <= {
        token
        for said in figure.labels
        for index, token in enumerate(said.wording.passage.tokens)
        if said.at(index) >= CARRIED and not said.wording.is_an_initial(index)
    }
