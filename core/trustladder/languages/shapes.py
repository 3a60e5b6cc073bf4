"""What each file of a language must hold. The English files say what the entries are for."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, RootModel, ValidationError

Table: TypeAlias = dict[str, Any]


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a valid pattern: {error}") from None
    return pattern


Listed: TypeAlias = str  # phrases with commas between them
Pattern = Annotated[str, Field(min_length=1), AfterValidator(_compiles)]
Number = Annotated[str, Field(pattern=r"^\d+(\.\d+|e\d+)?$")]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class QuantityWords(Shape):
    weak_number: Listed
    number_glue: Listed
    and_a_half: Listed
    last_digit: Listed = ""
    point: dict[Number, Listed]
    unclear: Listed
    rupee_scale: dict[Number, Listed] = {}
    coin_letter: dict[str, Listed] = {}
    free: Listed
    per_word: Listed
    minus: Listed
    range_word: Listed
    between: Listed = ""
    unit_note: Listed
    unit_exception: Listed
    securities: Listed
    neutral: Listed
    times: dict[Number, Listed]
    scale: dict[Number, Listed]
    money_scale: dict[Number, Listed] = {}
    clock: dict[Number, Listed] = {}
    part_of_day: dict[Number, Listed] = {}
    currency: dict[str, Listed]
    measure: dict[str, Listed]
    count: dict[str, Listed]
    each: dict[str, Listed]
    rate: dict[str, Listed]


class Negators(Shape):
    words: Listed
    prefixes: Listed
    harmless: Listed


class WordsFile(Shape):
    borrows: Listed
    decimal_mark: Literal[".", ","]
    day_first: bool
    noun_first: bool
    letters: str
    function_words: Listed
    company_words: Listed
    bracketed: Listed
    opposing: Listed
    abbreviations: Listed
    placeholders: Listed
    offer_ended: list[Pattern]
    offer_ends: list[Pattern]
    no_charge: Pattern
    paid_for: list[Pattern]
    date_signs: Pattern
    dates: list[Pattern]
    scope_words: Listed
    lasting: Listed
    ranks: Listed
    passives: Listed
    credit: Listed
    sponsor_words: Listed
    release_words: Listed
    paid_for_paths: Listed
    date_names: dict[Number, Listed]
    ordinals: dict[Number, Listed]
    numbers: dict[Number, Listed]
    ordinal_endings: Listed
    cased_measures: dict[str, str]
    negators: Negators
    terms: QuantityWords
    alike: dict[str, Listed] = {}
    cues: dict[str, Listed]


class Sources(RootModel[dict[str, list[Pattern]]]):
    model_config = ConfigDict(strict=True, defer_build=True)


class Column(Shape):
    names: list[str]
    loosely: list[str]


class Headers(Shape):
    facts: dict[str, Column]
    sources: dict[str, Column]


class Citations(Shape):
    lists: Listed
    sources: Listed


class Framing(Shape):
    plain: Listed
    numbered: Listed


class Paraphrase(Shape):
    joining: Listed
    carrying: Listed
    passive: Listed
    limiting: Listed
    mutual: Listed
    same: str


class Drill(Shape):
    no_quote: str
    statement: str
    denied: list[str]
    invented_quote: list[str]
    added_claim: dict[str, str]
    units: dict[str, str]
    negations: dict[str, str]


class Glossary(Shape):
    measures: dict[str, Listed]
    qualifiers: dict[str, Listed]
    things: dict[str, Listed]


class Labels(Shape):
    native_word: Annotated[str, AfterValidator(_compiles)]
    code_headers: str
    byline: str
    plan_names: str
    optional_in_names: str
    other_companies: list[list[Listed]]
    year_end: Annotated[str, AfterValidator(_compiles)]
    length: Annotated[str, AfterValidator(_compiles)]
    period_header: Annotated[str, AfterValidator(_compiles)]
    term_header: Annotated[str, AfterValidator(_compiles)]
    marks: dict[str, Listed]


class Derived(Shape):
    words: dict[str, Listed]
    measures: dict[str, Listed]
    ratios: dict[str, Listed]


class Answers(Shape):
    values: dict[Literal["yes", "no"], Listed]
    words: dict[str, Listed]


class Concepts(Shape):
    """concepts.toml, which all languages share."""

    generic: str
    loosely_named: str
    not_sums: str
    unlike: list[str]
    implied_by: dict[str, str]
    kind_of: dict[str, str]


# Each file's shape, and its tables that must have the keys that they have in English ("" is the whole file).
SHAPES: dict[str, tuple[type[BaseModel], tuple[str, ...]]] = {
    "words": (WordsFile, ("cues", "date_names")),
    "sources": (Sources, ("",)),
    "headers": (Headers, ("facts", "sources")),
    "citations": (Citations, ()),
    "framing": (Framing, ()),
    "paraphrase": (Paraphrase, ()),
    "drill": (Drill, ()),
    "glossary": (Glossary, ()),
    "labels": (Labels, ("marks",)),
    "derived": (Derived, ("words", "measures")),
    "answers": (Answers, ("values", "words")),
}
_PLAINLY = {"missing": "missing", "extra_forbidden": "unknown"}


def faults_in(name: str, table: Table, english: Table) -> list[str]:
    """What is wrong with one language's `<name>.toml`, each fault after its key."""
    if name not in SHAPES:
        return []
    shape, alike = SHAPES[name]
    try:
        shape.model_validate(table)
    except ValidationError as error:
        return [
            f"{'.'.join(map(str, each['loc']))}: {_PLAINLY.get(each['type'], each['msg'])}"
            for each in error.errors()
        ]
    return [fault for part in alike for fault in _other_keys(part, table, english)]


def _other_keys(part: str, table: Table, english: Table) -> Iterator[str]:
    ours, theirs = (table[part], english[part]) if part else (table, english)
    for key in sorted(ours.keys() ^ theirs.keys()):
        yield f"{part}.{key}: {'unknown' if key in ours else 'missing'}".removeprefix(".")
