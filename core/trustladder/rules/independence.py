"""Which sources speak with one voice: those with one owner, paid-for pages and reprints."""

from collections.abc import Sequence
from functools import lru_cache

from trustladder.rules.evidence import Evidence
from trustladder.rules.paid_for import is_paid_for
from trustladder.rules.policy import EntityPolicy, Policy
from trustladder.text.words import Words, name_key

Voice = list[Evidence]

_REPRINT_SHARE = 0.5  # of the shorter text
_RUN = 4  # words


def voices(evidence: Sequence[Evidence], policy: Policy) -> list[Voice]:
    """The evidence in groups that are independent of each other."""
    if len(evidence) < 2:
        return [[each] for each in evidence]
    owners = {each: _owners(each, policy) for each in evidence}
    groups: list[Voice] = []
    for each in evidence:
        joined: Voice = [each]
        apart = []
        for voice in groups:
            if any(owners[each] & owners[other] for other in voice) or _is_reprinted(each, voice):
                joined += voice
            else:
                apart.append(voice)
        groups = [*apart, joined]
    return groups


def _owners(evidence: Evidence, policy: Policy) -> set[str]:
    snapshot, entity = evidence.snapshot, evidence.checked.fact.entity
    owners = policy.owners_of(snapshot.final_url)
    if entity:
        name = policy.entity_name(entity)
        rules = policy.entities.get(name, EntityPolicy())
        if is_paid_for(snapshot, (name, *rules.aliases)):
            owners |= {name if name in policy.entities else name_key(name)}
    return owners


def _is_reprinted(evidence: Evidence, voice: Voice) -> bool:
    """Whether most of its text is in one of the others, or most of theirs in it."""
    ours = _runs(evidence.snapshot.article or evidence.snapshot.text)
    others = map(_runs, {each.snapshot.article or each.snapshot.text for each in voice})
    return any(len(ours & theirs) > _REPRINT_SHARE * min(len(ours), len(theirs)) for theirs in others)


@lru_cache(maxsize=64)
def _runs(text: str) -> frozenset[int]:
    """Every run of a few words, hashed."""
    bases = Words(text[:100_000]).bases
    return frozenset(map(hash, zip(*(bases[start:] for start in range(_RUN)), strict=False)))
