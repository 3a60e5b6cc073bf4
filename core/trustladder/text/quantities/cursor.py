"""A place among the words after a number."""

import re
from dataclasses import dataclass

from trustladder.text.language import Language, Term
from trustladder.text.phrases import Hit
from trustladder.text.words import Words, spelling

JOINED = re.compile(r"[ *_~]*(?:[\n\f]\s*)?|-")  # what may stand between the words of one quantity
_SCALES = frozenset(("scale", "money_scale"))


def is_bracketed_sum(words: Words, index: int) -> bool:
    """Accountants write a negative sum as "$(0.42)", in prose as in tables."""
    opens = index > 0 and words.gap(index) == "(" and words.tokens[index - 1] in "$€£"
    return opens and words.is_number(index) and words.gap(index + 1).startswith(")")


@dataclass
class Cursor:
    """Steps through the words after a number, for as long as no punctuation parts them."""

    words: Words
    terms: dict[int, Hit[Term]]
    language: Language
    at: int

    @property
    def gap(self) -> str:
        return self.words.gap(self.at)

    @property
    def joined(self) -> bool:
        if self.at >= len(self.words):
            return False
        if self.gap in (".", ". "):
            return self._follows_a_short_scale()
        return bool(JOINED.fullmatch(self.gap)) or (
            self.gap == ") " and is_bracketed_sum(self.words, self.at - 1)
        )

    def _follows_a_short_scale(self) -> bool:
        """The stop in "15 ng.đ" or "2 mln. euros" ends no sentence."""
        scale, unit = self.terms.get(self.at - 1), self.terms.get(self.at)
        if not (scale and unit and "currency" in unit.meaning and scale.meaning.keys() & _SCALES):
            return False
        short, token = self.words.tokens[self.at - 1 : self.at + 1]
        return len(short) <= 3 and (self.gap == "." or token.islower())

    @property
    def opens_a_name(self) -> bool:
        """Whether this word runs on into another: "B2B", "T-shirts", "U.S."."""
        after = self.next
        runs_on = after.at < len(self.words) and after.gap in ("", "-", ".", "&")
        return runs_on and self.words.tokens[after.at].isalnum() and not after.peek("currency")

    @property
    def is_function_word(self) -> bool:
        return spelling(self.words.tokens[self.at]) in self.language.words_of_no_unit

    @property
    def next(self) -> "Cursor":
        return Cursor(self.words, self.terms, self.language, self.at + 1)

    def copy(self) -> "Cursor":
        return Cursor(self.words, self.terms, self.language, self.at)

    def peek(self, kind: str) -> str | None:
        term = self.terms.get(self.at)
        return term.meaning.get(kind) if term and self.joined else None

    def take(self, kind: str) -> str | None:
        if (value := self.peek(kind)) is not None:
            self.skip()
        return value

    def skip(self) -> None:
        self.at = self.terms[self.at].stop if self.at in self.terms else self.at + 1
