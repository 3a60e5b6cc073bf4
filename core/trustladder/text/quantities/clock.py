"""A time of day, or a length of time, as its hours: "7h30", "5:30pm", "1 hour 30 minutes"."""

import re
from decimal import Decimal

from trustladder.text.quantities.cursor import Cursor

_MINUTES = re.compile(r"[0-5]\d")


def read_hours(cursor: Cursor, hours: Decimal) -> Decimal | None:
    """With the cursor just past a number of at most 24. It moves only if that number starts a time."""
    ahead = cursor.copy()
    named = ahead.peek("measure") == "hour"
    if named:
        ahead.skip()
    minutes = _minutes(ahead) if named or ahead.gap == ":" else None
    half = ahead.take("clock") or (ahead.take("part_of_day") if named or minutes is not None else None)
    if minutes is None and half is None:
        return None
    cursor.at = ahead.at
    return (hours % 12 + int(half) if half else hours) + Decimal(minutes or 0) / 60


def _minutes(cursor: Cursor) -> int | None:
    digits = cursor.words.tokens[cursor.at] if cursor.at < len(cursor.words) else ""
    after = cursor.next
    unit = after.peek("measure")
    ends_here = not after.joined or after.peek("range_word") is not None or after.peek("part_of_day")
    spaced = cursor.gap == " " and (unit == "minute" or ends_here)
    if not _MINUTES.fullmatch(digits) or not (spaced or cursor.gap in ("", ":")):
        return None
    if unit in ("minute", "hour"):
        after.skip()
    cursor.at = after.at
    return int(digits)
