"""Does a source tie a figure to the same names, period and words as a claim does?

A claim may leave out what stands beside the figure, or take a word from a heading or an earlier sentence. It
may not do both: that is how one thing's figure is passed off as another's.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TypeVar

from trustladder.audit.naming import Name, is_one_of, may_be_named, names_in, recurring, subject_of, telling
from trustladder.audit.vocabulary import Word, lacking, said_by, said_in, words_of
from trustladder.rules.labels import period_named
from trustladder.text.figures import Period, Quantity, holds
from trustladder.text.passage import Passage
from trustladder.text.place import Place

_T = TypeVar("_T")


@dataclass
class Side:
    """What the claim, or the source, says of one figure."""

    place: Place

    @cached_property
    def stretches(self) -> list[range]:
        """Its own, then those of the amounts before it in the sentence, nearest first."""
        sentence, own = self.place.sentence, self.place.tokens
        earlier = (hit.tokens for hit in reversed(sentence.amounts_in(range(own.start))))
        return [_stretch_of(sentence, tokens) for tokens in (own, *earlier)]

    @cached_property
    def words(self) -> list[Word]:
        """Those of its stretch, without names. In "revenue was $4m, up 5%" the rise is revenue's too."""
        words: list[Word] = []
        for stretch in self.stretches:
            words += [word for word in telling(self.place.sentence, stretch) if not self._is_name(word)]
            says_what = any(
                word.tokens.start < self.place.tokens.start and not word.is_trend for word in words
            )
            if says_what or not any(word.is_trend for word in words):
                break
        return words

    @cached_property
    def names(self) -> list[Name]:
        """Those of its stretch and of the earlier ones, back to the first that stands before it."""
        names: list[Name] = []
        for stretch in self.stretches:
            names += names_in(self.place.sentence, self.place.page, stretch)
            if any(name[0].tokens.start < self.place.tokens.start for name in names):
                break
        return names

    @property
    def neighbours(self) -> list[Name]:
        """The names in its own clause, and in its row's and column's labels."""
        place, stretch = self.place, self.stretches[0]
        clause = range(max(stretch.start, place.clause.start), stretch.stop)
        labelled = [name for label in place.labels for name in names_in(label, place.page)]
        return names_in(place.sentence, place.page, clause) + recurring(labelled, place.page)

    @property
    def subject(self) -> list[Name]:
        """Whom its sentence is about by then. Failing that, it may be anyone named just after or above."""
        place, page = self.place, self.place.page
        if own := _first(subject_of(place.sentence, page, tokens) for tokens in self.stretches):
            return own
        after = subject_of(place.sentence, page, range(self.stretches[0].stop, len(place.sentence)))
        earlier = (subject_of(each, page) for each in place.earlier_sentences())
        headed = (recurring(subject_of(heading, page), page) for heading in place.headings)
        return after + _first(chain(earlier, headed))

    @cached_property
    def periods(self) -> list[Period]:
        """Those of its stretch, else the sentence's only one. Not what it is compared with."""
        sentence = self.place.sentence
        compared = [
            clause
            for clause in sentence.clauses
            if clause != self.place.clause and sentence.opens_with(clause, "comparison")
        ]
        stated = [
            hit
            for hit in sentence.periods
            if not sentence.cue_before(hit.start, "since") and sentence.clause_at(hit.start) not in compared
        ]
        own = [hit for hit in stated if hit.start in self.stretches[0]]
        return [hit.meaning for hit in own or (stated if len(stated) == 1 else [])]

    def _is_name(self, word: Word) -> bool:
        return may_be_named(self.place.sentence, word, self.place.page)


