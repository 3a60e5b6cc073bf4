"""A report's sentence, read into figures with labels as a source's is."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from trustladder.auditing.words import BILLING, Word, names_of, unit_after, words_of
from trustladder.figures.labelled import IN_ITS_SENTENCE, NEAR, Change, Label, LabelledFigure
from trustladder.figures.mentions import mentions
from trustladder.figures.periods import UNDATED_YEAR
from trustladder.figures.prose import SentenceLabels
from trustladder.figures.wording import Wording
from trustladder.languages import MODEL, listed, read
from trustladder.monitor.coverage import Statement
from trustladder.rules.derived.recipe import Growth, recipe_of
from trustladder.rules.fact import GroundedFact
from trustladder.text.clean import clean
from trustladder.text.figures import Figure, Quantity, is_large_sum
from trustladder.text.language import UNKNOWN, keys_of
from trustladder.text.page import Page
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.words import name_key

_BEFORE_A_FIGURE = ("approximate", "over", "upper_bound", "lower_bound", "from")
_HOLDS_ON = 0.5  # in closeness: a period given earlier in the sentence, or at its end
_MOST_FIGURES = 24


@dataclass(frozen=True)
class ClaimedFigure:
    """One figure of a sentence, with the labels that an agent would have given it."""

    figure: LabelledFigure
    amount: Quantity

    @property
    def label(self) -> Label:
        return self.figure.labels[0]

    def as_fact(self, sentence: GroundedFact) -> GroundedFact:
        """An entity that the sentence's fact has is the policy's, or that of an earlier part of it."""
        quote, billing = self.label.wording.passage.quote, self._billing
        value = ", ".join([quote(self._value), *(word.written for word in billing)])
        entity = sentence.entity or (quote(self._entity) if self._entity else None)
        scope = quote(self._scope) if self._scope else None
        return replace(
            sentence, value=value, entity=entity, field=self._field, period=self.period, scope=scope
        )

    @cached_property
    def words(self) -> list[Word]:
        """Those of the sentence that are about it."""
        return [word for word in words_of(self.label.wording) if self.label.at(word.term.start) >= NEAR]

    @cached_property
    def _value(self) -> range:
        wording, (start, stop) = self.label.wording, (self.figure.tokens.start, self.figure.tokens.stop)
        while cue := wording.passage.cue_before(start, *_BEFORE_A_FIGURE):
            start = cue.start
        return range(start, unit_after(wording, self.figure.tokens).stop if self.amount.per else stop)

    @property
    def _billing(self) -> list[Word]:
        own = (word for word in words_of(self.label.wording) if word.term.concepts & BILLING)
        return [word for word in own if self.label.at(word.term.start) >= IN_ITS_SENTENCE]

    @cached_property
    def _entity(self) -> range | None:
        """The nearest name that stands where an owner would."""
        wording = self.label.wording
        names = [name for name in names_of(wording) if not self._is_a_plan(name)]
        owning = (each.span for each in mentions(self.figure, set()) if each.owns and not each.speaks)
        owners = [name for span in owning for name in names if wording.passage.in_page(name) == span]
        possessors = [name for name in names if wording.passage.bases[name.stop : name.stop + 1] == ["s"]]
        near = [name for name in possessors + owners if self.label.at(name.start) >= IN_ITS_SENTENCE]
        return next(iter(near), None)

    @cached_property
    def _scope(self) -> range | None:
        names = (name for name in names_of(self.label.wording) if self.label.at(name.start) >= NEAR)
        return next(filter(self._is_a_plan, names), None)

    def _is_a_plan(self, name: range) -> bool:
        wording = self.label.wording
        noun = name.start - 1 if wording.passage.language.noun_first else name.stop
        return wording.marked(noun, "scope") or name_key(wording.passage.quote(name)) in keys_of("plan_names")

    @property
    def period(self) -> str | None:
        dated = (each for each in self.figure.periods if each.closeness >= _HOLDS_ON and not each.when.kind)
        return next((self.label.wording.passage.quote(each.when.tokens) for each in dated), None)

    @property
    def _field(self) -> str | None:
        """Its words that no other label has, with the small words between them."""
        nouns = self.figure.tokens  # what it counts is in its value and its field
        taken = {*self._value, *(self._entity or ()), *(self._scope or ())}.difference(nouns)
        free = [word for word in self.words if word.term.start not in taken and word not in self._billing]
        telling = [word for word in free if self._names_it(word)]
        small = {word.term.start for word in free if word.only_joins and word.term.marked("function")}
        small -= {word.term.start for word in free if word.is_of_a_figure}
        field = self._joined(telling, small)
        trends = [word for word in telling if word.term.marked("up", "down")]
        if len(trends) == 1 and self.figure.change is Change.YES and not recipe_of(field):
            measure = self._joined([word for word in telling if word not in trends], small)
            field = f"{measure} {self._noun_for(trends[0])}"
        recipe = recipe_of(field)  # a bare "increase" would be worked out from any row
        return None if isinstance(recipe, Growth) and not recipe.measure.strip() else field or None

    def _noun_for(self, trend: Word) -> str:
        """ "Revenue grew" asks for what "revenue growth" does."""
        words = read("derived")[self.label.wording.passage.language.code or MODEL]["words"]
        return listed(words["rise" if trend.term.marked("up") else "fall"])[0]

    def _names_it(self, word: Word) -> bool:
        if word.term.marked("up", "down", "change") and not word.term.senses:
            return self.figure.change is not Change.NO  # "rose to $5" gives a level
        is_a_measure = (
            word.term.is_measure and not word.is_of_a_figure and not word.term.marked("filler", "scope")
        )
        return not word.is_light or (is_a_measure and (is_large_sum(self.amount) or word.term.is_generic))

    def _joined(self, words: Iterable[Word], small: set[int]) -> str:
        runs: list[range] = []
        for term in (word.term for word in words):
            goes_on = runs and small.issuperset(range(runs[-1].stop, term.start))
            runs[-1:] = [range(runs[-1].start, term.stop)] if goes_on else [*runs[-1:], term.tokens]
        return " ".join(map(self.label.wording.passage.quote, runs))


@lru_cache(maxsize=1024)
def read_claim(text: str) -> Wording:
    return Wording(Statement(clean(text), UNKNOWN), UNDATED_YEAR)


@lru_cache(maxsize=1024)
def figures_stated(text: str) -> list[ClaimedFigure]:
    wording = read_claim(text)
    hits: list[Hit[Figure | None]] = [Hit(*hit) for hit in wording.amounts[:_MOST_FIGURES]]
    sentence, page = SentenceLabels(wording, hits), Page(wording.passage.text)
    return [
        ClaimedFigure(
            LabelledFigure(
                Place(page, wording.passage, hit.tokens, hit.meaning),
                hit.tokens,
                (sentence.label_of(hit),),
                sentence.change_of(hit),
            ),
            hit.meaning,
        )
        for hit in hits
        if isinstance(hit.meaning, Quantity)
    ]
