"""The glossary's terms of a sentence, as words that its source must have too, or may do without."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from trustladder.figures.glossary import stem
from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.languages import listed, read
from trustladder.monitor.coverage import Statement
from trustladder.rules.binding.naming import is_said
from trustladder.text.clean import clean
from trustladder.text.words import Words, same_word

_LISTS = ("joining", "carrying", "passive", "mutual", "limiting")
BILLING = frozenset(("billed_yearly", "billed_monthly"))  # terms of a price, which its value carries
_LONGEST_PHRASE = 4
_JOINS = ("function", "joiner", "contrast", "saying", "company", "comparison", "relative", "part")
_CARRIES = ("filler", "approximate", "arrives", "equal", "respectively", "now")
# Any word with one of these marks says what the others with it do: "rose", "grew".
_ALIKE = frozenset(("up", "down", "forecast", "upper_bound", "lower_bound", "over"))


@dataclass(frozen=True, eq=False)
class Word:
    term: Term
    written: str
    senses: frozenset[str]  # the lists and lines of paraphrase.toml that have it
    is_a_name: bool
    is_of_a_figure: bool  # a number, a date or a unit, which are compared by meaning
    negates: bool

    @property
    def only_joins(self) -> bool:
        joins = self.is_of_a_figure or "joining" in self.senses or self.term.marked(*_JOINS)
        return joins and not (self.is_a_name or (self.term.is_specific and not self.is_of_a_figure))

    @property
    def is_light(self) -> bool:
        """Whether it says nothing beside a figure."""
        is_filler = self.term.marked(*_CARRIES) and not (
            self.term.is_specific or self.term.marked("up", "down")
        )
        return self.only_joins or (not self.is_a_name and (is_filler or "carrying" in self.senses))

    def means(self, other: "Word") -> bool:
        """Names must be spelt alike: Universal is no university, though they have one stem."""
        ours, theirs = self.term, other.term
        if self.is_a_name and not ours.senses:
            return all(any(same_word(word, each) for each in theirs.words) for word in ours.words)
        shared = (self.senses & other.senses).difference(_LISTS) | (ours.marks & theirs.marks & _ALIKE)
        return bool(shared) or (self.negates and other.negates) or is_said(ours, theirs.keys)

    def is_in(self, wordings: Iterable[Wording]) -> bool:
        is_common = bool(self.term.senses) or not self.is_a_name
        return any(
            (is_common and is_said(self.term, each.keys)) or any(map(self.means, words_of(each)))
            for each in wordings
        )


@lru_cache(maxsize=2048)
def words_of(wording: Wording) -> list[Word]:
    passage, senses, figured = wording.passage, senses_in(wording), _of_figures(wording)
    negating = {index for cue in passage.cues_of("negation") for index in cue.tokens}
    named = {index for name in names_of(wording) for index in name}
    return [
        Word(
            term,
            passage.quote(term.tokens),
            frozenset(set.intersection(*(senses[index] for index in term.tokens))),
            term.start in named and not term.marked("company", "function"),
            figured.issuperset(term.tokens),
            term.start in negating,
        )
        for term in wording.terms
    ]


def names_of(wording: Wording) -> list[range]:
    """Also a first word that the glossary knows, where it owns something: "Apple's revenue"."""
    owns = wording.passage.bases[1:2] == ["s"] and not wording.marked(0, "function", "company")
    first = (stem(wording.passage.tokens[0]),) if wording.names else ()
    names = [name for name in wording.names if name != range(1) or first not in _paraphrases()]
    return [range(1)] * (owns and not any(0 in name for name in names)) + names


def unit_after(wording: Wording, figure: range) -> range:
    """The "per user a month" of "$9 per user a month"."""
    passage, stop = wording.passage, figure.stop
    while (hits := passage.terms_in([stop])) and passage.gap(stop).strip() in ("", "/"):
        is_per = "per_word" in hits[0].meaning and stop + 1 < len(passage)
        if not (is_per or "rate" in hits[0].meaning or "/" in passage.gap(stop)):
            break
        stop = hits[0].stop
        stop = max([stop, *(each.stop for each in passage.terms_in([stop] * is_per))])
    return range(figure.stop, stop)


def _of_figures(wording: Wording) -> set[int]:
    """Not what a figure counts: "3 million paying users"."""
    passage = wording.passage
    found = {index for when in wording.periods if not when.kind for index in when.tokens}
    found |= {index for hit in passage.periods for index in hit.tokens}
    units = {index for hit in passage.terms if "count" not in hit.meaning for index in hit.tokens}
    for hit in wording.amounts:
        counts = getattr(hit.meaning, "unit_kind", None) == "count"
        nouns = {at for at in hit.tokens if counts and passage.tokens[at].isalpha() and at not in units}
        found |= set(hit.tokens) - nouns
        found.update(unit_after(wording, hit.tokens) if getattr(hit.meaning, "per", ()) else ())
    billing = (term for term in wording.terms if wording.amounts and term.concepts & BILLING)
    return found.union(*(term.tokens for term in billing))


def senses_in(wording: Wording) -> dict[int, set[str]]:
    """The lists and lines of paraphrase.toml that have each token."""
    passage = wording.passage
    found: dict[int, set[str]] = defaultdict(set)
    stems = list(map(_root, passage.tokens))
    for start in range(len(stems)):
        for stop in range(start + 1, min(start + _LONGEST_PHRASE, len(stems)) + 1):
            for index in range(start, stop):
                found[index].update(_paraphrases().get(tuple(stems[start:stop]), ()))
    for name in wording.names:  # the "plan" of "the Team plan"
        noun = name.start - 1 if passage.language.noun_first else name.stop
        found[noun].update(["carrying"] * wording.marked(noun, "scope"))
    for index in passage.framing if isinstance(passage, Statement) else ():
        found[index].add("joining")
    return found


def _root(token: str) -> str:
    """ "Operating" is not the light "operates"."""
    return token.lower() if token.endswith("ing") else stem(token)


@cache
def _paraphrases() -> dict[tuple[str, ...], set[str]]:
    found = defaultdict(set)
    for lists in read("paraphrase").values():
        lines = {name: lists[name] for name in _LISTS} | {line: line for line in lists["same"].splitlines()}
        for sense, phrases in lines.items():
            for phrase in listed(phrases):
                found[tuple(map(_root, Words(clean(phrase)).tokens))].add(sense)
    return dict(found)
