"""Is a passage strong evidence for a claim?

An agent vouches for the quote it gives. Here a search chose it, so holding the figures is not enough.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from trustladder.audit.contradiction import polarity_differs, replaced_words
from trustladder.audit.naming import is_named, may_be_named, names_in, swaps_roles, telling
from trustladder.audit.ties import Side, Tie
from trustladder.audit.vocabulary import Word, lacking, said_in, words_of
from trustladder.judge.verdicts import is_surely_supported
from trustladder.messages import Message, message
from trustladder.monitor.coverage import Statement, indexed
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import host_of, source_key
from trustladder.rules.verdict import Flag, Guard, Score, Status, Verdict
from trustladder.text.figures import Figure, Quantity, holds
from trustladder.text.language import UNKNOWN
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place, figures_quoted
from trustladder.text.table_units import in_its_table
from trustladder.text.wording import is_name

_MOST_PLACES = 8  # that are tried for one figure


def flag_weak_support(checked: Sequence[CheckedFact], snapshots: Mapping[str, Snapshot]) -> list[CheckedFact]:
    """The facts, with those that passed on weak evidence sent to review."""
    by_source = sorted(range(len(checked)), key=lambda place: source_key(checked[place].fact.source_url))
    held = {place: _held(checked[place].fact, checked[place].verdict, snapshots) for place in by_source}
    return [replace(each, verdict=held[place]) for place, each in enumerate(checked)]


def _held(fact: GroundedFact, verdict: Verdict, snapshots: Mapping[str, Snapshot]) -> Verdict:
    if not fact.claim or verdict.status is not Status.OK or set(verdict.flags) - {Flag.STITCHED}:
        return verdict
    evidence = _Evidence(fact, verdict, snapshots[source_key(fact.source_url)])
    # A judge can read a paraphrase, but never overrules code on a name or a period.
    reason = evidence.other_subject() or (None if is_surely_supported(verdict) else evidence.other_wording())
    if reason is None:
        return verdict
    if verdict.figures:
        score = Score(Guard.SUBJECT, 0.55, reason, Flag.WRONG_SUBJECT)
    else:
        score, verdict = Score(Guard.VALUE, 0.55, reason), replace(verdict, status=Status.VALUE_NOT_IN_QUOTE)
    return replace(
        verdict, scores=(*(each for each in verdict.scores if each.guard is not score.guard), score)
    )


class _Evidence:
    """Each of its two tests gives the reason for doubt, if there is one."""

    def __init__(self, fact: GroundedFact, verdict: Verdict, snapshot: Snapshot) -> None:
        self._page = page = indexed(snapshot.text)
        self._claim = Statement(fact.claim or "", UNKNOWN)
        self._words = _claimed_words(self._claim)
        self._is_a_cell = fact.claim != fact.value  # its words are labels, and stand in no order
        quoted = [(each, each.covered_by(at)) for at in verdict.passages for each in page.statements(at)]
        self._quoted = [Place(page, sentence, tokens) for sentence, tokens in quoted if tokens]
        self._figures = [place for place in figures_quoted(page, quoted) if place.span in verdict.value_at]
        self._titles = [Passage(snapshot.title or ""), Passage(host_of(snapshot.final_url))]

    def other_subject(self) -> Message | None:
        if unnamed := [word for word in self._unsaid if is_named(self._claim, word)]:
            return _naming("names", unnamed)
        if any(tie.is_of_another_time for tie in self._ties):
            return message("audit.weak.period")
        if any(tie.is_anothers or tie.is_swapped for tie in self._ties):
            return message("audit.weak.subject")
        return None

    def other_wording(self) -> Message | None:
        sentences = [place.sentence for place in self._quoted]
        if unsaid := self._unsaid or replaced_words(self._claim, sentences):
            return _naming("words", unsaid)
        if polarity_differs(self._claim, sentences):
            return message("audit.weak.polarity")
        if any(tie.is_of_a_shorter_time for tie in self._ties):
            return message("audit.weak.period")
        if any(tie.substitutes or tie.drops_its_verb or tie.lends_its_unit for tie in self._ties):
            return message("audit.weak.subject")
        if any(tie.is_scattered for tie in self._ties) or self._is_rearranged():
            return message("audit.weak.order")
        return None

    @cached_property
    def _unsaid(self) -> list[Word]:
        around = (each for place in self._quoted for each in (place.sentence, *self._context(place)))
        return lacking(self._words, said_in(around))

    @cached_property
    def _ties(self) -> list[Tie]:
        """For each amount of the claim, the best of the places where the quote has it."""
        best = []
        for hit in _amounts(self._claim):
            ours = Side(Place(self._page, self._claim, hit.tokens, hit.meaning))
            places = [place for place in self._figures if _has(place, hit.meaning)][:_MOST_PLACES]
            ties = [Tie(ours, Side(place), self._context(place)) for place in places]
            best += sorted(ties, key=lambda tie: (tie.is_anothers, len(tie.substitutes)))[:1]
        return best

    def _context(self, place: Place) -> list[Passage]:
        return [*place.labels, *place.earlier_sentences(), *place.headings, *self._titles]

    def _is_rearranged(self) -> bool:
        """Whether names have changed places, or a clause with no figure needs more than one passage."""
        if self._is_a_cell:
            return False
        if any(swaps_roles(self._claim, place.sentence, self._page) for place in self._quoted):
            return True
        in_words = set(self._claim.clauses) - {tie.claim.place.clause for tie in self._ties}
        return not all(any(self._says(place, clause) for place in self._quoted) for clause in in_words)

    def _says(self, place: Place, clause: range) -> bool:
        """Only a name may come from further off, and not to a sentence that is about someone else."""
        sentence, page = place.sentence, self._page
        words = [word for word in self._words if word.tokens.start in clause]
        unsaid = lacking(words, said_in([sentence, *place.labels]))
        if not unsaid:
            return True
        theirs = [word for name in names_in(sentence, page) for word in name]
        only_names = all(may_be_named(self._claim, word, page) for word in unsaid)
        return only_names and not lacking(theirs, said_in([self._claim]))


def _claimed_words(claim: Statement) -> list[Word]:
    """Where there is no figure to carry, "has only" and "holds" say something too."""
    wanted = telling(claim) if _amounts(claim) else [word for word in words_of(claim) if not word.only_joins]
    return [word for word in wanted if word.tokens.start not in claim.framing]


def _amounts(claim: Passage) -> list[Hit[Figure]]:
    """Without the number in a name, such as "Model 3"."""
    numbered = (hit for hit in claim.amounts if hit.start > 1 and is_name(claim, hit.start - 1))
    in_names = [
        hit for hit in numbered if claim.is_number(hit.start) and getattr(hit.meaning, "is_bare", False)
    ]
    return [hit for hit in claim.amounts if hit not in in_names]


def _has(place: Place, claimed: Figure) -> bool:
    found = place.figure
    if not (isinstance(found, Quantity) and isinstance(claimed, Quantity)):
        return False
    return holds(in_its_table(found, place), claimed) or abs(found.number) == abs(claimed.number)


def _naming(key: str, words: list[Word]) -> Message:
    written = dict.fromkeys(word.written for word in words)
    return message(f"audit.weak.{key}", words=excerpt(", ".join(written)))
