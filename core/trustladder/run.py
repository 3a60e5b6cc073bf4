"""A batch of facts, verified and graded as of one day."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from trustladder.messages import DEFAULT_LANGUAGE
from trustladder.monitor.suspicion import suspicion
from trustladder.rules.finding import Finding, GradedFact
from trustladder.rules.outage import unchecked
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Outage


@dataclass(frozen=True, repr=False)
class Run:
    facts: tuple[GradedFact, ...]  # in the order they were given
    findings: tuple[Finding, ...]
    snapshots: Mapping[str, Snapshot]  # by source key
    policy: Policy
    as_of: date

    def to_dict(self, language: str = DEFAULT_LANGUAGE) -> dict[str, Any]:
        """What `trustladder verify --json` prints."""
        return {
            "as_of": self.as_of.isoformat(),
            "facts": [_fact_json(graded, language) for graded in self.facts],
            "findings": [_finding_json(finding, language) for finding in self.findings],
        }

    def __repr__(self) -> str:
        return f"<Run of {len(self.facts)} facts as of {self.as_of}>"


def _fact_json(graded: GradedFact, language: str) -> dict[str, Any]:
    fact, better, formula = graded.fact, graded.verdict.suggestion, graded.verdict.formula
    return {
        "id": fact.id,
        "status": graded.verdict.status.value,
        "flags": [flag.value for flag in graded.flags],
        "grade": graded.grade.value,
        "needs_review": graded.needs_review,
        "tier": graded.tier and graded.tier.value,
        "published": graded.published and graded.published.isoformat(),
        "found_at": graded.verdict.found_at,
        "suspicion": suspicion(graded.scores),
        "binding": {each.label: each.result.value for each in graded.binding},
        "suggestion": better
        and {"value": better.value, "quote": better.quote, "source_url": better.source_url},
        "new_figure": graded.verdict.new_figure,
        "not_rechecked": outage_json(unchecked(graded)),
        "formula": formula and formula.text,
        "operands": [
            {"figure": each.figure, "labels": each.labels, "page": each.page}
            for each in (formula.operands if formula else ())
        ],
        "reason": graded.reason.say(language),
        "not_judged": graded.verdict.not_judged and graded.verdict.not_judged.say(language),
        "decision": graded.ruling and graded.ruling.value,
        "value": fact.value,
        "source_url": fact.source_url,
        "quote": fact.quote,
        "entity": fact.entity,
        "field": fact.field,
        "period": fact.period,
        "scope": fact.scope,
        "claim": fact.claim,
        "agent": fact.agent,
        "extra": dict(fact.extra),
    }


def outage_json(outage: Outage | None) -> dict[str, str | None] | None:
    if outage is None:
        return None
    return {
        "last_grade": outage.grade,
        "graded_on": outage.graded_on.isoformat() if outage.graded_on else None,
    }


def _finding_json(finding: Finding, language: str) -> dict[str, Any]:
    return {
        "entity": finding.entity,
        "field": finding.field,
        "period": finding.period,
        "scope": finding.scope,
        "facts": [graded.fact.id for graded in finding.facts],
        "cross_check": finding.cross_check and finding.cross_check.value,
        "resolved_by": finding.resolved_by and finding.resolved_by.value,
        "value": finding.value,
        "values": [{"value": side.value, "facts": list(side.facts)} for side in finding.sides],
        "independent_sources": finding.independent_sources,
        "grade": finding.grade.value,
        "not_rechecked": outage_json(unchecked(finding)),
        "recommendable": finding.recommendable,
        "reason": finding.reason.say(language),
        "to_raise": [step.say(language) for step in finding.to_raise],
    }
