"""A sentence may have only its source's words, and still turn them round."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from trustladder.auditing.words import Word, senses_in, words_of
from trustladder.figures.wording import Wording
from trustladder.text.negation import negation_of

Name = list[Word]  # "Ví Mây" is two words
_TO_ITS_OBJECT = 2  # words: "bought its smaller rival"
_FEW_NAMES = 3  # among more, the order of two is too little to call a sentence wrong
_OPPOSITE = {"up": "down", "down": "up"}


class Deed(NamedTuple):
    verb: Word
    doer: Name
    done_to: Name


def swaps_roles(claim: Wording, source: Wording) -> bool:
    """As "B bought A" and "A was bought by B" do, where the source says that A bought B."""
    return len(_names(claim)) <= _FEW_NAMES and any(
        _is(ours.doer, theirs.done_to) and _is(ours.done_to, theirs.doer)
        for ours, theirs in _unlike(claim, [source])
    )


def has_another_doer(claim: Wording, sources: list[Wording]) -> bool:
    """Whether one of the claim's names does what the source says is done to it, or that another name does."""
    named = [name for source in sources for name in _names(source)]
    return any(
        _is(ours.doer, theirs.done_to)
        or _is(ours.done_to, theirs.doer)
        or (theirs.doer and any(_is(ours.doer, name) for name in named))
        for ours, theirs in _unlike(claim, sources)
    )


def swaps_ends(claim: Wording, source: Wording) -> bool:
    """As "from B to A" does, where the source says "from A to B"."""
    ours, theirs = _changes(claim), _changes(source)
    return any((end, start) in theirs for start, end in ours - theirs)


def is_opposite(claim: Wording, source: Wording) -> bool:
    """Whether one negates a word that the other affirms, or raises what the other lowers."""
    for word in words_of(claim):
        theirs = [] if word.only_joins or word.negates else [*filter(word.means, words_of(source))]
        if theirs and all(_is_negated(source, each) != _is_negated(claim, word) for each in theirs):
            return True
    ours, others = _trends(claim), _trends(source)
    return any((_OPPOSITE[way], word) in others for way, word in ours - others)


def replaced_words(claim: Wording, sources: list[Wording]) -> list[Word]:
    """Those that stand where the source has another: "Lê Văn Hà" for "Lê Văn Thành", with a Hà further on."""
    theirs = [each for source in sources for each in _framed(source)]
    framed = (
        (word, [other for around, other in theirs if around == frame]) for frame, word in _framed(claim)
    )
    return [word for word, others in framed if others and not any(map(word.means, others))]


def replaces_a_name(claim: Wording, source: Wording) -> bool:
    """Whether a name that the sentence lacks stands where the sentence has one that the claim lacks."""

    def frames(wording: Wording, other: Wording) -> set[tuple[str, ...]]:
        """The words on either side of each such name, and the two after it."""
        bases, known = ["", *wording.passage.bases, "", ""], _names(other)
        names = (name for name in _names(wording) if not any(_is(name, each) for each in known))
        ends = [(name[0].term.start, name[-1].term.stop + 1) for name in names]
        around = {("", bases[before], bases[after]) for before, after in ends if bases[before]}
        return around | {(bases[after], bases[after + 1]) for _, after in ends}

    return any(frame[-1] for frame in frames(claim, source) & frames(source, claim))


def moves_a_number(claim: Wording, sources: list[Wording]) -> bool:
    """The 2 of "phase 2" is no figure to bind, so it must follow the same word in the source."""
    pairs = {pair for source in sources for pair in pairwise(source.passage.bases)}
    stops = (each.tokens.stop for each in claim.numbered)
    return any(tuple(claim.passage.bases[at - 2 : at]) not in pairs for at in stops)


def changes_a_title(claim: Wording, source: Wording) -> bool:
    """A "former chairman" is not the chairman, nor the other way round."""

    def titles(wording: Wording) -> set[tuple[str, bool]]:
        senses, words = senses_in(wording), enumerate(wording.passage.tokens)
        return {(word.casefold(), "limiting" in senses[at - 1]) for at, word in words}

    theirs = titles(source)
    return any((word, not is_limited) in theirs for word, is_limited in titles(claim) - theirs)


def _unlike(claim: Wording, sources: list[Wording]) -> Iterator[tuple[Deed, Deed]]:
    """Each deed of the claim with the source's of that verb, where none of those has the same parties."""
    for ours in (_deed(claim, verb) for verb in _verbs(claim)):
        theirs = [_deed(each, word) for each in sources for word in words_of(each) if ours.verb.means(word)]
        alike = (
            _is(ours.doer, each.doer) if ours.doer else _is(ours.done_to, each.done_to) for each in theirs
        )
        if not any(alike):
            yield from ((ours, each) for each in theirs)


