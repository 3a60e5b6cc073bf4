"""A source that no longer says what it did when it was last read. That is a change, and no fabrication."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from propcache.api import cached_property

from trustladder.figures.page import Figures
from trustladder.figures.page_reader import figures_of
from trustladder.messages import message
from trustladder.rules.binding.lookup import NUMBER, figures_in
from trustladder.rules.binding.naming import is_said
from trustladder.rules.binding.question import Question
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.new_figure import NewFigure, new_figure, other_figures, own_figure
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Guard, LastSeen, Score, Status, Verdict
from trustladder.text.figures import Quantity
from trustladder.text.span import Span

_GONE = {
    Status.QUOTE_KHONG_KHOP: Score(Guard.QUOTE, 0.7, message("recheck.reason.quote"), Flag.SOURCE_CHANGED),
    Status.URL_KHONG_TON_TAI: Score(Guard.QUOTE, 0.7, message("recheck.reason.page"), Flag.SOURCE_CHANGED),
}
_WITHDRAWN = "recheck.reason.withdrawn"
_RIGHT_AFTER = 300  # characters
_NEW_FIGURE = 0.8  # above any other doubt of a verified fact, so that it is the reason shown


def noting_changes(
    checked: Sequence[CheckedFact],
    before: Sequence[CheckedFact],
    snapshots: Mapping[str, Snapshot],
    earlier: Mapping[str, Snapshot],
    policy: Policy,
) -> list[CheckedFact]:
    """`before` are the same facts, checked against the `earlier` snapshots.

    A page that can't be read stays unreadable, but remembers the quote for the day when it can.
    """
    noted = list(checked)
    cited = sorted((source_key(was.fact.source_url), place) for place, was in enumerate(before))
    for key, citing in groupby(cited, lambda each: each[0]):  # so that one source at a time is tokenised
        if key in snapshots and key in earlier:
            now, then = _Reading(snapshots[key], policy), _Reading(earlier[key], policy)
            for _, place in citing:
                verdict = _noted(checked[place], before[place].verdict, now, then)
                noted[place] = replace(checked[place], verdict=verdict)
    return noted


def last_read(verdict: Verdict) -> Verdict:
    """The verdict from before the source changed or went down, or else this one."""
    return verdict.last_seen.verdict if verdict.last_seen else verdict


class _Reading:
    def __init__(self, snapshot: Snapshot, policy: Policy) -> None:
        self.snapshot, self._policy = snapshot, policy

    def asked(self, fact: GroundedFact, figure: Quantity) -> Question:
        return Question(fact, figure, self._figures, self.snapshot, self._policy)

    def seen(self, fact: GroundedFact, verdict: Verdict) -> LastSeen:
        others = other_figures(self.asked(fact, own), verdict) if (own := own_figure(verdict)) else ()
        return LastSeen(verdict, self.snapshot.hash, self.snapshot.fetched_at, others)

    @cached_property
    def numbers(self) -> dict[str, list[Span]]:
        """Where each stands."""
        found = defaultdict(list)
        for number in NUMBER.finditer(self.snapshot.text):
            found[number[0]].append(Span(*number.span()))
        return dict(found)

    @cached_property
    def _figures(self) -> Figures:
        return figures_of(self.snapshot.text, self.snapshot.published)


def _noted(checked: CheckedFact, was: Verdict, now: _Reading, then: _Reading) -> Verdict:
    fact, verdict = checked.fact, checked.verdict
    withdrawn = _withdrawal(checked, was, now, then)
    if not (was.last_seen or withdrawn or (was.passages and _may_have_changed(checked, was, now, then))):
        return verdict
    seen = was.last_seen or then.seen(fact, was)
    if verdict.status is Status.SOURCE_UNREADABLE:
        return replace(verdict, last_seen=seen)
    own, new = own_figure(seen.verdict), None
    if own and now.snapshot.access is Access.READ and verdict.status is not Status.VALUE_NOT_IN_QUOTE:
        new = new_figure(now.asked(fact, own), verdict, seen.other_figures)
    if verdict.status in _GONE:
        score = _told("replaced", fact, new) if new else _GONE[verdict.status]
        verdict = replace(seen.verdict, passages=(), value_at=(), nearest=verdict.nearest)
    elif new:
        score = _told("added", fact, new)
    elif withdrawn:
        score = withdrawn
    else:
        return verdict
    return replace(
        verdict,
        scores=tuple(score if each.guard is Guard.QUOTE else each for each in verdict.scores),
        last_seen=seen,
        new_figure=new.value if new else None,
        suggestion=new.suggestion if new else None,
    )


def _withdrawal(checked: CheckedFact, was: Verdict, now: _Reading, then: _Reading) -> Score | None:
    """A new sentence right after an intact quote: "This fee no longer applies", "It is now free"."""
    verdict, fact = checked.verdict, checked.fact
    earlier = next((each for each in was.scores if each.reason.key == _WITHDRAWN), None)
    is_same = now.snapshot.text == then.snapshot.text
    if not (verdict.passages and (own := own_figure(verdict))) or (is_same and not earlier):
        return None
    question, end = now.asked(fact, own), verdict.passages[-1].end
    page, ours = question.figures.page, {"#price", "#fee", *question.read(fact.field).keys}
    for sentence in page.statements(Span(end, min(end + _RIGHT_AFTER, page.layout.section_at(end - 1).end))):
        told = message(_WITHDRAWN, words=excerpt(sentence.text))
        words = question.read(sentence.text)
        ends_it = sentence.cues_of("negation") or any("free" in term.concepts for term in words.terms)
        is_new = sentence.text.strip() not in then.snapshot.text or (earlier and earlier.reason == told)
        if is_new and ends_it and any(is_said(term, ours) for term in words.labels):
            return Score(Guard.QUOTE, _NEW_FIGURE, told, Flag.SOURCE_CHANGED)
    return None


def _may_have_changed(checked: CheckedFact, was: Verdict, now: _Reading, then: _Reading) -> bool:
    """Most edits add no figure in the fact's unit, and then neither reading need be asked."""
    if now.snapshot.text == then.snapshot.text:
        return False
    if not checked.verdict.passages or (own := own_figure(was)) is None:
        return not checked.verdict.passages
    question = now.asked(checked.fact, own)
    added = (spans for number, spans in now.numbers.items() if len(spans) > len(then.numbers.get(number, ())))
    return any(any(figures_in(question, span)) for spans in added for span in spans)


def _told(reason: str, fact: GroundedFact, new: NewFigure) -> Score:
    told = message(f"recheck.reason.{reason}", before=excerpt(fact.value), now=excerpt(new.value))
    return Score(Guard.QUOTE, _NEW_FIGURE, told, Flag.SOURCE_CHANGED)
