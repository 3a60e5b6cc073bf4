"""Is a passage strong evidence for a claim?

An agent vouches for the quote it gives. Here a search chose it, so holding the figures is not enough.
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import chain

from trustladder.judge.questions import passages_of
from trustladder.judge.verdicts import is_supported
from trustladder.messages import Message, message
from trustladder.monitor.coverage import Statement, statements_of, term
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Guard, Score, Status, Verdict
from trustladder.text.figures import Figure, Quantity, holds
from trustladder.text.language import UNKNOWN, listed
from trustladder.text.phrases import Hit, Phrases
from trustladder.text.wording import is_name

_LIGHT_WORDS = [
    phrase
    for phrases in tomllib.loads(
        (files(__package__) / "light_words.toml").read_text(encoding="utf-8")
    ).values()
    for phrase in listed(phrases)
]
_LIGHT = Phrases((phrase, None) for phrase in _LIGHT_WORDS)
_LIGHT_STEMS = {term(word) for word in _LIGHT_WORDS if word.isascii() and " " not in word}
_AGAINST = ("negation", "denial")


def holding_weak(checked: Sequence[CheckedFact], snapshots: Mapping[str, Snapshot]) -> list[CheckedFact]:
    """The facts, with those that passed on weak evidence sent to review."""
    return [replace(each, verdict=_held(each.fact, each.verdict, snapshots)) for each in checked]


def _held(fact: GroundedFact, verdict: Verdict, snapshots: Mapping[str, Snapshot]) -> Verdict:
    if not fact.claim or verdict.status is not Status.OK or set(verdict.flags) - {Flag.STITCHED}:
        return verdict
    reason = _weakness(fact, verdict, snapshots[source_key(fact.source_url)])
    if reason is None:
        return verdict
    if verdict.figures:
        score = Score(Guard.SUBJECT, 0.55, reason, Flag.WRONG_SUBJECT)
    else:
        score, verdict = Score(Guard.VALUE, 0.55, reason), replace(verdict, status=Status.VALUE_NOT_IN_QUOTE)
    return replace(
        verdict, scores=(*(each for each in verdict.scores if each.guard is not score.guard), score)
    )


def _weakness(fact: GroundedFact, verdict: Verdict, snapshot: Snapshot) -> Message | None:
    source = snapshot.text
    claim = Statement(fact.claim or "", UNKNOWN)
    quoted = [each for span in verdict.passages for each in statements_of(span.of(source), claim.language)]
    context = [
        each for text in passages_of(fact, verdict, snapshot) for each in statements_of(text, claim.language)
    ]
    around = _terms([*quoted, *context, Statement(snapshot.title or "", UNKNOWN)])
    light = {index for hit in _LIGHT.find(claim, loosely=False) for index in hit.tokens}
    words = [
        index
        for index in _words(claim)
        if is_name(claim, index) or not (index in light or claim.terms_said[index] in _LIGHT_STEMS)
    ]
    names = [index for index in words if _names(claim, index, source)]
    missing = [index for index in words if claim.terms_said[index] not in around]
    if unnamed := [index for index in missing if is_name(claim, index)]:
        return _lacking("names", claim, unnamed)
    if _about_another(claim, names, quoted, source) or _figures_swapped(claim, words, names, context):
        return message("audit.weak.subject")
    if is_supported(verdict):  # a judge can read a paraphrase
        return None
    if missing:
        return _lacking("words", claim, missing)
    if _polarity_differs(claim, quoted):
        return message("audit.weak.polarity")
    is_a_cell = fact.claim != fact.value  # its words are labels, and stand in no order
    if not is_a_cell and (_scattered(claim, words, quoted) or _names_reordered(claim, names, quoted)):
        return message("audit.weak.order")
    return None


def _terms(statements: Iterable[Statement]) -> set[str]:
    return {said for each in statements for said in each.terms_said}


def _scattered(claim: Statement, words: list[int], quoted: list[Statement]) -> bool:
    """Whether a clause, or a figure and its words, needs more than one passage.

    What no passage has stands in a heading above them, or in the sentence before.
    """
    said = {claim.terms_said[index] for index in words} & _terms(quoted)
    groups = [({claim.terms_said[index] for index in clause}, quoted) for clause in claim.clauses]
    groups += [
        (lead, [each for each, _ in _places(hit, quoted)] or quoted) for hit, lead in _leading_words(claim)
    ]
    return not all(any(group & said <= set(each.terms_said) for each in among) for group, among in groups)


def _places(hit: Hit[Figure], quoted: list[Statement]) -> list[tuple[Statement, Hit[Figure]]]:
    return [(each, found) for each in quoted for found in each.amounts if holds(found.meaning, hit.meaning)]


def _names_reordered(claim: Statement, names: list[int], quoted: list[Statement]) -> bool:
    """In "A bought B" and "B bought A" every word is the same."""
    for each in quoted:
        for clause in claim.clauses:
            ours = [claim.terms_said[index] for index in names if index in clause]
            rest = iter(each.terms_said)
            if set(ours) <= set(each.terms_said) and not all(name in rest for name in dict.fromkeys(ours)):
                return True
    return False


def _lacking(key: str, claim: Statement, indexes: list[int]) -> Message:
    words = ", ".join(dict.fromkeys(claim.tokens[index] for index in indexes))
    return message(f"audit.weak.{key}", words=excerpt(words))


def _words(statement: Statement) -> list[int]:
    """The content words outside its figures, which code has compared by meaning."""
    apart = statement.framing | {index for hit in statement.figures for index in hit.tokens}
    return [index for index in statement.content if index not in apart and statement.tokens[index].isalpha()]


def _names(statement: Statement, index: int, source: str) -> bool:
    """A sentence's first word is a name too, unless the source also writes it without a capital."""
    token = statement.tokens[index]
    return is_name(statement, index) or (not token.islower() and f" {token.lower()}" not in source)


