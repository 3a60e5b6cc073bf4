"""How far a figure's labels say a name: in its words, an inflection, an abbreviation or a synonym."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from trustladder.figures.glossary import bare_stem, stem, unlike
from trustladder.figures.labelled import CARRIED, LabelledFigure, Said
from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.rules.binding.question import Doubts, Question
from trustladder.text.language import keys_of
from trustladder.text.span import Span
from trustladder.text.words import name_key

_UNSAID = Said(0, None)
_ON_THE_PAGE = 0.1
_STEPS = {"outside": (0.95, 0.7), "far": (0.7, CARRIED), "unsaid": (CARRIED, 0)}
_OWNS = 0.6  # from here up, a word that excludes one of the fact's is the figure's own
_OWN_CLAUSE = 0.9
_ONE_WORD = 24  # characters, within which the syllables of a Vietnamese word stand


@dataclass(frozen=True)
class Naming:
    terms: Sequence[Term]
    said: Sequence[Said]  # for each of them
    times: Sequence[int]  # that the page says each
    anothers: float  # how much of the name its sentence says only of another figure

    @property
    def closeness(self) -> float:
        found = sum(weight(term) * said.closeness for term, said in zip(self.terms, self.said, strict=True))
        return found / (sum(map(weight, self.terms)) or 1)

    @property
    def doubts(self) -> Doubts:
        """For each sort of word, how many are not in the figure's clause, not near it, and not said at all.

        What a page says all the time goes without saying. What it says once, elsewhere, is another figure's.
        """
        found: dict[str, float] = defaultdict(float, share=1 - self.share if self.terms else 0)
        found["anothers"] = self.anothers
        for term, said, times in zip(self.terms, self.said, self.times, strict=True):
            for step, (top, bottom) in _STEPS.items():
                short = min(1, max(0, (top - said.closeness) / (top - bottom)))
                found[f"{sort_of_word(term)}_{step}"] += short * min(1, weight(term) + term.is_generic)
                found[f"rare_{step}"] += short * weight(term) / times if times else 0
        return found

    @property
    def share(self) -> float:
        """How much of the name is said of the figure. A word elsewhere on the page counts for half."""
        counted = [
            (term, said) for term, said in zip(self.terms, self.said, strict=True) if not term.is_generic
        ]
        counted = counted or list(zip(self.terms, self.said, strict=True))
        found = sum(weight(term) * _counts(term, said) for term, said in counted)
        return found / (sum(weight(term) for term, _ in counted) or 1)

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple(sorted({said.span for said in self.said if said.span and said.closeness >= CARRIED}))

    @property
    def missing(self) -> list[Term]:
        pairs = zip(self.terms, self.said, strict=True)
        return [term for term, said in pairs if said.closeness < CARRIED and not term.is_generic]


def _counts(term: Term, said: Said) -> float:
    return 1 if said.closeness >= CARRIED else 0.5 * (said.closeness > 0 and not term.is_specific)


def sort_of_word(term: Term) -> str:
    if term.is_generic:
        return "total" if "total" in term.concepts else "generic"
    if term.is_specific:
        return "measure"
    return "word" if term.words[0].islower() else "name"


def weight(term: Term) -> float:
    """A syllable is about half a word."""
    if term.senses:
        return 0.3 if term.is_generic else 1.5 if term.is_specific else 1
    return 1 if term.words[0].isascii() and (len(term.words[0]) > 4 or not term.words[0].islower()) else 0.5


@lru_cache(maxsize=4096)
def terms_of(name: Wording, *without: str) -> list[Term]:
    """What a figure's labels must say, leaving out words with these marks unless no other is left."""
    periods = (when for when in name.periods if when.kind != "so_far")  # "lũy kế" also names a total
    dated = {index for when in periods for index in when.tokens if not when.period.is_year or when.kind}
    named = {index for run in name.names for index in run}
    if without:  # a plan may be called "Growth" or "Plus"
        tiers = (term for term in name.terms if name_key(term.words[0]) in keys_of("plan_names"))
        named |= {term.start for term in tiers if term.words[0].istitle()}
    terms = [
        term for term in name.terms if term.start not in dated and (term.is_label or term.start in named)
    ]
    if without and not terms:
        return [term for term in name.terms if term.start not in dated and term.words[0].isalnum()]
    return [term for term in terms if not term.marked(*without)] or terms


def naming(question: Question, figure: LabelledFigure, terms: Sequence[Term]) -> Naming:
    times = [times_said(term, question.figures.keys) for term in terms]
    near = (_said(term, figure.said) for term in terms)
    said = [
        max(each, Said(_ON_THE_PAGE * bool(n), None), key=_closeness)
        for each, n in zip(near, times, strict=True)
    ]
    anothers = sum(weight(term) for term in terms if is_said(term, figure.anothers))
    return Naming(terms, said, times, anothers)


