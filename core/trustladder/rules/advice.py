"""What would raise a finding to the next rung."""

from collections.abc import Iterator
from datetime import date

from trustladder.messages import Message, message
from trustladder.rules.evidence import Evidence, Freshness
from trustladder.rules.finding import Grade
from trustladder.rules.independence import Voice
from trustladder.rules.policy import Tier
from trustladder.rules.verdict import Flag


def to_raise(
    earned: Grade, evidence: list[Evidence], voices: list[Voice], strict: bool, as_of: date
) -> Iterator[Message]:
    """For a value that `earned` a grade from `voices`; `evidence` also has its facts that are held down."""
    if earned is Grade.LOW and all(Flag.AGENT_TEXT in each.flags for each in evidence):
        yield message("gate.advice", site=evidence[0].site)
    elif earned is Grade.LOW:
        yield _for_medium([each for each in evidence if each.is_official], as_of)
    elif earned is Grade.MEDIUM:
        yield from _for_high(evidence, voices, strict, as_of)


def _for_medium(official: list[Evidence], as_of: date) -> Message:
    if not official:
        return message("advice.official")
    newest = max(
        official, key=lambda each: (not each.is_stale, each.snapshot.published or date.min, each.site)
    )
    if newest.is_stale:
        return _outdated("advice.official", newest, as_of)
    if newest.freshness is Freshness.UNKNOWN:
        return message("advice.official_undated", site=newest.site)
    return _held_down(newest)


def _for_high(evidence: list[Evidence], voices: list[Voice], strict: bool, as_of: date) -> Iterator[Message]:
    yield message("advice.second_official" if strict else "advice.second")
    first = next(voice for voice in voices if any(each.is_official and each.is_fresh for each in voice))
    lead = next(each for each in first if each.is_official and each.is_fresh)
    others = {each.site: each for each in evidence if each.site != lead.site}
    for site, each in sorted(others.items())[:3]:
        if each in first:
            yield message("advice.not_independent", site=site, other=lead.site)
        elif each.tier is Tier.SECONDARY or (strict and each.tier is Tier.PRESS):
            yield message(f"advice.only_{each.tier}", site=site)
        elif each.is_stale:
            yield _outdated("advice.second", each, as_of)
        elif each.is_held_down:
            yield _held_down(each)
        else:
            yield message("advice.undated", site=site)


def _held_down(source: Evidence) -> Message:
    if Flag.ARCHIVED in source.flags:
        return message("advice.archived", site=source.site)
    if Flag.UNCONFIRMED in source.flags:
        return message("advice.unconfirmed", site=source.site)
    return message("advice.review")


def _outdated(key: str, source: Evidence, as_of: date) -> Message:
    verdict, published = source.checked.verdict, source.snapshot.published
    if published is None or verdict.ended or (verdict.valid_until and verdict.valid_until < as_of):
        return message(f"{key}_ended", site=source.site)
    return message(f"{key}_old", site=source.site, count=max(1, round((as_of - published).days / 30.44)))
