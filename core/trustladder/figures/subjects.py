"""The names around a figure that stand where its owner would: as a subject, a possessor or a heading."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from trustladder.figures.labelled import CARRIED, Label, LabelledFigure
from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.text.span import Span

_LONGEST_TITLE = 4  # words
_RIVAL_REACH = 6
_PARTING = frozenset(",;:–—-·•|")
_EVERYWHERE = frozenset(("national", "global"))


class Subject(NamedTuple):
    closeness: float
    span: Span
    terms: list[Term]
    is_certain: bool  # as opposed to words that may have their capitals for another reason


class Mention(NamedTuple):
    closeness: float
    terms: list[Term]
    after: Term | None  # the word before it, which may say what it is: "tỉnh", "ông"
    speaks: bool  # it is who gives the figure
    owns: bool  # it stands where an owner would


def subjects_of(figure: LabelledFigure, common_words: Set[str]) -> list[Subject]:
    """Nearest first."""
    found = (subject for label in figure.labels for subject in _in_label(label, figure, common_words))
    return sorted(found, key=lambda subject: -subject.closeness)


def mentions(figure: LabelledFigure) -> Iterator[Mention]:
    """Every name among its labels, wherever it stands, and words such as "nationwide" that stand for one."""
    for label in figure.labels:
        wording = label.wording
        wholes = (
            term.tokens for term in wording.terms if term.marked("everyone") or term.concepts & _EVERYWHERE
        )
        for name in (*wording.names, *wholes) if label.closeness >= CARRIED else ():
            is_aside = _in_passing(wording, name)
            yield Mention(
                min(label.at(name.start), CARRIED if is_aside else 1),
                list(dict.fromkeys(wording.term_at[name.start : name.stop])),
                wording.term_at[name.start - 1] if name.start else None,
                _is_beside(wording, name, "source", "saying"),
                _is_placed_as_owner(wording, name, figure),
            )


def is_in_passing(figure: LabelledFigure, span: Span) -> bool:
    """Whether the name there is only compared with: "cheaper than X", "đối thủ của X"."""
    for label in figure.labels:
        passage = label.wording.passage
        if label.is_written and passage.offset <= span.start < passage.offset + len(passage.text):
            tokens = passage.covered_by(span)
            name = next((each for each in label.wording.names if tokens.start in each), tokens)
            return _in_passing(label.wording, name)
    return False


def _in_label(label: Label, figure: LabelledFigure, common_words: Set[str]) -> Iterator[Subject]:
    wording = label.wording
    for name in wording.names:
        span, terms = label.span(name), list(dict.fromkeys(wording.term_at[name.start : name.stop]))
        if span is None or _in_passing(wording, name) or _is_a_byline(wording, name):
            continue
        is_plain = all(term.senses or term.marks or term.words[0].lower() in common_words for term in terms)
        is_plain |= name == range(1) and _opens_with_no_name(wording)
        is_a_title = len(wording.passage) <= _LONGEST_TITLE and not wording.amounts
        owns = is_a_title or _is_placed_as_owner(wording, name, figure)
        is_certain = (
            owns and not is_plain and not _is_beside(wording, name, "person", "scope", "source", "saying")
        )
        if owns or not wording.marked(name.start - 1, "preposition"):
            yield Subject(label.at(name.start), span, terms, is_certain)


def _is_a_byline(wording: Wording, name: range) -> bool:
    """As "(Reuters) -" at the start of a story."""
    return not name.start and wording.passage.text.startswith("(") and ")" in wording.passage.gap(name.stop)


def _opens_with_no_name(wording: Wording) -> bool:
    """As "Start your trial" and "Automatically renews" do, with a capital only for being first."""
    first = wording.passage.tokens[0]
    is_ordered = (
        len(wording.passage) > 1 and not wording.passage.gap(1).strip() and wording.marked(1, "determiner")
    )
    return first.istitle() and (is_ordered or (len(first) > 8 and first.endswith(("ly", "ing", "ed"))))


def _is_placed_as_owner(wording: Wording, name: range, figure: LabelledFigure) -> bool:
    passage, before = wording.passage, name.start - 1
    while wording.marked(before, "company"):
        before -= 1
    if "," in passage.gap(name.stop) and any(each.stop == name.start for each in wording.names):
        return False  # one of a list
    opens = (
        before < 0
        or not _PARTING.isdisjoint(passage.gap(before + 1))
        or wording.marked(before, "contrast", "turn", "joiner", "saying", "subordinate")
    )
    is_possessor = passage.bases[name.stop : name.stop + 1] == ["s"] or bool(
        passage.cue_before(before + 1, "of") and not wording.marked(before, "preposition")
    )
    follows = passage is figure.place.sentence and 0 <= before - figure.place.tokens.stop <= 1
    is_after = passage is figure.place.sentence and name.start > figure.place.tokens.start
    return (opens and not is_after) or is_possessor or (follows and wording.marked(before, "owner"))


def _is_beside(wording: Wording, name: range, *marks: str) -> bool:
    return any(
        wording.marked(index, *marks) for index in (name.start - 1, name.start, name.stop - 1, name.stop)
    )


def _in_passing(wording: Wording, name: range) -> bool:
    passage = wording.passage
    if passage.cue_before(name.start, "aside"):
        return True
    if passage.cue_before(name.start, "of"):
        return bool(passage.cues_of("rival", within=range(max(0, name.start - _RIVAL_REACH), name.start)))
    if passage.language.noun_first or "," in passage.gap(name.stop):
        return False
    possessive = passage.bases[name.stop : name.stop + 1] == ["s"]
    return bool(passage.cues_of("rival", within=range(name.stop, name.stop + (3 if possessive else 1))))
