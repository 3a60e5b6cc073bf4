"""Is a passage strong evidence for a claim, and does the source say otherwise?

An agent vouches for the quote it gives. Here a search chose it, so holding the figures is not enough.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from trustladder.auditing.figure_lookup import is_stated, other_figure
from trustladder.auditing.word_check import WordCheck
from trustladder.judge.verdicts import is_surely_supported
from trustladder.messages import Message, message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Guard, Score, Status, Verdict

_HARMLESS = frozenset((Flag.STITCHED, Flag.DERIVED, Flag.OCR))
_OTHERWISE = "audit.otherwise."  # the reasons of a claim that its source contradicts
_WEAK, _WRONG = 0.55, 0.95  # in doubt


def flag_weak_support(checked: Sequence[CheckedFact], snapshots: Mapping[str, Snapshot]) -> list[CheckedFact]:
    """The facts, with those that passed on weak evidence sent to review, and the contradicted ones marked."""
    by_source = sorted(range(len(checked)), key=lambda place: source_key(checked[place].fact.source_url))
    held = {place: _held(checked[place].fact, checked[place].verdict, snapshots) for place in by_source}
    return [replace(each, verdict=held[place]) for place, each in enumerate(checked)]


def is_sound(verdict: Verdict) -> bool:
    return verdict.status is Status.OK and _HARMLESS.issuperset(verdict.flags)


def contradiction_in(verdict: Verdict) -> Message | None:
    return next((each.reason for each in verdict.scores if each.reason.key.startswith(_OTHERWISE)), None)


def _held(fact: GroundedFact, verdict: Verdict, snapshots: Mapping[str, Snapshot]) -> Verdict:
    if not (fact.claim and verdict.passages):
        return verdict
    snapshot = snapshots[source_key(fact.source_url)]
    evidence = WordCheck(fact, verdict, snapshot)
    if turned := evidence.turned_round():
        return _doubted(verdict, _WRONG, message(_OTHERWISE + turned))
    # Another fact may confirm a name that this one left unknown, so that one is tested too.
    if verdict.status is Status.OK and _HARMLESS.issuperset(set(verdict.flags) - {Flag.UNCONFIRMED}):
        # A judge can read a paraphrase, but never overrules code on a name or a period.
        reason = evidence.other_subject() or (
            None if is_surely_supported(verdict) else evidence.other_wording()
        )
        verdict = _doubted(verdict, _WEAK, reason) if reason else verdict
    if is_sound(verdict) or fact.value == fact.claim or Flag.CLIPPED in verdict.flags:
        return verdict
    return _with_the_sources_figure(fact, verdict, snapshot, evidence)


def _with_the_sources_figure(
    fact: GroundedFact, verdict: Verdict, snapshot: Snapshot, evidence: WordCheck
) -> Verdict:
    right = verdict.suggestion if verdict.formula else other_figure(replace(fact, quote=""), snapshot)
    if right is None or not evidence.would_hold(right.at) or (verdict.formula and is_stated(fact, snapshot)):
        return verdict
    reason = message(_OTHERWISE + "figure", source=right.value, value=fact.value)
    return replace(_doubted(verdict, _WRONG, reason), suggestion=right)


def _doubted(verdict: Verdict, doubt: float, reason: Message) -> Verdict:
    if verdict.figures and verdict.status is Status.OK:
        score = Score(Guard.SUBJECT, doubt, reason, Flag.WRONG_SUBJECT)
    else:
        score, verdict = Score(Guard.VALUE, doubt, reason), replace(verdict, status=Status.VALUE_NOT_IN_QUOTE)
    others = (each for each in verdict.scores if each.guard is not score.guard)
    # A sentence's words are no name for a reviewer to put in the policy.
    binding = tuple(replace(each, is_a_question=False) for each in verdict.binding)
    return replace(verdict, scores=(*others, score), binding=binding)
