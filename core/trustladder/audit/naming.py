"""The names in a sentence: whom it is about, and who does what to whom."""

from itertools import pairwise

from trustladder.audit.vocabulary import Word, lacking, said_by, words_of
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.wording import is_name

Name = list[Word]  # "Ví Mây" is two words


def telling(passage: Passage, tokens: range | None = None) -> list[Word]:
    """The words that say something. A light word does, too, when it is part of a name."""
    return [
        word
        for word in words_of(passage)
        if (tokens is None or word.tokens.start in tokens) and (not word.is_light or is_named(passage, word))
    ]


def is_named(passage: Passage, word: Word) -> bool:
    """Whether its capital shows it to be a name. One that opens a sentence needs another after it."""
    first = word.tokens.start
    if word.written.islower() or any(first in hit.tokens for hit in passage.figures):
        return False
    opens = first == 0 or ":" in passage.gap(first)
    if opens and passage.tokens[first].istitle():
        return not word.senses and all(token[0].isupper() for token in passage.tokens[first + 1 : first + 2])
    return is_name(passage, first)


def may_be_named(passage: Passage, word: Word, page: Page) -> bool:
    """A sentence's first word may be a name too, unless it is also written without a capital."""
    is_unknown = not word.senses and word.written.isascii() and not word.written.islower()
    return is_named(passage, word) or (is_unknown and f" {word.written.lower()}" not in page.text)


def names_in(passage: Passage, page: Page, tokens: range | None = None) -> list[Name]:
    names: list[Name] = []
    for word in telling(passage, tokens):
        if may_be_named(passage, word, page):
            start = word.tokens.start
            if names and names[-1][-1].tokens.stop == start and passage.gap(start) in ("", " ", "-", "."):
                names[-1].append(word)
            else:
                names.append([word])
    return names


def recurring(names: list[Name], page: Page) -> list[Name]:
    """Every label and heading has capitals, so there a name is one that the page uses again."""
    return [name for name in names if page.text.count(_written(name)) > 1]


def subject_of(passage: Passage, page: Page, tokens: range | None = None) -> list[Name]:
    """The names that open a clause, or else the first: not the Riga of "Amberjet, the Riga airline"."""
    names, openings = names_in(passage, page, tokens), {clause.start for clause in passage.clauses}
    return [name for name in names if name[0].tokens.start in openings] or names[:1]


def is_one_of(name: Name, names: list[Name]) -> bool:
    """In full or in short: "Skylark Air" is "Skylark", but "Ví Y" is not "Ví Z"."""
    return any(not lacking(name, said_by(each)) or not lacking(each, said_by(name)) for each in names)


def swaps_roles(claim: Passage, sentence: Passage, page: Page) -> bool:
    """As "B bought A" and "A was bought by B" do, where the sentence says that A bought B."""
    ours = {pair for clause in claim.clauses for pair in _roles(claim, page, clause)}
    theirs = _roles(sentence, page)
    return any((other, one) in theirs for one, other in ours - theirs)


def _roles(passage: Passage, page: Page, tokens: range | None = None) -> set[tuple[str, str]]:
    """Each two neighbouring names, the one that acts first. Those in a mere list have no roles."""
    pairs = set()
    for one, other in pairwise(names_in(passage, page, tokens)):
        between = [
            w for w in words_of(passage) if one[-1].tokens.stop <= w.tokens.start < other[0].tokens.start
        ]
        if between:
            first, second = _written(one).casefold(), _written(other).casefold()
            pairs.add((second, first) if any(word.is_passive for word in between) else (first, second))
    return pairs


def _written(name: Name) -> str:
    return " ".join(word.written for word in name)
