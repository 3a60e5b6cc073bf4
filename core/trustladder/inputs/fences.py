"""Data that an agent handed over inside a Markdown answer."""

import re

from trustladder.inputs.files import refusal

_FENCE = re.compile(r"^[ \t]*(?:```+|~~~+)[ \t]*([\w-]*)[ \t]*$", re.MULTILINE)
_DATA = ("", "json", "jsonl", "ndjson", "csv", "tsv", "toml")


def unfenced(text: str, name: str) -> str:
    """Only the fenced data, on the lines where it stood. A text with no fence comes back as it is."""
    marks = list(_FENCE.finditer(text))
    # After an odd number of quotation marks, the fence is part of a cell.
    if not marks or text.count('"', 0, marks[0].start()) % 2:
        return text
    if len(marks) % 2:
        raise refusal("file.cut_short", file=name, line=text.rstrip().count("\n") + 1)
    blocks = list(zip(marks[::2], marks[1::2], strict=True))
    parts, done = [], 0
    for opening, closing in [block for block in blocks if block[0][1].lower() in _DATA] or blocks:
        parts += ["\n" * text.count("\n", done, opening.end()), text[opening.end() : closing.start()]]
        done = closing.start()
    return "".join(parts)
