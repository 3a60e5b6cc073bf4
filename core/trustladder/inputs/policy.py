"""The policy file: read strictly, since a key that is silently ignored changes grades."""

import json
import re
import reprlib
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from trustladder.errors import InputError
from trustladder.inputs.cells import storable
from trustladder.inputs.fences import unfenced
from trustladder.inputs.files import decode, read_file, refusal
from trustladder.inputs.headers import meant
from trustladder.inputs.json_text import json_values, looks_like_json
from trustladder.rules.policy import NAME_TABLES, EntityPolicy, FieldPolicy, NamePolicy, Policy, ScopePolicy
from trustladder.rules.urls import host_of
from trustladder.text.words import name_key

_DOMAIN = re.compile(r"(https?://|\*?\.)?(?P<site>[^\s@*,;]+)")
_BRIEFLY = reprlib.Repr()  # a value may be nested too deeply for repr
_BRIEFLY.maxstring = 80
_ONE_WORD_DOMAINS = ("gov", "edu", "mil", "int", "localhost")


def to_policy(policy: Policy | Mapping[str, Any] | str | Path | None) -> Policy:
    if policy is None:
        return Policy()
    if isinstance(policy, Policy):
        return policy
    if isinstance(policy, str | Path):
        return read_policy(read_file(policy), str(policy))
    return _policy(policy, "policy")


def read_policy(data: bytes, name: str) -> Policy:
    """A policy in TOML, or the same in JSON."""
    text = unfenced(decode(data, name), name).replace("\u00a0", " ")  # as pasted from a web page
    if not text.strip():
        raise refusal("policy.empty", file=name)
    if looks_like_json(text):
        values = [value for _, value in json_values(text, name)]
        return _policy(values[0] if len(values) == 1 else values, name)
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise refusal("policy.not_toml", file=name, cause=str(error)) from None
    return _policy(table, name)


def policy_toml(policy: Policy) -> str:
    """The text of a file that reads back as this policy."""
    sections = [_toml_lines(policy)]
    for label, table in NAME_TABLES.items():
        named = policy.named(label)
        sections += [f"[{table}.{_toml(name)}]\n{_toml_lines(rules)}" for name, rules in named.items()]
    return "\n".join(sections)


def _toml_lines(rules: Policy | NamePolicy) -> str:
    values = {field.name: getattr(rules, field.name) for field in fields(rules)}
    return "".join(
        f"{key} = {_toml(value)}\n"
        for key, value in values.items()
        if value not in (None, ()) and not isinstance(value, Mapping)
    )


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


@dataclass(frozen=True)
class _Setting:
    """A value in the policy, with the key to name when it is wrong."""

    value: Any
    file: str
    key: str

    def refuse(self, cause: str, **details: str) -> InputError:
        found = storable(_BRIEFLY.repr(self.value))[:80]
        return refusal(f"policy.{cause}", file=self.file, key=self.key or self.file, found=found, **details)

    def table(self) -> dict[str, "_Setting"]:
        if not isinstance(self.value, Mapping):
            raise self.refuse("not_a_table")
        settings = {}
        for key, value in self.value.items():
            name = storable(str(key))
            step = name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _toml(name)
            settings[name] = _Setting(value, self.file, f"{self.key}.{step}".lstrip("."))
        return settings

    def items(self) -> list["_Setting"]:
        if not isinstance(self.value, list | tuple | set | frozenset):
            raise self.refuse("not_a_list")
        return [_Setting(item, self.file, self.key) for item in self.value]

    def days(self) -> int:
        if type(self.value) is not int or self.value < 0:
            raise self.refuse("not_days")
        return self.value

    def switch(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.refuse("not_a_switch")
        return self.value

    def name(self) -> str:
        if not isinstance(self.value, str) or not name_key(self.value):
            raise self.refuse("not_a_name")
        return storable(self.value).strip()

    def domain(self) -> str:
        entry = storable(self.value).strip() if isinstance(self.value, str) else ""
        parts = _DOMAIN.fullmatch(entry)
        host = host_of(f"https://{parts['site']}") if parts else ""
        if "." not in host and host not in _ONE_WORD_DOMAINS:
            raise self.refuse("not_a_domain")
        return entry

    def domains(self) -> tuple[str, ...]:
        return tuple(item.domain() for item in self.items())


def _policy(table: object, file: str) -> Policy:
    return Policy(**_settings(_Setting(table, file, ""), Policy))


def _settings(table: _Setting, kind: type[Policy | NamePolicy]) -> dict[str, Any]:
    allowed = [field.name for field in fields(kind)]
    settings = {}
    for key, setting in table.table().items():
        if key in allowed:
            if setting.value is not None:
                settings[key] = _read(key, setting)
        elif key in (field.name for field in fields(Policy)):
            raise setting.refuse("misplaced")
        elif suggestion := meant(key, allowed, likeness=0.6):
            raise setting.refuse("misspelt", meant=suggestion)
        else:
            raise setting.refuse("unknown", allowed=", ".join(allowed))
    return settings


def _read(key: str, setting: _Setting) -> object:
    match key:
        case "fresh_days":
            return setting.days()
        case "strict":
            return setting.switch()
        case "aliases" | "distinct":
            return tuple(item.name() for item in setting.items())
        case "owners":
            return tuple(group.domains() for group in setting.items())
        case "entities":
            return _named(setting, EntityPolicy)
        case "fields":
            return _named(setting, FieldPolicy)
        case "scopes":
            return _named(setting, ScopePolicy)
        case _:
            return setting.domains()


def _named(table: _Setting, kind: type[NamePolicy]) -> dict[str, object]:
    """Entities, fields or scopes by name. A name or an alias may stand for only one of them."""
    named: dict[str, object] = {}
    stands_for: dict[str, str] = {}
    for key, setting in table.table().items():
        name = _Setting(key, table.file, table.key).name()
        named[name] = rules = kind(**_settings(setting, kind))
        for alias in (name, *rules.aliases):
            if (other := stands_for.setdefault(name_key(alias), key)) != key:
                raise setting.refuse("shared_name", name=alias, other=other)
        for other in rules.distinct:
            if stands_for.get(name_key(other)) == key:
                raise setting.refuse("same_and_distinct", name=other)
    return named
