"""Which sources speak with one voice: those with one owner, paid-for pages and reprints."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations

from trustladder.rules.evidence import Evidence
from trustladder.rules.paid_for import is_paid_for
from trustladder.rules.policy import EntityPolicy, Policy
from trustladder.text.words import Words, name_key

Voice = list[Evidence]

_REPRINT_SHARE = 0.5  # of the shorter text
_FEW_TEXTS = 12  # up to which it is quicker to compare every pair
_RUN = 4  # words


def voices(evidence: Sequence[Evidence], policy: Policy) -> list[Voice]:
    """The evidence in groups that are independent of each other."""
    if len(evidence) < 2:
        return [[each] for each in evidence]
    ties = _Ties()
    for each in evidence:
        for owner in _owners(each, policy):
            ties.join(each, ("owner", owner))
    if len({ties.root(each) for each in evidence}) > 1:
        texts = {each: each.snapshot.article or each.snapshot.text for each in evidence}
        runs = {text: _runs(text) for text in set(texts.values())}
        for each, text in texts.items():
            if runs[text]:
                ties.join(each, text)
        _join_reprints(runs, ties)
    groups: dict[Hashable, Voice] = defaultdict(list)
    for each in reversed(evidence):
        groups[ties.root(each)].append(each)
    return list(reversed(groups.values()))


class _Ties:
    """Facts, owners and texts. Those that are tied, however indirectly, have one root."""

    def __init__(self) -> None:
        self._above: dict[Hashable, Hashable] = {}

    def root(self, item: Hashable) -> Hashable:
        passed = []
        while item in self._above:
            passed.append(item)
            item = self._above[item]
        self._above |= dict.fromkeys(passed, item)
        return item

    def join(self, one: Hashable, other: Hashable) -> None:
        if (ours := self.root(one)) != (theirs := self.root(other)):
            self._above[ours] = theirs


def _owners(evidence: Evidence, policy: Policy) -> set[str]:
    snapshot, entity = evidence.snapshot, evidence.checked.fact.entity
    owners = policy.owners_of(snapshot.final_url)
    if entity:
        name = policy.entity_name(entity)
        rules = policy.entities.get(name, EntityPolicy())
        if is_paid_for(snapshot, (name, *rules.aliases)):
            owners |= {name if name in policy.entities else name_key(name)}
    return owners


def _join_reprints(runs: Mapping[str, frozenset[int]], ties: _Ties) -> None:
    """Ties two texts when most of one is in the other."""
    for one, other in combinations(runs, 2) if len(runs) <= _FEW_TEXTS else _likely_reprints(runs, ties):
        ours, theirs = runs[one], runs[other]
        if len(ours & theirs) > _REPRINT_SHARE * min(len(ours), len(theirs)):
            ties.join(one, other)


def _likely_reprints(runs: Mapping[str, frozenset[int]], ties: _Ties) -> Iterator[tuple[str, str]]:
    """A text that holds most of another holds some of its rarer half, which menus and notices are not in."""
    counts = Counter(chain.from_iterable(runs.values()))
    holders: dict[int, dict[Hashable, list[str]]] = defaultdict(dict)  # longer texts, by run and root
    for text in sorted(runs, key=lambda text: -len(runs[text])):
        shared = sorted((run for run in runs[text] if counts[run] > 1), key=counts.__getitem__)
        rarer = shared[: max(0, len(shared) - int(_REPRINT_SHARE * len(runs[text])))]
        tried = set()
        for tied in (tied for run in rarer for tied in holders[run].values()):
            for other in tied:
                if ties.root(other) == ties.root(text):
                    break
                if other not in tried:
                    tried.add(other)
                    yield text, other
        root = ties.root(text)
        for run in shared:
            holders[run].setdefault(root, []).append(text)


@lru_cache(maxsize=64)
def _runs(text: str) -> frozenset[int]:
    """Every run of a few words, hashed."""
    bases = Words(text[:100_000]).bases
    return frozenset(map(hash, zip(*(bases[start:] for start in range(_RUN)), strict=False)))
