"""Is the figure for the fact's plan, region or kind of customer?"""

from trustladder.figures.glossary import stem
from trustladder.figures.labelled import NEAR, LabelledFigure
from trustladder.rules.binding.naming import Naming, best_naming, excluding, is_distinct, their_name
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.verdict import Result
from trustladder.text.words import name_key

_ENOUGH = 0.75


def fit(question: Question, figure: LabelledFigure) -> Fit | None:
    ours = question.fact.scope
    if not ours or not name_key(ours):
        return None
    found = best_naming(question, figure, "scope", "scope")
    if other := excluding(question, figure, found):
        return Fit(Result.CONTRADICTED, ours, (other,), found.doubts)
    theirs = their_name(question, figure, "scope")
    if is_distinct(question, "scope", theirs):
        return Fit(Result.CONTRADICTED, ours, theirs, found.doubts)
    if (found.terms and found.share < _ENOUGH) or _is_another_plan(question, found):
        return Fit(Result.UNKNOWN, ours, theirs, found.doubts, is_a_question=bool(theirs))
    return Fit(Result.CONFIRMED, ours, found.spans, found.doubts)


def _is_another_plan(question: Question, found: Naming) -> bool:
    """Where a page has both a "Business" and an "Enterprise", the one is no synonym of the other."""
    page = question.figures
    return any(
        said.span
        and page.has_heading(word)
        and stem(word) not in map(stem, said.span.of(page.page.text).split())
        for term, said in zip(found.terms, found.said, strict=True)
        if len(term.words) == 1 and (word := term.words[0]).istitle() and said.closeness >= NEAR
    )
