"""A byline, a photo's credit or "Story continues below" reads like a title, and owns no figure under it."""

import re

from trustladder.figures.labelled import LabelledFigure
from trustladder.figures.mentions import Mention
from trustladder.rules.binding.question import Question
from trustladder.text.language import keys_of
from trustladder.text.words import name_key

_REACH = 6000  # characters


def is_furniture(question: Question, figure: LabelledFigure, mention: Mention, ours: str) -> bool:
    """Whether a name only stands on a short line over a story about the entity called `ours`.

    A rival's title is told from it: the text speaks of that rival, or the entity has a title too.
    """
    page = question.figures.page
    layout, start = page.layout, figure.place.span.start
    line = layout.line_at(mention.span.start)
    if line.end >= start or layout.is_running_text(line) or page.text[line.start] in "#|":
        return False
    if figure.place.table or not layout.is_running_text(layout.line_at(start)):
        return False
    words = line.of(page.text).split()
    if len(words) > 1 and name_key(words[0]) in keys_of("byline"):
        return True
    if any(question.figures.speaks_of(word) for term in mention.terms for word in term.words):
        return False
    end = min(start + _REACH, layout.section_at(start).end)
    is_named_under_it = re.search(rf"\b{re.escape(ours)}\b", page.text[line.end : end])
    return bool(is_named_under_it) and not question.figures.has_a_title(ours)
