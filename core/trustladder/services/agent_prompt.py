"""A study's names as instructions for a research agent, so that its next facts meet those already there."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from trustladder.messages import say
from trustladder.rules.subjects import subject_of
from trustladder.services.runs import load_run
from trustladder.store.database import Store

_COLUMNS = (
    "entity",
    "field",
    "scope",
    "period",
    "quote",
    "value",
    "source_url",
)  # the quote before its value


@dataclass(frozen=True)
class StudyNames:
    """A study's names, one for each thing. They hold no figure, so an agent can't echo one."""

    scopes: dict[str, list[str]]  # by competitor
    fields: list[str]

    def prompt(self, language: str) -> str:
        names = {"competitors_and_their_scopes": self.scopes, "fields": self.fields}
        columns = (f"- {name}: {say(f'set_up.agent.{name}', language)}" for name in _COLUMNS)
        return "\n".join(
            [
                say("set_up.agent.task", language),
                "",
                *columns,
                "",
                json.dumps(names, ensure_ascii=False, indent=2),
            ]
        )

    def schema(self, language: str) -> dict[str, Any]:
        """The JSON schema of a facts file, in the subset that structured outputs take.

        Any scope is allowed.
        """
        columns: dict[str, dict[str, Any]] = {
            name: {"type": "string", "description": say(f"set_up.agent.{name}", language)}
            for name in _COLUMNS
        }
        for name, allowed in (("entity", list(self.scopes)), ("field", self.fields)):
            columns[name] |= {"enum": allowed} if allowed else {}
        return _object({"facts": {"type": "array", "items": _object(columns)}})


def names_of_study(store: Store, run_id: int | None) -> StudyNames:
    run = load_run(store, run_id)
    entities: dict[str, str] = {}
    plans: dict[str, dict[str, str]] = defaultdict(dict)
    fields: dict[object, tuple[int, str]] = {}
    for fact in (graded.fact for finding in run.findings for graded in finding.facts):
        subject = subject_of(fact, run.policy)
        if fact.entity:
            entity = entities.setdefault(subject.entity, run.policy.entity_name(fact.entity))
            plans[entity] |= (
                {subject.plan: subject.plan_name} if subject.plan not in ("", *plans[entity]) else {}
            )
        if fact.field:
            alone = subject_of(replace(fact, scope=None, period=None, value=""), run.policy, [subject.plan])
            # A price's terms go into its value.
            key = subject.measure, None if subject.is_price else alone.time
            says_more = sum(map(bool, (alone.plan, alone.period, alone.billing, alone.time)))
            if key not in fields or says_more < fields[key][0]:
                fields[key] = says_more, run.policy.field_name(fact.field)
    scopes = {entity: list(named.values()) for entity, named in plans.items()}
    return StudyNames(scopes, list(dict.fromkeys(name for _, name in fields.values())))


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
