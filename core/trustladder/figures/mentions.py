"""The names around a figure, and which of them stand where its owner would."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from trustladder.figures.labelled import CARRIED, Label, LabelledFigure
from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.text.dates import number_named
from trustladder.text.language import keys_of
from trustladder.text.span import Span

_LONGEST_TITLE = 4  # words
_RIVAL_REACH = 6
_PARTING = frozenset(",;:–—-·•|")
_EVERYWHERE = frozenset(("national", "global"))


class Mention(NamedTuple):
    closeness: float
    span: Span
    terms: list[Term]
    after: Term | None  # the word before it, which may say what it is: "tỉnh", "ông"
    speaks: bool  # it is who gives the figure
    owns: bool  # it is a subject, a possessor or a heading
    is_certain: bool  # an owner, and not words that may have their capitals for another reason
    is_joined: bool  # as both names are in "A and B"
    is_a_plan: bool  # "the Team plan", "gói Vàng"
    is_an_aside: bool  # it is only compared with, or has a hand in it


def mentions(figure: LabelledFigure, common_words: Set[str]) -> list[Mention]:
    """Nearest first. Words such as "nationwide" and "our competitors" stand for a name."""
    labels = (label for label in figure.labels if label.closeness >= CARRIED)
    found = (mention for label in labels for mention in _in_label(label, figure, common_words))
    return sorted(found, key=lambda mention: -mention.closeness)


def _in_label(label: Label, figure: LabelledFigure, common_words: Set[str]) -> Iterator[Mention]:
    wording = label.wording
    wholes = [term.tokens for term in wording.terms if term.marked("everyone") or term.concepts & _EVERYWHERE]
    is_a_title = len(wording.passage) <= _LONGEST_TITLE and not wording.amounts
    for name in (*wording.names, *wholes):
        span, terms = label.span(name), list(dict.fromkeys(wording.term_at[name.start : name.stop]))
        is_a_name = terms[0].marked("everyone") or not _is_plain(wording, name, common_words)
        if (
            span is None
            or _is_a_byline(wording, name)
            or (figure.place.table and not is_a_name and not terms[0].senses)
        ):
            continue
        follows = label is figure.labels[0] and name.start >= figure.tokens.stop
        is_an_aside = name != label.owner and (
            in_passing(wording, name) or (follows and _is_an_agent(wording, name))
        )
        speaks = _is_beside(wording, name, "source", "saying")
        owns = not is_an_aside and (
            is_a_title or name == label.owner or _is_placed_as_owner(wording, name, figure)
        )
        yield Mention(
            min(label.at(name.start), CARRIED if is_an_aside else 1),
            span,
            terms,
            wording.term_at[name.start - 1] if name.start else None,
            speaks,
            owns,
            owns and is_a_name and not (speaks or _is_beside(wording, name, "person", "scope")),
            _is_joined(wording, name),
            _is_beside(wording, name, "scope"),
            is_an_aside and not wording.passage.cue_before(name.start, "example"),
        )


def _is_plain(wording: Wording, name: range, common_words: Set[str]) -> bool:
    terms = wording.term_at[name.start : name.stop]
    if all(
        term.senses or term.marks or term.words[0].lower() in common_words or number_named(term.words[0])
        for term in terms
    ):
        return True
    return wording.is_a_currency(name) or (name == range(1) and _opens_with_no_name(wording))


def _is_joined(wording: Wording, name: range) -> bool:
    return any(
        (other.start == name.stop + 1 and wording.marked(name.stop, "joiner"))
        or (name.start == other.stop + 1 and wording.marked(other.stop, "joiner"))
        for other in wording.names
    )


def _is_a_byline(wording: Wording, name: range) -> bool:
    """As "(Reuters) -" at the start of a story."""
    return not name.start and wording.passage.text.startswith("(") and ")" in wording.passage.gap(name.stop)


def _opens_with_no_name(wording: Wording) -> bool:
    """As "Start your trial" and "Automatically renews" do, with a capital only for being first."""
    first = wording.passage.tokens[0]
    is_ordered = (
        len(wording.passage) > 1 and not wording.passage.gap(1).strip() and wording.marked(1, "determiner")
    )
    is_ordered |= first.endswith("ed") and wording.marked(1, "preposition")
    return first.istitle() and (is_ordered or (len(first) > 8 and first.endswith(("ly", "ing", "ed"))))


def _is_placed_as_owner(wording: Wording, name: range, figure: LabelledFigure) -> bool:
    passage, before = wording.passage, name.start - 1
    while wording.marked(before, "company") or (not before and wording.marked(name.start, "everyone")):
        before -= 1
    if _is_hyphened(wording, name.stop):
        return False
    if _is_hyphened(wording, before):
        before = next((each.start for each in wording.names if each.stop == before), before) - 1
    if "," in passage.gap(name.stop) and any(each.stop == name.start for each in wording.names):
        return False  # one of a list
    is_possessor = passage.bases[name.stop : name.stop + 1] == ["s"] or bool(
        passage.cue_before(before + 1, "of") and not wording.marked(before, "preposition")
    )
    opens = (
        before < 0
        or not _PARTING.isdisjoint(passage.gap(before + 1))
        or wording.marked(before, "contrast", "turn", "joiner", "saying", "subordinate")
    )
    if wording is not figure.labels[0].wording or name.start < figure.tokens.start:
        return opens or is_possessor
    rates = 2 * len(getattr(figure.place.figure, "per", ()))  # "$5 a month at Acme"
    follows = 0 <= before - figure.tokens.stop <= max(1, rates) and wording.marked(before, "owner")
    is_fronted = bool(passage.cues_of("fronted", within=range(1))) and name == wording.names[0]
    between = range(figure.tokens.stop, before)
    is_possessor &= not any(wording.marked(index, "preposition") for index in between)  # "in the Bay of Acme"
    return is_possessor or follows or (opens and is_fronted)  # "With 612 stores, Acme leads"


def _is_an_agent(wording: Wording, name: range) -> bool:
    """As Beta is in "raised $9 million, led by Beta"."""
    verb = name.start - 2
    if verb < 1 or "," not in wording.passage.gap(verb) or wording.marked(verb, "filler", "saying"):
        return False
    return wording.passage.bases[verb + 1] in keys_of("byline")


def _is_hyphened(wording: Wording, index: int) -> bool:
    """As "based" is in "Hanoi-based Acme", where the second name is the subject."""
    return index > 0 and wording.marked(index, "filler") and wording.passage.gap(index) in ("-", ".-")


def _is_beside(wording: Wording, name: range, *marks: str) -> bool:
    return any(
        wording.marked(index, *marks) for index in (name.start - 1, name.start, name.stop - 1, name.stop)
    )


def in_passing(wording: Wording, name: range) -> bool:
    """As Acme is in "cheaper than the Acme" and in "Acme's rival"."""
    passage = wording.passage
    if passage.cue_before(name.start - wording.marked(name.start - 1, "determiner"), "aside"):
        return True
    if passage.cue_before(name.start, "of"):
        return bool(passage.cues_of("rival", within=range(max(0, name.start - _RIVAL_REACH), name.start)))
    if passage.language.noun_first or "," in passage.gap(name.stop):
        return False
    possessive = passage.bases[name.stop : name.stop + 1] == ["s"]
    return bool(passage.cues_of("rival", within=range(name.stop, name.stop + (3 if possessive else 1))))
