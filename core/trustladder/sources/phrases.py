"""The wording of error pages and date lines, from each language's sources.toml."""

import re
import unicodedata
from functools import cache

from trustladder.languages import read
from trustladder.text.clean import clean


@cache
def phrases(kind: str) -> re.Pattern[str]:
    """Matches any language's phrases of this kind in `folded` text, as whole words."""
    patterns = [pattern for table in read("sources").values() for pattern in table[kind]]
    return re.compile(rf"(?<![a-z])(?:{'|'.join(sorted(map(folded, patterns)))})(?![a-z])")


def folded(text: str) -> str:
    """In lower case, without diacritics and with straight apostrophes."""
    letters = unicodedata.normalize("NFD", clean(text).lower())
    return re.sub("[\u0300-\u036f]+", "", letters).replace("đ", "d").replace("’", "'")
