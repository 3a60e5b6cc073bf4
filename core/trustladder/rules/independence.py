"""Which sources speak with one voice: those with one owner, paid-for pages and reprints."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from trustladder.rules.evidence import Evidence
from trustladder.rules.policy import EntityPolicy, Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.text.language import in_every_language
from trustladder.text.words import Words, name_key

Voice = list[Evidence]

_REPRINT_SHARE = 0.5  # of the shorter text
_RUN = 4  # words
_PAID_FOR = re.compile(rf"[\s#*(\[_]*(?:{'|'.join(in_every_language('paid_for'))})", re.IGNORECASE)
_NAMES_A_SPONSOR = re.compile(r"\b(?:by|with|bởi|do)\b \S|: ?\S", re.IGNORECASE)
_RELEASE_PATH = re.compile(r"/(?:press-?releases?|thong-cao-bao-chi|sponsored|advertorial|tin-tai-tro)/")
_LONGEST_LABEL = 200
_LINES_FROM_THE_TOP = 4


def voices(evidence: Sequence[Evidence], policy: Policy) -> list[Voice]:
    """The evidence in groups that are independent of each other."""
    if len(evidence) < 2:
        return [[each] for each in evidence]
    groups: list[tuple[set[str], Voice]] = []
    for each in evidence:
        owners = _owners(each, policy)
        sharing = [group for group in groups if group[0] & owners]
        groups = [group for group in groups if not group[0] & owners]
        groups.append(
            (
                owners.union(*(names for names, _ in sharing)),
                [*(e for _, voice in sharing for e in voice), each],
            )
        )
    found = [voice for _, voice in groups]
    leader = list(range(len(found)))
    for one, other in combinations(range(len(found)), 2):
        if leader[one] != leader[other] and _share_a_text(found[one], found[other]):
            leader = [leader[one] if each == leader[other] else each for each in leader]
    return [
        [each for number, voice in enumerate(found) if leader[number] == lead for each in voice]
        for lead in sorted(set(leader))
    ]


def _owners(evidence: Evidence, policy: Policy) -> set[str]:
    snapshot, entity = evidence.snapshot, evidence.checked.fact.entity
    owners = policy.owners_of(snapshot.final_url)
    if entity:
        name = policy.entity_name(entity)
        rules = policy.entities.get(name, EntityPolicy())
        if is_paid_for(snapshot, (name, *rules.aliases)):
            owners |= {name if name in policy.entities else name_key(name)}
    return owners


def is_paid_for(snapshot: Snapshot, names: Sequence[str]) -> bool:
    """Whether the page is marked as the press release or sponsored content of whoever has these names."""
    if _RELEASE_PATH.search(snapshot.final_url):
        return True
    for label, is_prominent in _labels(snapshot.text):
        names_it = any(f" {name_key(name)} " in f" {name_key(label)} " for name in names)
        if names_it or (is_prominent and not _names_another_sponsor(label)):
            return True
    return False


def _names_another_sponsor(label: str) -> bool:
    return bool(_NAMES_A_SPONSOR.search(label)) and not re.search(
        r"release|wire|thông cáo", label, re.IGNORECASE
    )


@lru_cache(maxsize=64)
def _labels(text: str) -> list[tuple[str, bool]]:
    """Lines that mark a page as paid for, and whether each stands by the headline or closes the text.

    Elsewhere, a bare "Sponsored" is a menu entry or heads a box of adverts.
    """
    lines = [line for line in text.splitlines() if line.strip()]
    headline = next((number for number, line in enumerate(lines) if line.startswith("# ")), 0)
    labels = []
    for number, line in enumerate(lines):
        for part in (line[:_LONGEST_LABEL], *line[-_LONGEST_LABEL:].split(". ")[1:]):
            if found := _PAID_FOR.match(part):
                is_label = len(part) - found.end() < 60 or "wire" in found.group().lower()
                prominent = -2 <= number - headline <= _LINES_FROM_THE_TOP or number == len(lines) - 1
                labels += [(part, prominent)] if is_label or prominent else []
    return labels


def _share_a_text(one: Voice, other: Voice) -> bool:
    ours, theirs = ({each.snapshot.article or each.snapshot.text for each in voice} for voice in (one, other))
    return any(_is_reprint(_runs(a), _runs(b)) for a in ours for b in theirs)


def _is_reprint(one: frozenset[int], other: frozenset[int]) -> bool:
    return len(one & other) > _REPRINT_SHARE * min(len(one), len(other))


@lru_cache(maxsize=64)
def _runs(text: str) -> frozenset[int]:
    """Every run of a few words, hashed."""
    bases = Words(text[:100_000]).bases
    return frozenset(map(hash, zip(*(bases[start:] for start in range(_RUN)), strict=False)))
