"""A claim's words and labelled figures, set against those of the passage that was chosen for it."""

from collections.abc import Callable
from functools import cached_property

from trustladder.auditing.claimed_figures import ClaimedFigure, figures_stated, read_claim
from trustladder.auditing.figure_lookup import question_of
from trustladder.auditing.figure_pair import FigurePair
from trustladder.auditing.reversals import (
    changes_a_title,
    has_another_doer,
    is_opposite,
    moves_a_number,
    replaced_words,
    replaces_a_name,
    swaps_ends,
    swaps_roles,
)
from trustladder.auditing.words import Word, names_of, words_of
from trustladder.figures.labelled import CARRIED, NEAR, LabelledFigure
from trustladder.figures.wording import Wording
from trustladder.messages import Message, message
from trustladder.rules.binding.lookup import figures_in
from trustladder.rules.derived.recipe import Growth, recipe_of
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import host_of
from trustladder.rules.verdict import Verdict
from trustladder.text.figures import Quantity, holds
from trustladder.text.place import Place, figures_quoted
from trustladder.text.span import Span

_MOST_PLACES = 8  # that are tried for one figure


class WordCheck:
    """The fact is a whole sentence, or one figure of it whose labels have been bound already."""

    def __init__(self, fact: GroundedFact, verdict: Verdict, snapshot: Snapshot) -> None:
        self._fact, self._verdict, self._snapshot = fact, verdict, snapshot
        self._question = question_of(fact, None, snapshot, Policy())
        self._claim, self._is_whole = read_claim(fact.claim or ""), fact.value == fact.claim
        page = self._question.figures.page
        self._quoted = [
            (each, each.covered_by(at)) for at in verdict.passages for each in page.statements(at)
        ]
        self._places = [Place(page, sentence, tokens) for sentence, tokens in self._quoted if tokens]
        self._sentences = [self._read(place) for place in self._places]
        self._label_tests = [FigurePair.other_subject, *([FigurePair.unbound] if self._is_whole else [])]

    def turned_round(self) -> str | None:
        """How the claim says the opposite of a sentence that has all its words, if it does."""
        words = [word for word in self._words if not (word.negates or word.term.marked("up", "down"))]
        alike = [each for each in self._sentences if words and all(word.is_in([each]) for word in words)]
        for way, test in (("roles", swaps_roles), ("ends", swaps_ends)):
            if alike and all(test(self._claim, each) for each in alike):
                return way
        return "polarity" if any(self._differs_only_in_polarity(each) for each in alike) else None

    def other_subject(self) -> Message | None:
        if unnamed := [word for word in self._unsaid if word.is_a_name]:
            return _naming("names", unnamed)
        if self._is_verbatim:
            return None
        if any(swaps_roles(self._claim, each) or swaps_ends(self._claim, each) for each in self._sentences):
            return message("audit.weak.order")
        if any(replaces_a_name(self._claim, each) for each in self._bearing):
            return message("audit.weak.name")
        return message("audit.weak.period") if self._has_another_date() else self._doubt(*self._label_tests)

    def other_wording(self) -> Message | None:
        if self._is_verbatim:
            return None
        if unsaid := self._unsaid or replaced_words(self._claim, self._sentences):
            return _naming("words", unsaid)
        if any(is_opposite(self._claim, each) for each in self._bearing):
            return message("audit.weak.polarity")
        if any(changes_a_title(self._claim, each) for each in self._bearing):
            return message("audit.weak.title")
        if self._is_whole and moves_a_number(self._claim, self._around):
            return message("audit.weak.subject")
        if has_another_doer(self._claim, self._sentences) or self._is_scattered():
            return message("audit.weak.order")
        return self._doubt(*self._label_tests, FigurePair.other_words)

    def would_hold(self, span: Span) -> bool:
        """Whether the claim would be worded as the source's figure here is."""
        if self._verdict.formula:
            return not self._unsaid
        pairs = [self._pair(ours, each) for ours in self._stated for each in figures_in(self._question, span)]
        return bool(pairs) and not any(each.other_subject() or each.other_words() for each in pairs)

    @cached_property
    def _stated(self) -> list[ClaimedFigure]:
        """The claim's figures that the fact stands for. A reviewer may have corrected its value."""
        stated = figures_stated(self._fact.claim or "")
        if self._is_whole:
            return stated
        written = [
            each
            for each in stated
            if each.label.wording.passage.quote(each.figure.tokens) in self._fact.value
        ]
        same = [each for each in stated if each.as_fact(self._fact) == self._fact]
        return same or written

    @cached_property
    def _words(self) -> list[Word]:
        """Those that the source must have. With no figure to carry, "only" and "holds" say something."""
        everyones = figures_stated(self._fact.claim or "")

        def is_ours(word: Word) -> bool:
            nearest = max(each.label.at(word.term.start) for each in everyones)
            return any(each.label.at(word.term.start) >= min(nearest, NEAR) for each in self._stated)

        if not everyones:
            return [word for word in words_of(self._claim) if not word.only_joins]
        return [word for word in words_of(self._claim) if not word.is_light and is_ours(word)]

    @cached_property
    def _unsaid(self) -> list[Word]:
        missing = (word for word in self._words if not word.is_in(self._around))
        return [word for word in missing if not self._goes_without_saying(word)]

    def _goes_without_saying(self, word: Word) -> bool:
        """A filing names its owner on the cover, and a derived figure's operation is not in the source."""
        if word.is_a_name and not self._is_whole and word.written in (self._fact.entity or ""):
            return self._question.figures.has_name(self._question.read(word.written).passage)
        if self._verdict.formula and (recipe := recipe_of(self._fact.field or "")):
            is_its_measure = isinstance(recipe, Growth) and word.written in recipe.measure
            is_in_the_field = word.written in (self._fact.field or "") or word.term.marked("up", "down")
            return is_in_the_field and not is_its_measure
        twins = [each for places in self._twins for each in places]
        if any(each.is_worked_out(word) for each in twins):
            return True
        return any(word.term.is_generic or each.closeness(word) >= CARRIED for each in twins)

    @cached_property
    def _around(self) -> list[Wording]:
        read, titles = self._question.read, (self._snapshot.title, host_of(self._snapshot.final_url))
        near = [each for at in self._places for each in (*at.labels, *at.headings)]
        if not self._verdict.formula:
            near += [each for at in self._places for each in at.earlier_sentences()]
        wordings = (self._question.figures.wording(e.whole) for e in near)
        return [*self._sentences, *wordings, *map(read, titles)]

    @property
    def _bearing(self) -> list[Wording]:
        """Of a row that is quoted for one figure, the other cells say nothing of it."""
        own = [each.theirs.labels[0].wording for places in self._twins for each in places]
        return own if own and not self._is_whole else self._sentences

    def _has_another_date(self) -> bool:
        """A date that is no figure's period, and so is in no fact's labels, must be in the source too."""
        labels = " ".join(each.period or "" for each in figures_stated(self._fact.claim or ""))
        ours = [
            hit for hit in self._claim.passage.periods if self._claim.passage.quote(hit.tokens) not in labels
        ]
        theirs = [hit.meaning for each in self._around for hit in each.passage.periods]
        return not self._is_whole and not all(
            any(holds(each, hit.meaning) for each in theirs) for hit in ours
        )

    @cached_property
    def _is_verbatim(self) -> bool:
        """Whether it is all of a sentence of the source."""
        ours = [word.casefold() for word in self._claim.passage.tokens]
        return any(ours == [word.casefold() for word in each.passage.tokens] for each in self._sentences)

    def _read(self, place: Place) -> Wording:
        start = place.sentence.offset
        return self._question.figures.wording(Span(start, start + len(place.sentence.text)))

    @cached_property
    def _twins(self) -> list[list[FigurePair]]:
        """For each of its figures, the places where the quote has it. A derived figure stands at none."""
        figures, at = self._question.figures, () if self._verdict.formula else self._verdict.value_at
        held = [figures.at(each) for each in figures_quoted(figures.page, self._quoted) if each.span in at]
        return [
            [self._pair(ours, each) for each in held if not self._is_whole or _has(each, ours.amount)][
                :_MOST_PLACES
            ]
            for ours in self._stated
        ]

    def _pair(self, ours: ClaimedFigure, theirs: LabelledFigure) -> FigurePair:
        fact = ours.as_fact(self._fact) if self._is_whole else self._fact
        return FigurePair(ours, theirs, question_of(fact, ours.amount, self._snapshot, Policy()))

    def _doubt(self, *tests: Callable[[FigurePair], str | None]) -> Message | None:
        """A figure of the claim is in doubt when it is so at each place that has it."""
        for ours, places in zip(self._stated, self._twins, strict=True):
            doubts = [next(filter(None, (test(each) for test in tests)), None) for each in places]
            is_written = ours.amount.number and not self._verdict.formula  # a zero may be told in words
            if all(doubts) and (doubts or (is_written and self._is_whole)):
                return message(f"audit.weak.{doubts[0] if doubts else 'subject'}")
        return None

    def _is_scattered(self) -> bool:
        """Whether a clause with no figure needs more than one passage, or is said of someone else."""
        starts = [each.figure.tokens.start for each in figures_stated(self._fact.claim or "")]
        clauses = [each for each in self._claim.passage.clauses if not any(at in each for at in starts)]
        wanted = ([word for word in self._words if word.term.start in clause] for clause in clauses)
        return not all(any(self._says(place, words) for place in self._places) for words in wanted if words)

    def _says(self, place: Place, words: list[Word]) -> bool:
        """Only the first name may come from further off, and not to a sentence with a name of its own."""
        sentence, first = self._read(place), next(iter(names_of(self._claim)), range(0))
        labels = [self._question.read(each.text) for each in place.labels]
        unsaid = [word for word in words if not word.is_in([sentence, *labels])]
        has_its_own = any(word.is_a_name and not word.is_in([self._claim]) for word in words_of(sentence))
        return not unsaid or (all(word.term.start in first for word in unsaid) and not has_its_own)

    def _differs_only_in_polarity(self, sentence: Wording) -> bool:
        """The source's sentence has no further word, which the negation could be about."""
        telling = (word for word in words_of(sentence) if not word.is_light)
        rest = (word for word in telling if not (word.negates or word.term.marked("up", "down")))
        is_plain = len(sentence.passage.clauses) == 1 and all(word.is_in([self._claim]) for word in rest)
        figures = {hit.meaning.written for hit in sentence.passage.figures}
        has_them = figures == {hit.meaning.written for hit in self._claim.passage.figures}
        return is_plain and has_them and is_opposite(self._claim, sentence)


def _has(figure: LabelledFigure, claimed: Quantity) -> bool:
    found = figure.place.figure
    return isinstance(found, Quantity) and (holds(found, claimed) or abs(found.number) == abs(claimed.number))


def _naming(key: str, words: list[Word]) -> Message:
    written = dict.fromkeys(word.written for word in words)
    return message(f"audit.weak.{key}", words=excerpt(", ".join(written)))
