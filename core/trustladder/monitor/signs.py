"""What words and figures say against one sentence of a claim. Each sign is weighed in claim_weights.json."""

from collections.abc import Iterable
from itertools import groupby
from math import log1p

from trustladder.monitor.coverage import IndexedSentence, IndexedSource, Statement, term
from trustladder.monitor.labels import label_signs
from trustladder.text.figures import Figure, Quantity, holds
from trustladder.text.negation import is_negated
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.wording import is_name

_AGAINST = ("negation", "denial")


def signs_of(
    statement: Statement, source: IndexedSource, covering: list[IndexedSentence]
) -> dict[str, float]:
    """Counts are taken as log(1 + n): the first stray word says more than the tenth."""
    terms, keys = statement.terms_said, statement.keys
    claimed = [i for i in statement.content if i not in statement.framing and i not in statement.clock]
    near, best = _keys_of(covering), _keys_of(covering[:1])
    around = _keys_of(source.around(covering[0]) if covering else [])
    passages = [source.passage(sentence.span) for sentence in covering]
    unheld = unheld_figures(statement, passages)
    names = {terms[i] for i in claimed if statement.tokens[i].isalpha() and is_name(statement, i)}
    digits = {terms[i] for hit in unheld for i in hit.tokens if statement.is_number(i)}
    ending = next((n for n, pair in enumerate(reversed(statement.pairs)) if pair in source.holding), None)
    negates = statement.has_cue(*_AGAINST)
    return {
        "new_words_in_a_row": log1p(_longest(terms[i] not in source.holding for i in claimed)),
        "new_ending": log1p(len(statement.pairs) if ending is None else ending),
        "words_not_around": log1p(len({terms[i] for i in claimed} - around)),
        "share_in_other_passages": len((near - best).intersection(keys)) / max(1, len(keys)),
        "names_not_in_passages": log1p(len(names - near)),
        "figure_not_in_passages": bool(unheld),
        "digits_not_in_source": any(each not in source.holding for each in digits),
        "negation_added": negates and not any(passage.has_cue(*_AGAINST) for passage in passages[:1]),
        "negation_dropped": not negates and any(_negated(each).intersection(keys) for each in passages[:1]),
        "trend_reversed": _reverses_trend(statement, passages[:2]),
        **label_signs(statement.text, [each.span.of(source.text) for each in sorted(covering, key=_start)]),
    }


def unheld_figures(statement: Statement, passages: list[Passage]) -> list[Hit[Figure]]:
    def is_held(hit: Hit[Figure]) -> bool:
        if hit.start in statement.clock:
            return _time_is_held(statement, hit.start, passages)
        return any(holds(found.meaning, hit.meaning) for passage in passages for found in passage.figures)

    return [hit for hit in statement.figures if _is_claimed(hit, statement) and not is_held(hit)]


def _is_claimed(hit: Hit[Figure], statement: Statement) -> bool:
    """Not "passage 2", nor "one customer"."""
    is_article = isinstance(hit.meaning, Quantity) and not hit.meaning.written and hit.meaning.amount == 1
    return not is_article and hit.start not in statement.framing


def _time_is_held(statement: Statement, index: int, passages: list[Passage]) -> bool:
    """5:00 pm is also 5 pm and 17:00."""
    number = int(statement.bases[index]) if statement.is_number(index) else 0
    readings = {f"{each:0{width}}" for each in (number, (number + 12) % 24) for width in (1, 2)}
    return number == 0 or any(readings.intersection(passage.bases) for passage in passages)


def _start(sentence: IndexedSentence) -> int:
    return sentence.span.start


def _keys_of(sentences: Iterable[IndexedSentence]) -> frozenset[str]:
    return frozenset[str]().union(*(sentence.keys for sentence in sentences))


def _longest(marks: Iterable[bool]) -> int:
    return max((len(list(run)) for marked, run in groupby(marks) if marked), default=0)


def _negated(passage: Passage) -> set[str]:
    """The first word that each negation reaches."""
    following = (cue.stop for cue in passage.cues_of("negation") if cue.stop < len(passage))
    return {term(passage.tokens[index]) for index in following if is_negated(passage, [index])}


def _reverses_trend(statement: Statement, passages: list[Passage]) -> bool:
    found = {trend for trend in ("up", "down") if any(passage.has_cue(trend) for passage in passages)}
    return len(found) == 1 and statement.has_cue(*{"up", "down"} - found)
