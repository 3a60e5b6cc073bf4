"""The other ways to a source that a run may take when the direct one does not give its quotes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.quote import LONGEST_QUOTE, is_placeholder
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.text.clean import clean
from trustladder.text.matching import matches
from trustladder.text.page import Page
from trustladder.text.words import Words


@dataclass(frozen=True)
class Detours:
    render: bool = False
    archive: bool = False
    quotes: Mapping[str, Collection[str]] = field(default_factory=dict)  # what is looked for, by source key

    def __bool__(self) -> bool:
        return self.render or self.archive

    def seeking(self, facts: Iterable[GroundedFact]) -> "Detours":
        quotes = defaultdict(set)
        for fact in facts:
            quotes[source_key(fact.source_url)].add(fact.quote)
        return replace(self, quotes=dict(quotes))

    def quotes_of(self, url: str) -> set[str]:
        """Those that a page could hold."""
        quotes = (quote for quote in self.quotes.get(source_key(url), ()) if len(quote) <= LONGEST_QUOTE)
        return {quote for quote in quotes if not is_placeholder(Words(clean(quote)))}


NO_DETOURS = Detours()


def held(quotes: set[str], snapshot: Snapshot) -> set[str]:
    page = Page(snapshot.text if quotes else "")
    return {quote for quote in quotes if any(matches(Words(clean(quote)), page))}
