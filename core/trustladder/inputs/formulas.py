"""The two spreadsheet formulas that only dress up text."""

import re

from trustladder.inputs.cells import Link

_STRING = r'"((?:[^"]|"")*)"'
_TEXT = re.compile(f"={_STRING}")
_HYPERLINK = re.compile(
    rf"=\s*HYPERLINK\(\s*{_STRING}\s*(?:[,;]\s*(?:{_STRING}\s*|[^\"]*))?\)", re.IGNORECASE
)


def constant(formula: str) -> str | None:
    """What `="007"` or `=HYPERLINK("https://…", "label")` stands for; None for anything else."""
    if not formula.startswith("="):
        return None
    if text := _TEXT.fullmatch(formula):
        return text[1].replace('""', '"')
    if link := _HYPERLINK.fullmatch(formula):
        return Link((link[2] or link[1]).replace('""', '"'), link[1])
    return None
