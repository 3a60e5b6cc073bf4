"""All the words of one language lie in one folder. This reads them, and refuses a folder with a fault."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

from trustladder.languages.shapes import Concepts, Table, faults_in

MODEL = "en"  # the language whose keys the others must have
_ROOT = files(__package__)
CODES = tuple(sorted(each.name for each in _ROOT.iterdir() if each.is_dir() and each.name[0].isalpha()))


class LanguageError(ValueError):
    """A fault in a language's folder. In English only, since the messages may be what is at fault."""

    def __init__(self, code: str, name: str, fault: str) -> None:
        super().__init__(f"languages/{code}/{name}.toml: {fault}")


def listed(words: str) -> list[str]:
    """The phrases of a list that is written with commas."""
    return [" ".join(word.split()) for word in words.split(",") if word.strip()]


@cache
def read(name: str) -> dict[str, Table]:
    """Each language's `<name>.toml` by its code, checked against its entry in `shapes.SHAPES`, if any."""
    tables = {code: _table(code, name) for code in CODES}
    for code in (MODEL, *(code for code in CODES if code != MODEL)):
        if faults := faults_in(name, tables[code], tables[MODEL]):
            raise LanguageError(code, name, "; ".join(faults))
    return tables


@cache
def cues(code: str) -> dict[str, list[str]]:
    """A language's cue phrases by kind, with every word of an `[alike]` list in place of its `{name}`."""
    words = read("words")[code]
    alike = {f"{{{name}}}": listed(each) for name, each in words.get("alike", {}).items()}

    def spelt_out(kind: str) -> Iterator[str]:
        for parts in map(str.split, listed(words["cues"][kind])):
            if unknown := [part for part in parts if "{" in part and part not in alike]:
                raise LanguageError(code, "words", f"cues.{kind}: {unknown[0]} is not under [alike]")
            yield from map(" ".join, product(*(alike.get(part, [part]) for part in parts)))

    return {kind: list(spelt_out(kind)) for kind in words["cues"]}


@cache
def concepts() -> Concepts:
    """How the glossaries' concepts relate."""
    return Concepts.model_validate(tomllib.loads((_ROOT / "concepts.toml").read_text(encoding="utf-8")))


@cache
def catalogue(code: str) -> dict[str, str]:
    """A language's messages, each under its key "file.table.name"."""
    found: dict[str, str] = {}
    for file in (_ROOT / MODEL / "messages").iterdir():
        stem = file.name.removesuffix(".toml")
        found.update(_flattened(code, stem, stem, _table(code, f"messages/{stem}")))
    for key in sorted(found.keys() ^ catalogue(MODEL).keys()) if code != MODEL else ():
        if not (key.endswith("_one") and key.removesuffix("_one") in found):  # not every language needs these
            stem, _, name = key.partition(".")
            raise LanguageError(
                code, f"messages/{stem}", f"{name}: {'unknown' if key in found else 'missing'}"
            )
    return found


def _table(code: str, name: str) -> Table:
    try:
        return tomllib.loads((_ROOT / code / f"{name}.toml").read_text(encoding="utf-8"))
    except FileNotFoundError:
        raise LanguageError(code, name, "the file is missing") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise LanguageError(code, name, f"not valid TOML: {error}") from None


def _flattened(code: str, stem: str, prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        key = f"{prefix}.{name}"
        if isinstance(entry, dict):
            yield from _flattened(code, stem, key, entry)
        elif isinstance(entry, str):
            yield key, entry
        else:
            raise LanguageError(code, f"messages/{stem}", f"{key.partition('.')[2]}: should be a string")