@dataclass
class Tie:
    """One figure, as a claim has it and as the source does."""

    claim: Side
    source: Side
    context: list[Passage]  # what the source's sentence stands under, nearest first

    @cached_property
    def is_anothers(self) -> bool:
        """Whether the source lacks one of the claim's names here, or has another nearer to the figure."""
        ours, source = self.claim.names, self.source
        if not lacking(chain(*ours), said_by(chain(*source.neighbours)) | said_in(source.place.labels)):
            return False
        if lacking(chain(*ours), self._around):
            return True
        return not all(is_one_of(name, ours) for name in (*source.neighbours, *source.subject))

    @property
    def is_of_another_time(self) -> bool:
        """Whether the nearest period is not the claim's."""
        return any(not stated for _, stated in self._periods)

    @property
    def is_of_a_shorter_time(self) -> bool:
        """May's sales are not the year's, though what happened on a day also happened in its year."""
        return any(
            not any(each.day or holds(ours, each) for each in stated) for ours, stated in self._periods
        )

    @property
    def is_swapped(self) -> bool:
        """Whether a word that the claim ties to its figure is the source's for another of that unit."""
        place = self.source.place
        for passage in (place.sentence, *place.earlier_sentences()):
            for hit in passage.amounts:
                other = Place(place.page, passage, hit.tokens, hit.meaning)
                # A later figure may share this one's words, but lends it none: "$4m, with $1m from ads".
                words = self._borrowed if other.span > place.span else self.substitutes
                is_alike = getattr(other.figure, "unit", None) == getattr(place.figure, "unit", None)
                if is_alike and any(word.is_among(said_by(Side(other).words)) for word in words):
                    return True
        return False

    @property
    def substitutes(self) -> list[Word]:
        """The claim's words that take the place of others beside the source's figure."""
        return self._borrowed if self._left_out else []

    @property
    def drops_its_verb(self) -> bool:
        """In "X has 87 stores" for "X opened 87 stores", nothing is new but the meaning."""
        place = self.source.place
        is_a_change = getattr(place.figure, "trend", None)
        leading = telling(place.sentence, range(place.clause.start, place.tokens.start))
        before = [word for word in leading if is_a_change or not word.is_trend]
        if any(word.is_among(self._claimed) for word in self.source.words):  # it says what is measured
            before = [] if ":" in place.sentence.gap(place.tokens.start) else before[-1:]
        return any(word in self._left_out for word in before)

    @property
    def lends_its_unit(self) -> bool:
        """The 2 of "Model 2" does not bear out "two years"."""
        ours, place = self.claim.place.figure, self.source.place
        is_measured = isinstance(ours, Quantity) and ours.unit_kind in ("currency", "measure")
        return is_measured and isinstance(place.figure, Quantity) and not (place.figure.unit or place.table)

    @property
    def is_scattered(self) -> bool:
        """Whether a word of the claim's figure is only in another of the quote's passages."""
        return bool(lacking(self.claim.words, self._around))

    @cached_property
    def _periods(self) -> list[tuple[Period, list[Period]]]:
        """Each of the claim's, with those nearest to the source's figure that lie in it."""
        around = (self.source.place.sentence, *self.context)
        nearest = self.source.periods or _first([hit.meaning for hit in each.periods] for each in around)
        claimed = [period for period in self.claim.periods if nearest and period_named(period.written)]
        return [(ours, [each for each in nearest if holds(each, ours)]) for ours in claimed]

    @cached_property
    def _borrowed(self) -> list[Word]:
        """The claim's words that are not beside the source's figure."""
        place, stretch = self.source.place, self.source.stretches[0]
        beside = [word for word in words_of(place.sentence) if word.tokens.start in stretch]
        return lacking(self.claim.words, said_by([*beside, *self.source.words]) | said_in(place.labels))

    @cached_property
    def _claimed(self) -> frozenset[str]:
        return said_in([self.claim.place.sentence])

    @cached_property
    def _around(self) -> frozenset[str]:
        return said_in([self.source.place.sentence, *self.context])

    @cached_property
    def _left_out(self) -> list[Word]:
        labelled = [word for label in self.source.place.row_labels for word in telling(label)]
        return lacking(chain(self.source.words, *self.source.neighbours, labelled), self._claimed)


def _stretch_of(passage: Passage, figure: range) -> range:
    """From the amount before a figure, or from the end of that one's clause, to the end of its own."""

    def end_of(tokens: range) -> int:
        rest = range(tokens.stop, max(tokens.stop, passage.clause_at(tokens.start).stop))
        return rest.start if passage.amounts_in(rest) else rest.stop

    before = passage.amounts_in(range(figure.start))
    return range(end_of(before[-1].tokens) if before else 0, end_of(figure))


def _first(lists: Iterable[list[_T]]) -> list[_T]:
    """The first that is not empty."""
    return next(filter(None, lists), [])
