"""What words and figures say against one sentence of a claim. Each sign has a weight in claim_weights.json."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby
from math import log1p

from trustladder.monitor.coverage import Sentence, Source, Statement, term
from trustladder.text.figures import Figure, holds
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.wording import is_name

_AGAINST = ("negation", "denial")
_COPIED_AROUND = 5  # words on the two sides of an insertion


def signs_of(statement: Statement, source: Source, covering: list[Sentence]) -> dict[str, float]:
    """Counts are taken as log(1 + n): the first stray word says more than the tenth."""
    terms, keys = statement.terms_said, statement.keys
    claimed = [index for index in statement.content if index not in statement.framing]
    near = _keys_of(covering)
    best = _keys_of(covering[:1])
    around = _keys_of(source.around(covering[0]) if covering else [])
    passages = [source.passage(sentence.span) for sentence in covering]
    unheld = unheld_figures(statement, passages)
    names = {terms[i] for i in claimed if statement.tokens[i].isalpha() and is_name(statement, i)}
    digits = {terms[i] for hit in unheld for i in hit.tokens if statement.is_number(i)}
    self_talk = {terms[i] for i, kind in statement.framing.items() if kind != "linking"}
    ending = next((n for n, pair in enumerate(reversed(statement.pairs)) if pair in source.holding), None)
    return {
        "new_words_in_a_row": log1p(_longest(terms[i] not in source.holding for i in claimed)),
        "new_ending": log1p(len(statement.pairs) if ending is None else ending),
        "words_not_around": log1p(len({terms[i] for i in claimed} - around)),
        "share_in_other_passages": len((near - best).intersection(keys)) / max(1, len(keys)),
        "words_slipped_in": log1p(_insertions(statement, source, covering[0]) if covering else 0),
        "names_not_in_passages": log1p(len(names - near)),
        "figure_not_in_passages": bool(unheld),
        "digits_not_in_source": any(each not in source.holding for each in digits),
        "negation_added": statement.has_cue(*_AGAINST)
        and not any(p.has_cue(*_AGAINST) for p in passages[:1]),
        "negation_dropped": any(_drops_negation(statement, passage) for passage in passages[:1]),
        "trend_reversed": _reverses_trend(statement, passages[:2]),
        "self_talk": 0 if unheld else log1p(len(self_talk - source.holding.keys())),  # never excuses a figure
    }


def unheld_figures(statement: Statement, passages: list[Passage]) -> list[Hit[Figure]]:
    claimed = [hit for hit in statement.figures if hit.start not in statement.framing]
    found = [hit.meaning for passage in passages for hit in passage.figures] if claimed else []
    return [hit for hit in claimed if not any(holds(each, hit.meaning) for each in found)]


def _keys_of(sentences: Iterable[Sentence]) -> frozenset[str]:
    return frozenset[str]().union(*(sentence.keys for sentence in sentences))


def _longest(marks: Iterable[bool]) -> int:
    return max((len(list(run)) for marked, run in groupby(marks) if marked), default=0)


def _insertions(statement: Statement, source: Source, best: Sentence) -> int:
    """The places where new content words stand amid words copied from the source."""
    terms, original = statement.terms_said, source.terms_said[best.tokens.start : best.tokens.stop]
    edits = SequenceMatcher(None, terms, original, autojunk=False).get_opcodes()
    new = {index for index in statement.content if terms[index] not in best.keys}
    count = 0
    for number, (kind, start, stop, _, _) in enumerate(edits):
        copied = sum(
            edit[2] - edit[1] for edit in edits[max(0, number - 1) : number + 2] if edit[0] == "equal"
        )
        count += kind == "delete" and copied >= _COPIED_AROUND and not new.isdisjoint(range(start, stop))
    return count


def _drops_negation(statement: Statement, passage: Passage) -> bool:
    """The statement keeps the word that the source negates, and negates nothing."""
    negated = {
        term(passage.tokens[cue.stop]) for cue in passage.cues_of("negation") if cue.stop < len(passage)
    }
    return not negated.isdisjoint(statement.terms_said) and not statement.has_cue(*_AGAINST)


def _reverses_trend(statement: Statement, passages: list[Passage]) -> bool:
    found = {trend for trend in ("up", "down") if any(passage.has_cue(trend) for passage in passages)}
    return len(found) == 1 and statement.has_cue(*{"up", "down"} - found)
