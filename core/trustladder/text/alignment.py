"""Where a run of a quote's words stands in a page, forgiving form and nothing else."""

import re
import unicodedata
from collections.abc import Iterator

from trustladder.text.figures import Quantity
from trustladder.text.numerals import continues_number, is_ambiguous, same_numeral
from trustladder.text.page import Page
from trustladder.text.words import Words, same_word

_INSIDE_A_WORD = re.compile(r"[*_]*|[-‐‑–'’.&]|[-‐] *[\n\f]\s*")  # "e-wallet", "TP.HCM", a hyphenated line
_HYPHEN = re.compile(r"-(?: *[\n\f]\s*)?")
_MOST_TRIES = 20_000  # keeps a repetitive page from taking quadratic time


def occurrences(quote: Words, piece: range, page: Page) -> Iterator[range]:
    """The page's tokens for each place where the piece stands, in order."""
    return (found for found in lookalikes(quote, piece, page) if stands_at(quote, piece, page, found))


def lookalikes(quote: Words, piece: range, page: Page) -> Iterator[range]:
    """The runs of the page's tokens that have the piece's letters and digits."""
    needle = quote.skeleton_of(piece)
    at = page.skeleton.find(needle)
    for _ in range(_MOST_TRIES // (1 + len(piece) // 100) + 1):
        if at < 0:
            return
        if found := page.spelling_out(needle, at):
            yield found
        at = page.skeleton.find(needle, at + 1)


def stands_at(quote: Words, piece: range, page: Page, found: range) -> bool:
    """Whether a lookalike really is the piece."""
    return (
        _can_cut(page, found.start) and _can_cut(page, found.stop) and _same_form(quote, piece, page, found)
    )


def same_token(quoted: str, page: Page, index: int) -> bool:
    """For a token of the quote with the same base as the page's."""
    if page.is_number(index):
        return _same_number(quoted, page, range(index, index + 1))
    return same_word(quoted, page.tokens[index])


def _can_cut(page: Page, index: int) -> bool:
    """Whether a match may start or end before this token: not inside a word or a number."""
    if not 0 < index < len(page.tokens):
        return True
    before, gap, after = page.tokens[index - 1], page.gap(index), page.tokens[index]
    if not gap:
        one_word = before[-1].isalnum() and after[0].isalnum() and not _is_unspaced(before + after)
        return not one_word and page.bases[index - 1] != "-"
    if _HYPHEN.fullmatch(gap):
        return not (before.isalpha() and after.isalpha())
    return not continues_number(page, index)


def _is_unspaced(text: str) -> bool:
    return any(unicodedata.east_asian_width(character) == "W" for character in text)


def _same_form(quote: Words, piece: range, page: Page, found: range) -> bool:
    """The letters and digits are known to be equal; this checks diacritics, separators and word breaks."""
    quoted_words, source_words = quote.tokens[piece.start : piece.stop], page.tokens[found.start : found.stop]
    if quoted_words == source_words:
        return True
    if quote.bases[piece.start : piece.stop] == page.bases[found.start : found.stop]:
        pairs = zip(quoted_words, source_words, found, strict=True)
        return all(ours == theirs or same_token(ours, page, index) for ours, theirs, index in pairs)
    for ours, theirs in _groups(quote, piece, page, found):
        if len(ours) == len(theirs) == 1:
            same = same_token(quote.tokens[ours.start], page, theirs.start)
        elif all(map(page.is_number, theirs)):
            same = _same_number(quote.span(ours).of(quote.text), page, theirs)
        else:
            same = _same_word_in_parts(quote, ours, page, theirs)
        if not same:
            return False
    return True


def _groups(quote: Words, piece: range, page: Page, found: range) -> Iterator[tuple[range, range]]:
    """The shortest runs of tokens that spell the same on both sides; nearly always one and one."""
    shift = page.joints[found.start] - quote.joints[piece.start]
    ours, theirs = piece.start, found.start
    while ours < piece.stop:
        our_stop, their_stop = ours + 1, theirs + 1
        while ahead := page.joints[their_stop] - shift - quote.joints[our_stop]:
            our_stop, their_stop = our_stop + (ahead > 0), their_stop + (ahead < 0)
        yield range(ours, our_stop), range(theirs, their_stop)
        ours, theirs = our_stop, their_stop


def _same_word_in_parts(quote: Words, ours: range, page: Page, theirs: range) -> bool:
    if min(len(ours), len(theirs)) > 1:
        return False
    split, parts = (quote, ours) if len(ours) > 1 else (page, theirs)
    for index in parts[1:]:
        # A lost space is form ("QR Pay"), unless it can make another word ("not able", "a typical").
        left, right = split.tokens[index - 1 : index + 1]
        harmless = right[0].isupper() or (
            min(len(left), len(right)) > 2 and left.lower() not in ("not", "now")
        )
        if not (_INSIDE_A_WORD.fullmatch(split.gap(index)) or (harmless and split.gap(index) == " ")):
            return False
    return same_word(
        "".join(quote.tokens[ours.start : ours.stop]), "".join(page.tokens[theirs.start : theirs.stop])
    )


def _same_number(quoted: str, page: Page, tokens: range) -> bool:
    span = page.span(tokens)
    written = span.of(page.text)
    if quoted == written or not is_ambiguous(written):
        return same_numeral(quoted, written, None)
    # Its sentence says how the page itself means it.
    sentence = next(page.statements(span))
    quantities = [hit.meaning for hit in sentence.figures if isinstance(hit.meaning, Quantity)]
    is_whole = any(each.written == written and abs(each.number) >= 1000 for each in quantities)
    return same_numeral(quoted, written, None if is_whole else sentence.language.decimal_mark)
