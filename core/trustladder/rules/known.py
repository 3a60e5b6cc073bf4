"""The entities, fields and scopes that a run knows by name, from its policy and its facts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import Policy
from trustladder.text.alignment import occurrences
from trustladder.text.clean import clean
from trustladder.text.figures import RATIOS, Figure, Period, is_price
from trustladder.text.language import listed_in
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit, Phrases
from trustladder.text.words import Words, name_key

_COMPANY_WORDS, _SCOPE_WORDS = (
    Phrases((word, None) for word in listed_in(key)) for key in ("company_words", "scope_words")
)
_VALUES_SAMPLED = 5  # of each field, to learn what kind of figure it takes


class Names:
    """Things of one sort, each with the names it goes by. A thing is its own name's key."""

    def __init__(self, names: Mapping[str, set[str]]) -> None:
        self.names = {thing: _best_spelt(spellings) for thing, spellings in sorted(names.items())}
        # Its own name before another thing's alias or short form.
        entries = [(name, thing) for thing, spellings in self.names.items() for name in spellings]
        entries.sort(key=lambda entry: name_key(entry[0]) != entry[1])
        self._phrases = Phrases(entries)
        self._things = {name_key(name): thing for name, thing in reversed(entries)}
        self._named_in: WeakKeyDictionary[Page, set[str]] = WeakKeyDictionary()

    def thing_named(self, name: str) -> str:
        key = name_key(name)
        return self._things.get(key, key)

    def mentions(self, passage: Passage) -> list[Hit[str]]:
        return self._phrases.find(passage, loosely=True)

    def has_other_than(self, thing: str, page: Page) -> bool:
        """Whether the page names any other thing of this sort. Most pages don't, which settles it."""
        if page not in self._named_in:
            self._named_in[page] = {hit.meaning for hit in self._phrases.find(page, loosely=True)}
        return bool(self._named_in[page] - {thing})

    def proper_mentions(self, passage: Passage) -> list[Hit[str]]:
        """Without the ordinary words that a name shares: "for your team" is not the Team plan."""
        return [
            hit
            for hit in self.mentions(passage)
            if not passage.quote(hit.tokens).islower()
            or len(hit.tokens) > 1
            or any(name.islower() for name in self.names[hit.meaning])
        ]


@dataclass
class Known:
    policy: Policy
    entities: Names
    fields: Names
    scopes: Names
    values: Mapping[str, list[str]]  # some of each field's

    @classmethod
    def of(cls, facts: Iterable[GroundedFact], policy: Policy) -> "Known":
        entities = defaultdict(
            set, {name_key(n): {n, *rules.aliases} for n, rules in policy.entities.items()}
        )
        fields = defaultdict(set, {name_key(n): {n, *rules.aliases} for n, rules in policy.fields.items()})
        scopes, values = defaultdict(set), defaultdict(set)
        for fact in facts:
            if fact.entity:
                entities[name_key(policy.entity_name(fact.entity))].add(fact.entity)
            if fact.scope:
                scopes[name_key(fact.scope)].add(fact.scope)
            if fact.field:
                field = name_key(policy.field_name(fact.field))
                fields[field].add(fact.field)
                values[field].add(fact.value)
        entities.pop("", None)  # a name of punctuation alone
        _add_short_forms(entities, _COMPANY_WORDS, distinct=set(map(name_key, policy.entities)))
        _add_short_forms(scopes, _SCOPE_WORDS, distinct=set())
        sampled = {field: sorted(found)[:_VALUES_SAMPLED] for field, found in values.items()}
        return cls(policy, Names(entities), Names(fields), Names(scopes), sampled)

    def kinds_of(self, field: str) -> set[str]:
        """The kinds of figure that the run's facts give this field."""
        if field not in self._kinds:
            figures = (
                hit.meaning for value in self.values.get(field, ()) for hit in read_label(value).figures
            )
            self._kinds[field] = set(map(kind_of, figures))
        return self._kinds[field]

    @cached_property
    def _kinds(self) -> dict[str, set[str]]:
        return {}


def kind_of(figure: Figure) -> str:
    if isinstance(figure, Period):
        return "date"
    if figure.unit in RATIOS:
        return "ratio"
    return "money" if is_price(figure) else "other" if figure.unit else "bare"


@lru_cache(maxsize=4096)
def read_label(label: str) -> Passage:
    """An entity, field, period or scope, which many facts repeat."""
    return Passage(clean(label))


def count_in(page: Page, name: str) -> int:
    """How often a page has a name."""
    if name not in page.name_counts:
        words = read_label(name)
        page.name_counts[name] = len(list(occurrences(words, range(len(words)), page))) if words else 0
    return page.name_counts[name]


def period_named(label: str | None) -> Period | None:
    """The period that a fact's `period` stands for, if it is one that can be compared."""
    periods = read_label(label).periods if label else []
    return periods[0].meaning if len(periods) == 1 and periods[0].meaning.year else None


def last_day_of(label: str | None) -> date | None:
    """When a fact's `period` ends, be it one quarter or "2021-2023"."""
    periods = read_label(label).periods if label else []
    return periods[-1].meaning.end if periods else None


def _best_spelt(names: set[str]) -> list[str]:
    """Without a name typed bare beside its proper spelling: "vi y" would also match "vì ý"."""
    with_diacritics = {name_key(name) for name in names if not name.isascii()}
    return sorted(name for name in names if not (name.isascii() and name_key(name) in with_diacritics))


def _add_short_forms(things: dict[str, set[str]], generic: Phrases[None], distinct: set[str]) -> None:
    """A thing that is just the short form of one other is that other: "Team" and "Team plan"."""
    owners = defaultdict(set)
    for thing, names in things.items():
        names.update([short for name in names for short in _short_forms(name, generic)])
        for key in set(map(name_key, names)) - {thing}:
            owners[key].add(thing)
    for key, (owner, *others) in owners.items():
        if key in things and owner in things and not others and not {key, owner} <= distinct:
            things[owner] |= things.pop(key)


def _short_forms(name: str, generic: Phrases[None]) -> Iterator[str]:
    """The name without its generic words: "Mộc Lan" for "Siêu thị Mộc Lan", "Team" for "Team plan"."""
    words = Words(clean(name))
    start, stop = 0, len(words)
    hits = generic.find(words, loosely=True)
    for hit in hits:
        start = hit.stop if hit.start == start else start
    for hit in reversed(hits):
        stop = hit.start if hit.stop == stop else stop
    short = words.span(range(start, stop)).of(words.text) if start < stop else ""
    if len(short) > 2 and any(map(str.isalpha, short)):  # "Công ty 565" is not every 565
        yield short
