"""Why a recommendation should wait, even though its finding may still be HIGH."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from trustladder.messages import Message, message
from trustladder.rules.check import stated_figures
from trustladder.rules.cross_check import Meaning
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Finding, GradedFact, Ruling
from trustladder.rules.outage import outage_of
from trustladder.rules.policy import Tier
from trustladder.rules.urls import host_of
from trustladder.rules.verdict import Flag


def doubts_about(finding: Finding, rested_on: Mapping[str, str]) -> Iterator[Message]:
    """One for each fact that awaits review, and each official one whose source has changed.

    `rested_on` has the values that its HIGH facts had when it was recommended, by their ids.
    """
    for graded in finding.facts:
        fact, is_official = graded.fact, graded.tier is Tier.OFFICIAL
        site, before = host_of(fact.source_url), rested_on.get(fact.id, fact.value)
        if _has_changed(graded) and (is_official or graded.needs_review):
            new = graded.verdict.new_figure
            yield _new_figure(site, fact.value, new) if new else message("recheck.doubt.changed", site=site)
        elif is_official and not _meaning(fact).agrees_with(_meaning(replace(fact, value=before))):
            yield _new_figure(site, before, fact.value)  # a reviewer has fixed the fact
        elif outage_of(graded):
            yield message("recheck.doubt.down", site=site)
        elif graded.needs_review:
            yield message("recheck.doubt.waits", id=fact.id)


def _has_changed(graded: GradedFact) -> bool:
    """Rejecting the fact does not make its source say the old figure again. Nor does an outage."""
    is_hidden = graded.verdict.had_changed and graded.ruling is Ruling.REJECT
    return Flag.SOURCE_CHANGED in graded.flags or is_hidden


def _new_figure(site: str, before: str, now: str) -> Message:
    return message("recheck.doubt.new_figure", site=site, before=before, now=now)


def _meaning(fact: GroundedFact) -> Meaning:
    return Meaning.of(fact, stated_figures(fact))
