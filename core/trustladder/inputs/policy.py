"""The policy file: read strictly, since a key that is silently ignored changes grades."""

import json
import re
import reprlib
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictBool, ValidationError

from trustladder.errors import InputError
from trustladder.inputs.cells import storable
from trustladder.inputs.fences import unfenced
from trustladder.inputs.files import decode, read_file, refusal
from trustladder.inputs.headers import meant
from trustladder.inputs.json_text import json_values, looks_like_json
from trustladder.rules.policy import NAME_TABLES, EntityPolicy, FieldPolicy, NamePolicy, Policy, ScopePolicy
from trustladder.rules.urls import host_of
from trustladder.text.words import name_key

T = TypeVar("T")
_KINDS: dict[str, type[NamePolicy]] = {"entities": EntityPolicy, "fields": FieldPolicy, "scopes": ScopePolicy}
_DOMAIN = re.compile(r"(https?://|\*?\.)?(?P<site>[^\s@*,;]+)")
_BRIEFLY = reprlib.Repr()  # a value may be nested too deeply for repr
_BRIEFLY.maxstring = 80
_ONE_WORD_DOMAINS = ("gov", "edu", "mil", "int", "localhost")
_CAUSES = {  # our message for each of pydantic's errors
    "model_type": "not_a_table",
    "dict_type": "not_a_table",
    "tuple_type": "not_a_list",
    "int_type": "not_days",
    "greater_than_equal": "not_days",
    "bool_type": "not_a_switch",
}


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


def _name(value: object) -> str:
    if not isinstance(value, str) or not name_key(value):
        raise ValueError("not_a_name")
    return storable(value).strip()


def _domain(value: object) -> str:
    entry = storable(value).strip() if isinstance(value, str) else ""
    parts = _DOMAIN.fullmatch(entry)
    host = host_of(f"https://{parts['site']}") if parts else ""
    if "." not in host and host not in _ONE_WORD_DOMAINS:
        raise ValueError("not_a_domain")
    return entry


def _text_keys(table: object) -> object:
    return {storable(str(key)): each for key, each in table.items()} if isinstance(table, Mapping) else table


_Table = Annotated[T, BeforeValidator(_text_keys)]
_Days = Annotated[int, Field(strict=True, ge=0)]
_Names = tuple[Annotated[Any, AfterValidator(_name)], ...]
_Domains = tuple[Annotated[Any, AfterValidator(_domain)], ...]


class _EntityTable(BaseModel, extra="forbid"):
    aliases: _Names | None = None
    official: _Domains | None = None
    distinct: _Names | None = None


class _FieldTable(BaseModel, extra="forbid"):
    aliases: _Names | None = None
    fresh_days: _Days | None = None
    distinct: _Names | None = None


class _ScopeTable(BaseModel, extra="forbid"):
    aliases: _Names | None = None
    distinct: _Names | None = None


class _PolicyFile(BaseModel, extra="forbid"):
    fresh_days: _Days | None = None
    strict: StrictBool | None = None
    official: _Domains | None = None
    press: _Domains | None = None
    secondary: _Domains | None = None
    owners: tuple[_Domains, ...] | None = None
    entities: _Table[dict[str, _Table[_EntityTable]]] | None = None
    fields: _Table[dict[str, _Table[_FieldTable]]] | None = None
    scopes: _Table[dict[str, _Table[_ScopeTable]]] | None = None


def _policy(table: object, file: str) -> Policy:
    try:
        settings = _PolicyFile.model_validate(_text_keys(table)).model_dump(exclude_none=True)
    except ValidationError as error:
        raise _explained(error.errors()[0], file) from None
    for key in _KINDS:
        settings[key] = _named(settings.get(key, {}), key, file)
    return Policy(**settings)


def _named(tables: Mapping[str, Any], key: str, file: str) -> dict[str, NamePolicy]:
    """Entities, fields or scopes by name. A name or an alias may stand for only one of them."""
    named = {}
    stands_for: dict[str, str] = {}
    for name, settings in tables.items():
        if not name_key(name):
            raise _refused("not_a_name", file, [key], name)
        named[name.strip()] = rules = _KINDS[key](**settings)
        for alias in (name.strip(), *rules.aliases):
            if (other := stands_for.setdefault(name_key(alias), name)) != name:
                raise _refused("shared_name", file, [key, name], name=alias, other=other)
        for other in rules.distinct:
            if stands_for.get(name_key(other)) == name:
                raise _refused("same_and_distinct", file, [key, name], name=other)
    return named


def _explained(error: Mapping[str, Any], file: str) -> InputError:
    path = [step for step in error["loc"] if isinstance(step, str)]
    if error["type"] != "extra_forbidden":
        return _refused(_CAUSES.get(error["type"]) or str(error["ctx"]["error"]), file, path, error["input"])
    allowed = [field.name for field in fields(_KINDS[path[0]] if path[1:] else Policy)]
    if path[-1] in _PolicyFile.model_fields:
        return _refused("misplaced", file, path)
    if suggestion := meant(path[-1], allowed, likeness=0.6):
        return _refused("misspelt", file, path, meant=suggestion)
    return _refused("unknown", file, path, allowed=", ".join(allowed))


def _refused(cause: str, file: str, path: list[str], value: object = None, **details: str) -> InputError:
    key = ".".join(step if re.fullmatch(r"[\w-]+", step, re.ASCII) else _toml(step) for step in path)
    found = storable(_BRIEFLY.repr(value))[:80]
    return refusal(f"policy.{cause}", file=file, key=key or file, found=found, **details)