def _verbs(wording: Wording) -> Iterator[Word]:
    """A verb is taken to be the first word after a name that says something."""
    for name in _names(wording):
        after = (word for word in words_of(wording) if word.term.start >= name[-1].term.stop)
        verb = next((word for word in after if not word.only_joins), None)
        if verb and not verb.is_a_name:
            yield verb


def _deed(wording: Wording, verb: Word) -> Deed:
    """By the names on either side of the verb. Both do what one does "with" the other."""
    at = verb.term.start
    names = [name for name in _names(wording) if name[0].term.start > at or not _is_a_place(wording, name)]
    earlier = [name for name in names if name[0].term.start < at]
    after = next((name for name in names if name[0].term.start > at), [])
    before = _subject(wording, earlier, verb) if earlier else []

    def between(start: int, stop: int) -> list[Word]:
        return [word for word in words_of(wording) if start <= word.term.start < stop]

    def has(sense: str, words: list[Word]) -> bool:
        return any(sense in word.senses for word in words)

    trailing = between(verb.term.stop, after[0].term.start) if after else []
    if has("mutual", trailing):
        return Deed(verb, [], [])
    if len(earlier) > 1 and has("passive", between(earlier[-2][-1].term.stop, earlier[-1][0].term.start)[:1]):
        return Deed(verb, earlier[-1], earlier[-2])  # "B được A mua lại"
    if has("passive", [*between(at - 1, at), *trailing[-1:]]) and not verb.written.endswith("ing"):
        return Deed(verb, after if all(word.only_joins for word in trailing) else [], before)
    if len(earlier) > 1 and wording.marked(earlier[-1][0].term.start - 1, "relative"):
        return Deed(verb, earlier[-1], earlier[-2])  # "B, which A bought"
    return Deed(verb, before, after if sum(not word.is_light for word in trailing) <= _TO_ITS_OBJECT else [])


def _subject(wording: Wording, names: list[Name], verb: Word) -> Name:
    """The last name before a verb, but the Acme of "Acme, a rival of Bolt, bought"."""
    gap = wording.passage.gap
    is_closed = any("," in gap(at) for at in range(names[-1][-1].term.stop, verb.term.start + 1))
    return next((name for name in names if is_closed and "," in gap(name[-1].term.stop)), names[-1])


def _is_a_place(wording: Wording, name: Name) -> bool:
    start = name[0].term.start
    return wording.marked(start - 1, "preposition") or "-" in wording.passage.gap(name[-1].term.stop)


def _names(wording: Wording) -> list[Name]:
    names: list[Name] = []
    for word in words_of(wording):
        start = word.term.start
        if word.is_a_name or (not start and not word.is_light and wording.marked(word.term.stop, "company")):
            goes_on = (
                names and names[-1][-1].term.stop == start and not wording.passage.gap(start).strip(" -.&")
            )
            names[-1:] = [[*names[-1], word]] if goes_on else [*names[-1:], [word]]
    return names


def _is(name: Name, other: Name) -> bool:
    """In full or in short: "Skylark Air" is "Skylark", but "Ví Y" is not "Ví Z"."""
    shorter, longer = sorted((name, other), key=len)
    return bool(shorter) and all(any(map(word.means, longer)) for word in shorter)


def _changes(wording: Wording) -> set[tuple[object, object]]:
    """The two figures, names or words that follow each "from"."""
    passage = wording.passage
    things: dict[int, object] = {
        word.term.start: word.written.casefold()
        for word in words_of(wording)
        if not (word.is_light or word.is_a_name)
    }
    things |= {name[0].term.start: name[-1].written.casefold() for name in _names(wording)}
    figures = {hit.start: getattr(hit.meaning, "amount", hit.meaning) for hit in passage.figures}
    amounts = {hit.start: figures[hit.start] for hit in wording.amounts}
    return {
        (following[0], following[1])
        for cue in passage.cues_of("from")
        for sort in (amounts, figures, things)
        if len(following := [sort[at] for at in sorted(sort) if at >= cue.stop]) > 1
        and any(at in sort for at in range(cue.stop, cue.stop + 3))
    }


def _is_negated(wording: Wording, word: Word) -> bool:
    return negation_of(wording.passage, word.term.tokens) is not None


def _trends(wording: Wording) -> set[tuple[str, str]]:
    """Each rise or fall, with the word on either side of it."""
    passage = wording.passage
    return {
        ("up" if "up" in cue.meaning else "down", passage.bases[index])
        for cue in passage.cues_of(*_OPPOSITE)
        for index in (cue.start - 1, cue.stop)
        if index in range(len(passage))
    }


def _framed(wording: Wording) -> Iterator[tuple[tuple[str, str], Word]]:
    """Each telling word, by its two neighbours."""
    words = words_of(wording)
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        carries = word.is_light and (after.is_of_a_figure or bool(word.senses))
        if not (word.only_joins or carries):
            yield (before.written.casefold(), after.written.casefold()), word