def _about_another(claim: Statement, names: list[int], quoted: list[Statement], source: str) -> bool:
    """Whether the passage with a figure lacks one of the claim's names, and has another in its place."""
    for hit in claim.amounts:
        named = {claim.terms_said[index] for index in names if index < hit.start}
        places = _places(hit, quoted)
        if places and all(
            not named <= set(each.terms_said)
            and any(
                index < found.start
                and each.terms_said[index] not in claim.terms_said
                and _names(each, index, source)
                for index in _words(each)
            )
            for each, found in places
        ):
            return True
    return False


def _figures_swapped(claim: Statement, words: list[int], names: list[int], passages: list[Statement]) -> bool:
    """Whether the words that lead up to a figure fit another figure of its unit better.

    Names are counted within one sentence only, since the next sentence need not repeat them.
    """
    leads = [list(_leading_words(each)) for each in passages]
    telling, named = ({claim.terms_said[index] for index in each} for each in (words, names))
    for hit, leading in _leading_words(claim):
        ours = leading & telling
        for wanted, among in [(ours - named, list(chain(*leads))), *((ours, each) for each in leads)]:
            fits = [(len(wanted & lead), found.meaning) for found, lead in among]
            own = [fit for fit, figure in fits if holds(figure, hit.meaning)]
            if own and any(fit > max(own) and _unit(figure) == _unit(hit.meaning) for fit, figure in fits):
                return True
    return False


def _leading_words(statement: Statement) -> Iterator[tuple[Hit[Figure], set[str]]]:
    """Each amount, with the words since the amount before it and those that end its clause."""
    start, content = 0, set(statement.content)
    for hit in statement.amounts:
        clause = statement.clause_at(hit.start)
        stop = hit.stop if statement.amounts_in(range(hit.stop, max(hit.stop, clause.stop))) else clause.stop
        around = (*range(start, hit.start), *range(hit.stop, stop))
        yield hit, {statement.terms_said[index] for index in around if index in content}
        start = max(stop, hit.stop)


def _unit(figure: Figure) -> str | None:
    return figure.unit if isinstance(figure, Quantity) else None


def _polarity_differs(claim: Statement, quoted: list[Statement]) -> bool:
    negated = {said for each in quoted for said in _negated(each)}
    ours = _negated(claim)
    if ours - negated or (negated - ours) & set(claim.terms_said):
        return True
    theirs = {pair for each in quoted for pair in _trends(each)}
    return any(pair not in theirs and (not pair[0], pair[1]) in theirs for pair in _trends(claim))


def _trends(statement: Statement) -> Iterator[tuple[bool, str]]:
    """Whether it is a rise, with the word on either side of each rise or fall."""
    for cue in statement.cues_of("up", "down"):
        for index in (cue.start - 1, cue.stop):
            if index in range(len(statement)):
                yield "up" in cue.meaning, statement.terms_said[index]


def _negated(statement: Statement) -> set[str]:
    """The first content word after each negation."""
    following = (
        next((index for index in statement.content if index >= cue.stop), None)
        for cue in statement.cues_of(*_AGAINST)
    )
    return {statement.terms_said[index] for index in following if index is not None}