def times_said(term: Term, keys: Counter[str]) -> int:
    by_sense = (min(keys[key] for key in _sense_keys(sense)) for sense in term.senses)
    by_words = min(max(keys[key] for key in _spellings(word, True)) for word in term.words)
    return max([by_words, *by_sense])


def best_naming(question: Question, figure: LabelledFigure, label: str, *without: str) -> Naming:
    """For whichever of the policy's names the figure's labels say best."""
    found = [naming(question, figure, terms_of(name, *without)) for name in question.names(label)]
    return max(found, key=lambda each: (each.share, each.closeness))


def is_said(term: Term, keys: Container[str]) -> bool:
    has = keys.__contains__
    for sense in term.senses:
        if all(map(has, _sense_keys(sense))):
            return True
    for word in term.words:  # noqa: SIM110 (a loop is twice as fast, and this is asked most of all)
        if not any(map(has, _spellings(word, True))):
            return False
    return True


@cache
def _sense_keys(sense: frozenset[str]) -> tuple[str, ...]:
    return tuple(f"#{concept}" for concept in sense)


def _said(term: Term, said: Mapping[str, Said]) -> Said:
    ways = [[said.get(key, _UNSAID) for key in _sense_keys(sense)] for sense in term.senses]
    words = [_nearest(_spellings(word, True), said) for word in term.words]
    spans = {each.span for each in words if each.span}
    # "Cost of revenue" does not say "revenue", though "cost of" and "revenue" may stand in two cells.
    is_inside = (
        term.is_measure and len(spans) == 1 and not _nearest(_spellings(term.words[0], False), said).closeness
    )
    is_scattered = (
        not all(map(str.isascii, term.words)) and spans and max(spans).start - min(spans).end > _ONE_WORD
    )
    ways += [] if is_inside or is_scattered else [words]
    return max((min(way, key=_closeness) for way in ways), key=_closeness, default=_UNSAID)


@lru_cache(maxsize=16384)
def _spellings(word: str, inside: bool) -> tuple[str, ...]:
    """Diacritics may be missing on either side."""
    keys = (stem(word), f"≈{stem(word)}") if word.isascii() else (stem(word), bare_stem(word))
    return (*keys, *(f"~{key}" for key in keys if inside))


def _nearest(keys: Sequence[str], said: Mapping[str, Said]) -> Said:
    return max((said.get(key, _UNSAID) for key in keys), key=_closeness)


def _closeness(said: Said) -> float:
    return said.closeness


def excluding(question: Question, figure: LabelledFigure, found: Naming) -> Span | None:
    """A word of the figure's own that excludes one of the name's: "import" where the fact says "export"."""
    for term, said in zip(found.terms, found.said, strict=True):
        others = [
            next(
                _excluding(
                    question, figure, sense, said if len(term.words) < 2 or term.is_measure else _UNSAID
                ),
                None,
            )
            for sense in term.senses
        ]
        if others and all(others):
            return others[0]
    return None


def _excluding(
    question: Question, figure: LabelledFigure, sense: frozenset[str], said: Said
) -> Iterator[Span]:
    for concept in sorted(sense):  # so that a reason is the same in every run
        ours = max(said.closeness, figure.said.get(f"#{concept}", _UNSAID).closeness)
        for other in sorted(unlike(concept)) if ours < _OWN_CLAUSE else ():
            theirs = figure.said.get(f"#{other}", _UNSAID)
            if (
                theirs.span
                and theirs.closeness >= max(_OWNS, ours + 0.12)
                and f"#{other}" not in question.keys
            ):
                yield theirs.span


def their_name(question: Question, figure: LabelledFigure, label: str) -> tuple[Span, ...]:
    """What the source calls the figure, as one stretch of its own words that a person can be asked about."""
    others = [
        each for other in ("entity", "field", "scope") if other != label for each in question.names(other)
    ]
    theirs = {key for name in others for term in name.terms for key in term.keys}
    runs: list[list[tuple[Term, Span]]] = []
    for term, where in figure.own_terms:
        is_a_bound = term.marked("upper_bound", "lower_bound")
        if (span := where.span(term.tokens)) and not (is_a_bound or is_said(term, theirs)):
            gap = question.figures.page.text[runs[-1][-1][1].end : span.start] if runs else "|"
            if gap in (" ", "-", " of ", " and ", " và ", " & ") and runs[-1][-1][1].end < span.start:
                runs[-1].append((term, span))
            else:
                runs.append([(term, span)])
    if not runs:
        return ()
    start = figure.place.span.start
    best = max(runs, key=lambda run: (any(term.is_specific for term, _ in run), -abs(run[-1][1].end - start)))
    return (Span(best[0][1].start, best[-1][1].end),)


def is_distinct(question: Question, label: str, at: tuple[Span, ...]) -> bool:
    """Whether a reviewer has said that these words of the source name something else."""
    apart = question.policy.distinct_from(label, getattr(question.fact, label))
    return any(name_key(span.of(question.figures.page.text)) in map(name_key, apart) for span in at)
