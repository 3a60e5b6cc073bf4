"""One figure, as a claim states it and as its source does. Each test gives the name of its doubt, or None.

The ranker is fitted to figures that an agent has pointed at, and forgives what a search must not.
"""

from dataclasses import dataclass
from functools import cached_property

from trustladder.auditing.claimed_figures import ClaimedFigure, figures_stated
from trustladder.auditing.words import Word, words_of
from trustladder.figures.labelled import CARRIED, IN_ITS_SENTENCE, NEAR, Change, LabelledFigure, kind_of
from trustladder.figures.mentions import Mention, mentions
from trustladder.rules.binding.binding import weighed
from trustladder.rules.binding.naming import is_said, naming
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.binding.ranking import ranked, rivals_ahead
from trustladder.rules.verdict import Result
from trustladder.text.figures import ANY_COUNT, Quantity

# In closeness.
_ITS_CLAUSE, _ITS_SUBJECT, _A_HEADING, _ANOTHERS = 0.9, 0.71, 0.56, 0.45
_BESIDE = 6  # words
_BEFORE_ITS_HEADINGS = 0.1  # an earlier sentence says better than a heading whom "it" means


@dataclass
class FigurePair:
    ours: ClaimedFigure
    theirs: LabelledFigure
    question: Question  # with our labels

    def unbound(self) -> str | None:
        """What the guards say. In prose, a field that they leave unknown is tested word by word."""
        own = ranked(self.question, self.theirs)
        fits = (own if own.is_contradicted else weighed(own, rivals_ahead(self.question, own))).fits
        for label, fit in fits.items():
            if fit.result is not Result.CONFIRMED and not (self._is_prose and self._is_let_off(label, fit)):
                return "period" if label == "period" else "subject"
        return None

    def _is_let_off(self, label: str, fit: Fit) -> bool:
        if label != "period":
            are_former = self.ours.figure.place.is_former and self.theirs.place.is_former
            is_of_words = fit.result is Result.UNKNOWN or fit.reason in ("level", "change") or are_former
            return label in ("field", "scope") and is_of_words
        # The rise in "$5m in 2025, up 25% from $4m in 2024" is 2025's.
        own = self.theirs.labels[0].wording
        earlier = [when.period for when in own.periods if when.tokens.start < self.theirs.tokens.start]
        is_compared = own.marked(self.theirs.tokens.stop, "from") and self.theirs.change is Change.YES
        ours = [when.period for when in self.question.read(fit.ours).periods]
        return (
            is_compared
            and bool(earlier and ours)
            and ours[0].covers(earlier[-1])
            and earlier[-1].covers(ours[0])
        )

    def other_subject(self) -> str | None:
        ours, theirs = self.ours.figure, self.theirs
        sentence = [theirs.labels[0].wording]
        if any(word.is_in(sentence) and self.closeness(word) < _ANOTHERS for word in self._telling):
            return "subject"
        if self._changes_its_unit() or self._is_anothers():
            return "subject"
        is_former = theirs.place.is_former or theirs.governed_by or theirs.place.table
        return "order" if ours.place.is_former and not is_former else None

    def other_words(self) -> str | None:
        """A claim may leave out words beside the figure, or take one from further off, but not both."""
        is_unsaid = any(self.closeness(word) < CARRIED or self._is_torn_from(word) for word in self._telling)
        if is_unsaid or self._counts_another() or (self._left_out and any(map(self._is_far, self._telling))):
            return "subject"
        # "Cut 140 jobs" is read as a change, and "laid off 140 staff" is not.
        is_a_count = kind_of(self.theirs.place.figure) == ANY_COUNT and len(self._telling) > 1
        is_a_level = {self.ours.figure.change, self.theirs.change} == {Change.YES, Change.NO}
        return "subject" if (is_a_level and not is_a_count) or self._drops_its_verb() else None

    def closeness(self, word: Word) -> float:
        found = [
            label.at(each.term.start)
            for label in self.theirs.labels
            for each in words_of(label.wording)
            if word.means(each)
        ]
        if word.term.senses or not word.is_a_name:
            found.append(naming(self.question, self.theirs, [word.term]).said[0].closeness)
        return max(found, default=0)

    def is_worked_out(self, word: Word) -> bool:
        """A table has no word for a rise. The claim's other figures, which are checked too, may show it."""
        is_a_level = self.ours.figure.change is Change.NO
        if not (self.theirs.place.table and is_a_level and word.term.marked("up", "down")):
            return False
        stated = figures_stated(self.question.fact.claim or "")
        if any(each.figure.change is not Change.NO and word in each.words for each in stated):
            return True
        earlier, later = (
            [each.amount.amount for each in stated if each.figure.place.is_former == was]
            for was in (True, False)
        )
        return len(earlier) == len(later) == 1 and (later > earlier) == word.term.marked("up")

    @property
    def _is_prose(self) -> bool:
        return not (self.theirs.place.table or self.theirs.card)

    @cached_property
    def _telling(self) -> list[Word]:
        """In a table every label has capitals, so there only the entity counts as a name."""
        label = self.ours.label
        own = (word for word in words_of(label.wording) if label.at(word.term.start) > _ITS_SUBJECT)
        words = (
            word for word in own if not (word.is_light or word.term.is_generic or self.is_worked_out(word))
        )
        entity = self.question.fact.entity or ""
        return [word for word in words if not (word.is_a_name and (self._is_prose or word.written in entity))]

    @cached_property
    def _left_out(self) -> list[Word]:
        own = (
            word
            for label in self.theirs.labels
            if label.closeness >= _ITS_CLAUSE
            for word in words_of(label.wording)
            if label.at(word.term.start) > _ITS_SUBJECT and not word.is_light
        )
        telling = (word for word in own if not word.term.is_generic or self._follows(word))
        return [word for word in telling if not word.is_in([self.ours.label.wording])]

    def _follows(self, word: Word) -> bool:
        """As "by volume" does in "6% by volume"."""
        return self._is_prose and word.term.start >= self.theirs.tokens.stop

    def _is_far(self, word: Word) -> bool:
        """What opens its sentence holds for it, unless it has a measure of its own."""
        closeness = self.closeness(word)
        if not self._is_prose:
            return closeness < _A_HEADING
        if closeness > _ITS_SUBJECT and self.ours.label.at(word.term.start) < NEAR:
            return False  # it trails the figure in both
        has_a_measure = any(word.term.is_specific for word in self._left_out)
        return closeness < NEAR and (has_a_measure or not IN_ITS_SENTENCE <= closeness <= _ITS_SUBJECT)

    def _counts_another(self) -> bool:
        """ "40 licences" are not the "40 sites" of a sentence that also speaks of licences."""
        if not self._is_prose or kind_of(self.theirs.place.figure) != ANY_COUNT:
            return False
        ours = (word for word in self._telling if word.term.start == self.ours.figure.tokens.stop)
        has_its_own = any(word.term.start == self.theirs.tokens.stop for word in self._left_out)
        return has_its_own and any(self.closeness(word) < _ITS_CLAUSE for word in ours)

    def _is_torn_from(self, word: Word) -> bool:
        """A "60-day trial" is not "60 days from the day that you began your trial"."""
        ours, theirs = self.ours.figure.tokens, self.theirs.tokens
        is_its_noun = (
            "-" in self.ours.label.wording.passage.quote(ours)[1:] and 0 <= word.term.start - ours.stop < 2
        )
        places = (each.term.start for each in words_of(self.theirs.labels[0].wording) if word.means(each))
        return (
            is_its_noun
            and self._is_prose
            and not any(abs(at - theirs.start) <= _BESIDE for at in places if at in self.theirs.place.clause)
        )

    def _changes_its_unit(self) -> bool:
        """The 2 of "Model 2" is no $2. A sentence has no header to say that its 900 is in thousands."""
        ours, theirs = self.ours.amount, self.theirs.place.figure
        if not isinstance(theirs, Quantity) or not ours.number:
            return False
        if self._is_prose:
            is_in_a_name = all(
                hit.tokens != self.theirs.tokens for hit in self.theirs.labels[0].wording.amounts
            )
            return theirs.is_bare and (is_in_a_name or ours.unit_kind in ("currency", "measure"))
        has_a_header = any("scale" in hit.meaning for hit in self.ours.label.wording.passage.terms)
        return abs(ours.number) == abs(theirs.number) and ours.scale != theirs.scale and not has_a_header

    def _drops_its_verb(self) -> bool:
        """In "Acme has 87 stores" for "Acme opened 87 stores", nothing is new but the meaning."""
        place = self.theirs.place
        if not self._is_prose or kind_of(place.figure) == "ratio":
            return False
        wording, start = self.theirs.labels[0].wording, self.theirs.tokens.start
        has_one = any(word.term.start < self.ours.figure.tokens.start for word in self._telling)
        before = (word for word in words_of(wording) if place.clause.start <= word.term.start < start)
        verbs = [word for word in before if not self._only_leads_up(word)][-1:]
        is_dropped = any(word in self._left_out and not word.is_a_name for word in verbs)
        return is_dropped and not (has_one or ":" in place.sentence.gap(start))

    def _only_leads_up(self, word: Word) -> bool:
        """As "about" and "a total of" do."""
        is_of = self.theirs.place.sentence.cue_before(word.term.stop, "of")
        return bool(is_of) or word.term.is_generic or word.term.marked("approximate", "over", "determiner")

    def _is_anothers(self) -> bool:
        """Whether one of the claim's names only comes up in passing, or further off than another owner."""
        label, common = self.ours.label, self.question.figures.common_words
        names = (word for word in words_of(label.wording) if word.is_a_name)
        ours = [word for word in names if label.at(word.term.start) >= NEAR]
        around = mentions(self.theirs, common) if self._is_prose else []
        rival = max((self._nearness(each) for each in around if self._is_a_rival(each)), default=0)
        in_passing = any(each.closeness <= CARRIED for each in mentions(self.ours.figure, set()))
        for word in (each for each in ours if each.term.start or each.written.lower() not in common):
            named = [each for each in around if any(is_said(word.term, term.keys) for term in each.terms)]
            nearest = max(map(self._nearness, named), default=self.closeness(word))
            is_here = any(self._is_in_its_sentence(each) for each in named)
            owns = word.written in (self.question.fact.entity or word.written)
            trails = owns and _ITS_SUBJECT < nearest < NEAR and self._trails(named)
            is_aside = trails or (nearest <= CARRIED and not in_passing)
            if (is_here and is_aside) or nearest < min(rival, NEAR if owns else IN_ITS_SENTENCE):
                return True
        return False

    def _trails(self, named: list[Mention]) -> bool:
        """As in "…is $2, half that of Bolt", and not in "With 612 stores, Bolt leads"."""
        place = self.theirs.place
        is_fronted = place.sentence.cues_of("fronted", within=range(1))
        return not is_fronted and all(
            each.span > place.span for each in named if self._is_in_its_sentence(each)
        )

    def _is_a_rival(self, other: Mention) -> bool:
        """ "Skylark Air" is the claim's Skylark, but "Ví Z" is not its Ví Y."""
        keys, (first, *_), after = self.ours.label.wording.keys, other.terms, other.after
        if is_said(other.terms[-1], keys) or (not first.senses and is_said(first, keys)):
            return False
        speaks_of_itself = other.owns and other.speaks and not (after and after.marked("source"))
        return other.is_certain or speaks_of_itself or bool(after and after.marked("rival"))

    def _is_in_its_sentence(self, mention: Mention) -> bool:
        sentence = self.theirs.place.sentence
        return sentence.offset <= mention.span.start < sentence.offset + len(sentence.text)

    def _nearness(self, mention: Mention) -> float:
        place = self.theirs.place
        paragraph = place.page.layout.paragraph_at(place.span.start)
        is_earlier = (
            paragraph.start <= mention.span.start < place.sentence.offset and mention.closeness > CARRIED
        )
        return mention.closeness + _BEFORE_ITS_HEADINGS * is_earlier
