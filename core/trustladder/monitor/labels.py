"""Do the source's figures have the labels that a claim's sentence gives them?"""

from collections.abc import Iterator

from trustladder.figures.labelled import NEAR, LabelledFigure
from trustladder.figures.page import Figures
from trustladder.rules.binding.question import Question
from trustladder.rules.binding.ranking import ranked, rivals_of
from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Result
from trustladder.text.figures import holds
from trustladder.text.page import Page

_MOST_FIGURES = 6  # of one sentence


def label_signs(sentence: str, passages: list[str]) -> dict[str, float]:
    """The worst of each sign over the sentence's figures. One that no passage holds has a sign of its own."""
    found = list(_signs(sentence, passages)) if any(map(str.isdecimal, sentence)) else []
    names = ("label_contradicted", "another_figure_fits")
    return {name: max((each[at] for each in found), default=0) for at, name in enumerate(names)}


def _signs(sentence: str, passages: list[str]) -> Iterator[tuple[float, float]]:
    source = Figures(Page("\n\n".join(passages)))
    for claimed in list(Figures(Page(sentence)))[:_MOST_FIGURES]:
        ours = claimed.place.figure
        question = Question(_as_a_fact(claimed), ours, source, Snapshot("", ""), Policy())
        holding = (each for each in source if ours and each.place.figure and holds(each.place.figure, ours))
        own = min(
            (ranked(question, each) for each in holding), key=lambda each: each.cost("against"), default=None
        )
        if own:
            rivals = rivals_of(question, own)
            yield (
                any(fit.result is Result.CONTRADICTED for fit in own.fits.values()),
                1 - own.chance_against(rivals[0]) if rivals else 0,
            )


def _as_a_fact(figure: LabelledFigure) -> GroundedFact:
    """Its own clause stands as the field."""
    own, text = figure.labels[0], figure.place.page.text
    dated = {index for when in own.wording.periods for index in when.tokens}
    taken = dated.union(*(hit.tokens for hit in own.wording.amounts))
    words = [
        token for at, token in enumerate(own.wording.passage.tokens) if own.at(at) >= NEAR and at not in taken
    ]
    period = next(
        (each.span.of(text) for each in figure.periods if each.span and each.closeness >= NEAR), None
    )
    return GroundedFact(figure.place.span.of(text), "", "", field=" ".join(words), period=period)
