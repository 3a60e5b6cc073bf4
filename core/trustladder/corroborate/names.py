"""Whether a page names a competitor at all, told without reading any of its sentences."""

from collections.abc import Iterator
from functools import cached_property

from trustladder.rules.labels import read_label
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.text.clean import clean
from trustladder.text.language import listed_in
from trustladder.text.phrases import Phrases
from trustladder.text.words import Words

_COMPANY_WORDS = Phrases((word, None) for word in listed_in("company_words"))


class PageNames:
    def __init__(self, page: Snapshot) -> None:
        self._page = page
        self._known: dict[str, bool] = {}

    def __contains__(self, name: str) -> bool:
        """`name` is one of `names_of`."""
        if name not in self._known:
            self._known[name] = f" {name} " in self._words
        return self._known[name]

    @cached_property
    def _words(self) -> str:
        return " ".join(["", *Words(clean(self._page.title or "")).bases, *Words(self._page.text).bases, ""])


def names_of(entity: str, policy: Policy) -> Iterator[str]:
    """Each of its names in bare words, without those of any company: "moc lan" for "Siêu thị Mộc Lan"."""
    for words in map(read_label, policy.names_of("entity", entity)):
        generic = {at for hit in _COMPANY_WORDS.find(words, loosely=True) for at in hit.tokens}
        own = [at for at in range(len(words)) if at not in generic]
        short = " ".join(words.bases[own[0] : own[-1] + 1]) if own else ""
        # "Công ty 565" is not every 565.
        yield short if len(short) > 2 and any(map(str.isalpha, short)) else " ".join(words.bases)
