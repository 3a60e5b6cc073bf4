"""The words by which the queue finds a fact."""

from trustladder.text.clean import clean
from trustladder.text.words import base


def search_words(text: str) -> list[str]:
    """Without case, diacritics or a number's separators, which databases fold each in its own way."""
    return [base(word) for word in clean(text).split() if word.strip(".,")]
