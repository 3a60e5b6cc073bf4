"""A claim may have only its source's words, and still say otherwise."""

from collections import defaultdict
from collections.abc import Iterator

from trustladder.audit.naming import telling
from trustladder.audit.vocabulary import Word, lacking, said_by, said_in, words_of
from trustladder.text.passage import Passage


def polarity_differs(claim: Passage, quoted: list[Passage]) -> bool:
    """Whether one of them negates a word that the other affirms, or raises what the other lowers."""
    ours, theirs = _negated(claim), [word for each in quoted for word in _negated(each)]
    if lacking(ours, said_by(theirs)):
        return True
    if any(word.is_among(said_in([claim])) for word in lacking(theirs, said_by(ours))):
        return True
    trends = {pair for each in quoted for pair in _trends(each)}
    return any((not rises, word) in trends for rises, word in set(_trends(claim)) - trends)


def replaced_words(claim: Passage, quoted: list[Passage]) -> list[Word]:
    """Those that stand where the source has another: "Lê Văn Hà" for "Lê Văn Thành", with a Hà further on."""
    theirs = defaultdict(list)
    for frame, word in (each for sentence in quoted for each in _framed(sentence)):
        theirs[frame].append(word)
    framed = [(word, theirs[frame]) for frame, word in _framed(claim) if frame in theirs]
    return [word for word, others in framed if not word.is_among(said_by(others))]


def _framed(passage: Passage) -> Iterator[tuple[object, Word]]:
    """Each word that says something, by its two neighbours."""
    words = words_of(passage)
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if not word.is_light:
            yield (before.terms, after.terms), word


def _trends(passage: Passage) -> Iterator[tuple[bool, str]]:
    """Whether it is a rise, with the word on either side of each rise or fall."""
    for cue in passage.cues_of("up", "down"):
        for index in (cue.start - 1, cue.stop):
            if index in range(len(passage)):
                yield "up" in cue.meaning, passage.bases[index]


def _negated(passage: Passage) -> list[Word]:
    """The first telling word after each negation."""
    cues = passage.cues_of("negation", "denial")
    return [word for cue in cues for word in telling(passage, range(cue.stop, len(passage)))[:1]]
