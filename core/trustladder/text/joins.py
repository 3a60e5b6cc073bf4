"""Whether two passages of a page can be joined without changing what it says."""

import re

from trustladder.text.page import SHORTEST_CLAUSE, Page
from trustladder.text.passage import Passage
from trustladder.text.span import Span
from trustladder.text.words import Words

_CLAUSE_EDGE = re.compile(r"""[.,;:!?…()\[\]"“”|–—\n]|- | -""")


def is_clause_edge(words: Words, index: int) -> bool:
    return index in (0, len(words)) or bool(_CLAUSE_EDGE.search(words.gap(index)))


def is_sentence_edge(page: Page, index: int) -> bool:
    if index in (0, len(page)):
        return True
    if not is_clause_edge(page, index):
        return False
    head = Span(page.layout.sentence_at(page.start(index)).start, page.start(index))
    return bool(re.fullmatch(r"\W*(?:\d{1,2}[.)] )?", head.of(page.text)))  # at most a list's number


def joins_honestly(page: Page, first: range, second: range) -> bool:
    left, right = _sentence(page, first[-1]), _sentence(page, second.start)
    left_off = left.covered_by(page.span(first)).stop
    taken_up = right.covered_by(page.span(second))
    if left.offset == right.offset and first.stop <= second.start:
        gap = range(left_off, taken_up.start)
        return not (
            left.cues_of("negation", "denial", within=gap)
            or _negates(left, range(left_off, min(gap.stop, _rest_of_clause(left, left_off).stop)))
            or _negates(left, range(max(gap.start, _head_of_clause(left, gap.stop).start), gap.stop))
            or _skips_to_another(right, gap, taken_up)
        )
    dropped_head = _head_of_clause(right, taken_up.start)
    if right.cues_of("negation", "denial", within=dropped_head) or _negates(right, dropped_head):
        return False
    if _negates(left, _rest_of_clause(left, left_off)) or _drops_a_negation_and_goes_on(page, first, second):
        return False
    amounts = [hit for hit in right.amounts if hit.start in taken_up]
    if not amounts:
        return True
    if _heads_another_section(page, first, second):
        return False
    unfinished = not is_sentence_edge(page, first.stop)
    if amounts[0].start == taken_up.start and (
        not is_clause_edge(page, first.stop) or _figure_follows(page, first)
    ):
        return False  # this figure takes the place of the one that really follows
    if is_sentence_edge(page, second.start):
        return True
    return not _borrows_subject(page, first, right, taken_up, unfinished)


def _negates(sentence: Passage, dropped: range) -> bool:
    """Whether the words cut from a clause that is otherwise kept hold a negation, or a part of one."""
    for hit in sentence.negators if dropped else ():
        is_cut = hit.start in dropped, hit.stop - 1 in dropped
        if hit.meaning == "prefixes":
            negates = hit.stop == dropped.stop and not is_clause_edge(sentence, hit.stop)
        else:
            negates = any(is_cut) and not (hit.meaning == "harmless" and all(is_cut))
        if negates:
            return True
    return False


def _head_of_clause(sentence: Passage, index: int) -> range:
    """What stands before a word in its clause, which an aside may interrupt: "does not, as a rule, pay"."""
    start = sentence.clause_at(index).start
    aside = sentence.clause_at(start - 1).start
    hanging = (
        hit.start for hit in sentence.negators if hit.meaning == "words" and hit.stop in (aside, start)
    )
    return range(next(filter(None, hanging), start), index)  # an opening "No," hangs on nothing


def _rest_of_clause(sentence: Passage, index: int) -> range:
    """What follows a piece that stops in mid-clause. A closing bracket ends no clause."""
    clause = sentence.clause_at(index)
    return range(index, index if index == clause.start and "," in sentence.gap(index) else clause.stop)


def _skips_to_another(sentence: Passage, gap: range, taken_up: range) -> bool:
    """Whether "A … charges $5" leaves out A's own figure, and then the name that $5 belongs to."""
    skipped = sentence.amounts_in(gap) if sentence.amounts_in(taken_up) else []
    if not skipped or sentence.amounts_in(range(gap.start)):
        return False
    head = range(max(skipped[-1].stop, sentence.clause_at(taken_up.start).start), gap.stop)
    return any(sentence.tokens[index].istitle() for index in head)


def _heads_another_section(page: Page, first: range, second: range) -> bool:
    start = page.start(first[-1])
    is_heading = page.text.startswith("#", page.layout.line_at(start).start)
    return is_heading and not page.layout.section_at(start).holds(page.span(second))


def _sentence(page: Page, index: int) -> Passage:
    return page.passage(page.layout.sentence_at(page.start(index)))


def _drops_a_negation_and_goes_on(page: Page, first: range, second: range) -> bool:
    """The second piece may stand in several places; one of them must not be just past a negation."""
    if first.stop >= len(page):
        return False
    sentence = _sentence(page, first.stop)
    next_word = sentence.covered_by(page.span(range(first.stop, first.stop + 1)))
    negations = [cue.stop for cue in sentence.cues_of("negation", within=next_word)]
    negations += [
        hit.stop for hit in sentence.negators if hit.start - next_word.start in (0, 1)
    ]  # "does not"
    resumed = page.bases[second.start : second.start + 3]
    return any(sentence.bases[stop : stop + 3] == resumed for stop in negations if stop < len(sentence))


def _figure_follows(page: Page, piece: range) -> bool:
    """Whether the piece is a label with no figure, and the page gives it one next."""
    if piece.stop >= len(page) or any(map(page.is_number, piece)):
        return False
    following = _sentence(page, piece.stop)
    index = following.covered_by(page.span(range(piece.stop, piece.stop + 1))).start
    return any(hit.start == index for hit in following.amounts)


def _borrows_subject(page: Page, first: range, right: Passage, taken_up: range, unfinished: bool) -> bool:
    """Whether a figure, cut from the start of its sentence, would read as the first piece's."""
    starts_mid_clause = not is_clause_edge(right, taken_up.start)
    if unfinished and (
        starts_mid_clause or len(first) < SHORTEST_CLAUSE or not is_clause_edge(page, first.stop)
    ):
        return True
    dropped = range(right.clause_at(taken_up.start).start, taken_up.start)
    names = {right.bases[index] for index in dropped if right.tokens[index][0].isupper()}
    said = {*page.bases[first.start : first.stop], *right.bases[taken_up.start : taken_up.stop]}
    opens_with_a_name = right.tokens[taken_up.start][0].isupper()
    return starts_mid_clause and not opens_with_a_name and not names <= said
