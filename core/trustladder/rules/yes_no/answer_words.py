"""Whether some words say yes or no, and whether they name a fact's field."""

import re
from enum import Enum, auto

from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.rules.binding.naming import is_said
from trustladder.rules.binding.question import Question
from trustladder.text.cue_lists import cues_in
from trustladder.text.cued import Cue
from trustladder.text.passage import Passage

TICKS, CROSSES = "✓✔✅☑🗸√", "✗✘✕✖❌❎×🚫⛔"
_FOOTNOTE = re.compile(r"\[\^|[*†‡]\s*$")


class Says(Enum):
    YES = auto()
    NO = auto()
    YES_BUT = auto()  # with a limit or a footnote
    UNCLEAR = auto()


def cues_of(words: Passage, *kinds: str, within: range | None = None) -> list[Cue]:
    found = (cue for cue in cues_in(words, "answers") if not cue.meaning.isdisjoint(kinds))
    return [cue for cue in found if within is None or cue.start in within]


def is_hedged(question: Question, words: Passage) -> bool:
    """By "coming soon" or "add-on", unless the fact itself says so."""
    return any(
        not all(is_said(term, question.label_keys) for term in question.read(words.quote(cue.tokens)).terms)
        for cue in cues_of(words, "not_yet", "extra")
    )


def said_by(question: Question, cell: Passage) -> Says:
    """A cell, or the words after "Free trial:". It opens with its answer, or gives none."""
    text = cell.text.strip("*_ ")
    opening = next(iter(cues_of(cell, "yes", "no", within=range(1))), None)
    if not text or "~~" in text or is_hedged(question, cell):
        return Says.UNCLEAR
    if text[0] in TICKS + CROSSES:
        is_yes, rest, goes_on = text[0] in TICKS, range(len(cell)), False
        if opening and ("yes" in opening.meaning) != is_yes:
            return Says.UNCLEAR
    elif opening:
        is_yes, rest = "yes" in opening.meaning, range(opening.stop, len(cell))
        goes_on = bool(rest) and not cell.gap(rest.start).strip(" -/")  # "No limit", "N/A"
    else:
        return Says.UNCLEAR
    if not is_yes:
        return Says.UNCLEAR if goes_on else Says.NO
    if any(getattr(hit.meaning, "unit_kind", None) == "currency" for hit in cell.amounts):
        return Says.UNCLEAR
    limits = cues_of(cell, "partly", "only") or cell.cues_of("condition", "negation", within=rest)
    is_limited = limits or cell.periods or question.read(cell.text).has("scope")
    is_noted = _FOOTNOTE.search(cell.text) and not cell.text.startswith("*")
    return Says.YES_BUT if goes_on or is_limited or is_noted else Says.YES


def telling_terms(name: Wording, *without: str) -> list[Term]:
    """Without the words that a name may have or lack, and those of these lists."""
    dropped = {index for cue in cues_of(name.passage, "optional", *without) for index in cue.tokens}
    terms = [term for term in name.terms if term.words[0][0].isalnum() and not term.marked("function")]
    return [term for term in terms if not dropped.issuperset(term.tokens)] or terms


def words_beyond(question: Question, label: Wording) -> int | None:
    """How many words a label has beside the field's. None where it does not name the field."""
    found = []
    for name in question.names("field"):
        if name.passage.has_cue("negation") != label.passage.has_cue("negation"):
            continue
        others = sum(not is_said(term, name.keys) for term in telling_terms(label, "support"))
        if all(is_said(term, label.keys) for term in telling_terms(name, *["support"] * (not others))):
            found.append(others)
    return min(found, default=None)
