"""The passage most like a quote that is not in its source. Shown to a reviewer, never a match."""

from dataclasses import dataclass

from trustladder.text.span import Span


@dataclass(frozen=True, slots=True)
class Difference:
    """Words that differ. A span is empty where that side has no words."""

    in_quote: Span  # in clean(quote)
    in_source: Span


@dataclass(frozen=True, slots=True)
class Nearest:
    passage: Span
    differences: tuple[Difference, ...]
    likeness: float  # 0 to 1
