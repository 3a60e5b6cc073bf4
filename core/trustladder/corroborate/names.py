"""The entities, fields and scopes that a run knows by name, from its policy and its facts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from trustladder.rules.fact import GroundedFact
from trustladder.rules.labels import read_label
from trustladder.rules.policy import Policy
from trustladder.text.alignment import occurrences
from trustladder.text.clean import clean
from trustladder.text.language import listed_in
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit, Phrases
from trustladder.text.words import Words, name_key

_COMPANY_WORDS, _SCOPE_WORDS = (
    Phrases((word, None) for word in listed_in(key)) for key in ("company_words", "scope_words")
)


class Names:
    """Things of one sort, each with the names it goes by. A thing is its own name's key."""

    def __init__(self, names: Mapping[str, set[str]]) -> None:
        self.names = {thing: _best_spelt(spellings) for thing, spellings in sorted(names.items())}
        # Its own name before another thing's alias or short form.
        entries = [(name, thing) for thing, spellings in self.names.items() for name in spellings]
        entries.sort(key=lambda entry: name_key(entry[0]) != entry[1])
        self._phrases = Phrases(entries)
        self._things = {name_key(name): thing for name, thing in reversed(entries)}

    def thing_named(self, name: str) -> str:
        key = name_key(name)
        return self._things.get(key, key)

    def mentions(self, passage: Passage) -> list[Hit[str]]:
        return self._phrases.find(passage, loosely=True)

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

    @classmethod
    def of(cls, facts: Iterable[GroundedFact], policy: Policy) -> "Known":
        entities = defaultdict(
            set, {name_key(n): {n, *rules.aliases} for n, rules in policy.entities.items()}
        )
        fields = defaultdict(set, {name_key(n): {n, *rules.aliases} for n, rules in policy.fields.items()})
        scopes = defaultdict(set)
        for fact in facts:
            if fact.entity:
                entities[name_key(policy.entity_name(fact.entity))].add(fact.entity)
            if fact.scope:
                scopes[name_key(fact.scope)].add(fact.scope)
            if fact.field:
                fields[name_key(policy.field_name(fact.field))].add(fact.field)
        entities.pop("", None)  # a name of punctuation alone
        _add_short_forms(entities, _COMPANY_WORDS, distinct=set(map(name_key, policy.entities)))
        _add_short_forms(scopes, _SCOPE_WORDS, distinct=set())
        return cls(policy, Names(entities), Names(fields), Names(scopes))

    def is_named_in(self, entity: str, page: Page) -> bool:
        names = self.entities.names.get(self.entities.thing_named(self.policy.entity_name(entity)), [entity])
        spelt = filter(None, map(read_label, names))
        return any(True for words in spelt for _ in occurrences(words, range(len(words)), page))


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
