"""Finding facts by words and names. A fact is indexed by its own words; aliases are resolved when asked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sqlalchemy import ColumnElement
from sqlmodel import and_, col, false, func, or_, select

from trustladder.messages import LANGUAGES, say
from trustladder.store.ledger import Ledger
from trustladder.store.tables import FactRow, QuestionRow
from trustladder.text.clean import clean
from trustladder.text.words import base

_PUNCTUATION = '·“”‘"?!:;()[]'
_GAP = "[^a-z0-9]+"  # these patterns must mean the same to Python, for SQLite, and to PostgreSQL
_SHORTEST_IN_URL = 3
_SEARCH, _ENTITY = col(FactRow.search), col(FactRow.entity)

_Condition = ColumnElement[bool]


def search_words(text: str) -> list[str]:
    """The text's words without case, diacritics or number separators, which databases fold differently."""
    return [base(word) for word in clean(text).split() if word.strip(".,")]


def found_by(ledger: Ledger, typed: str) -> _Condition:
    """The condition for a fact to have every word. The first competitor named must be the fact's own."""
    words = _words(typed) or search_words(typed)
    competitors = _competitors(ledger)
    other_names = [*_other_names(ledger), *((name, _ENTITY.in_(own)) for name, own in competitors.items())]
    named = _first_name(words, competitors)
    conditions = [_has(words, place, other_names) for place in range(len(words)) if place not in named]
    if not named:
        return and_(*conditions)
    name = words[named.start : named.stop]
    own = _ENTITY.in_(competitors[" ".join(name)])
    about_it = and_(or_(own, _ENTITY.is_(None) & _has_phrase([name])), *conditions)
    return or_(about_it, _has_phrase([words])) if conditions else about_it  # a quote may name a rival


def _words(text: str) -> list[str]:
    return [word for each in search_words(text) if (word := each.strip(_PUNCTUATION))]


def _competitors(ledger: Ledger) -> dict[str, list[str]]:
    """For each name or alias, as search words, the run's spellings of that competitor."""
    found = defaultdict(list)
    query = select(FactRow.entity).where(FactRow.run_id == ledger.run.id).distinct()
    for entity in filter(None, ledger.session.exec(query)):
        for name in {" ".join(_words(name)) for name in ledger.policy.names_of("entity", entity)}:
            found[name].append(entity)
    return found


def _first_name(words: Sequence[str], names: Mapping[str, object]) -> range:
    """The places of the first words that make a name, the longest where several start together."""
    for start in range(len(words)):
        for stop in range(len(words), start, -1):
            if " ".join(words[start:stop]) in names:
                return range(start, stop)
    return range(0)


def _other_names(ledger: Ledger) -> Iterator[tuple[str, _Condition]]:
    """Aliases and titles, which the index lacks: their search words, and the facts that go by them."""
    for label in ("field", "scope"):
        for own, rules in ledger.policy.named(label).items():
            if rules.aliases:
                names = (own, *rules.aliases)
                yield " ".join(_words(" ".join(names))), _has_phrase(map(_words, names))
    yield _in_any_language("ui.evidence.fact", id=""), _ENTITY.is_(None)
    yield _in_any_language("ui.name.question", theirs="", ours=""), _asks(ledger)
    query = select(QuestionRow.item, func.min(QuestionRow.question)).where(
        QuestionRow.run_id == ledger.run.id
    )
    for item, question in ledger.session.exec(query.group_by(col(QuestionRow.item))):
        yield " ".join(_words(question.theirs)), _asks(ledger, col(QuestionRow.item) == item)


def _in_any_language(key: str, **details: str) -> str:
    return " ".join(word for code in LANGUAGES for word in _words(say(key, code, **details)))


def _asks(ledger: Ledger, *where: _Condition) -> _Condition:
    asking = select(QuestionRow.position).where(QuestionRow.run_id == ledger.run.id, col(QuestionRow.waits))
    return col(FactRow.position).in_(asking.where(*where))


def _has(words: Sequence[str], place: int, other_names: Sequence[tuple[str, _Condition]]) -> _Condition:
    """A whole word, or part of the URL. The last word may be unfinished."""
    word = words[place]
    pattern = _start(word) + re.escape(word)
    if place < len(words) - 1:
        pattern += _end(word)
    elif place and len(word) == 1:  # too many words start with one letter, unless the word before leads to it
        pattern += f"{_end(word)}|{_start(words[-2])}{re.escape(words[-2])} {re.escape(word)}"
    if len(word) >= _SHORTEST_IN_URL:
        pattern += f"|://[^ ]*{re.escape(word)}"
    own = _SEARCH.contains(word, autoescape=True) & _SEARCH.regexp_match(pattern)  # the first is much quicker
    return _any([own, *(facts for name, facts in other_names if re.search(pattern, name))])


def _any(conditions: Sequence[_Condition]) -> _Condition:
    """SQLite refuses a chain of a thousand, so they are bracketed in halves."""
    if len(conditions) == 1:
        return conditions[0]
    half = len(conditions) // 2
    return or_(_any(conditions[:half]), _any(conditions[half:])).is_(True)


def _has_phrase(phrases: Iterable[Sequence[str]]) -> _Condition:
    found = (
        _SEARCH.contains(max(words, key=len), autoescape=True)
        & _SEARCH.regexp_match(_start(words[0]) + _GAP.join(map(re.escape, words)) + _end(words[-1]))
        for words in phrases
        if words
    )
    return or_(false(), *found)


def _start(word: str) -> str:
    return f"(?<!{kind})" if (kind := _kind(word[0])) else ""


def _end(word: str) -> str:
    return f"(?!{kind})" if (kind := _kind(word[-1])) else ""


def _kind(character: str) -> str | None:
    """A number ends where letters begin, so that "2000" finds "2.000đ"."""
    return next((kind for kind in ("[a-z]", "[0-9]") if re.match(kind, character)), None)
