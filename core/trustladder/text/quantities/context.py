"""A text's figures as its wording qualifies them: "about", "up to", "fell", "a monthly fee of"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from trustladder.text.cued import CLAUSE_MARK, Cued
from trustladder.text.dates import periods_in
from trustladder.text.figures import (
    RATIOS,
    TIMES,
    Bound,
    Figure,
    Period,
    Quantity,
    Rounding,
    Trend,
    period_of,
)
from trustladder.text.phrases import Hit
from trustladder.text.quantities.reader import QuantityReader

_TREND_REACH = 5  # words between "tăng" and its figure
_WIDEST_CHANGE = 20  # "từ 500 lên 2 nghìn" does not start at 500 nghìn


def figures_in(words: Cued) -> list[Hit[Figure]]:
    dates = _dates(words)
    spelt_out = any("number" in term.meaning or "free" in term.meaning for term in words.terms)
    if not (spelt_out or dates or any(map(str.isdecimal, words.bases))):
        return []
    taken = {index for hit in dates for index in hit.tokens}
    quantities = QuantityReader(words, words.language, words.terms, taken).read()
    qualified: list[Hit[Quantity]] = []
    for hit, following in zip_longest(quantities, quantities[1:]):
        parts = _unless_a_change(words, _with_unit_of(following, words, hit) if following else hit)
        qualified += (Hit(_qualified(words, part), part.start, part.stop) for part in parts)
    for index in range(1, len(qualified)):
        qualified[index - 1 : index + 1] = _with_one_direction(words, *qualified[index - 1 : index + 1])
    figures: list[Hit[Figure]] = [Hit(*hit) for hit in dates]
    figures += (Hit(*hit) for hit in qualified)
    return sorted(figures, key=lambda hit: hit.start)


def _with_one_direction(words: Cued, first: Hit[Quantity], second: Hit[Quantity]) -> list[Hit[Quantity]]:
    """A direction covers both forms of a change: "fell $5 million, or 3%", "a $5 million (3%) fall"."""
    one, other = first.meaning, second.meaning
    is_per_share = "share" in other.per and one.unit_kind == "currency" and "share" not in one.per
    differ = (one.unit in RATIOS or other.unit in RATIOS) and one.unit != other.unit
    if (
        not (differ or is_per_share)
        or period_of(one)
        or period_of(other)
        or not _restates(words, first, second)
    ):
        return [first, second]
    trend = one.trend or other.trend or _trend_after(words, first.start, second.stop)
    if trend is None or (trend in ("profit", "loss") and not is_per_share):
        return [first, second]
    return [
        hit._replace(meaning=replace(hit.meaning, trend=hit.meaning.trend or trend))
        for hit in (first, second)
    ]


def _restates(words: Cued, first: Hit[Quantity], second: Hit[Quantity]) -> bool:
    """Whether the second figure is the first in another form, and no share: "or 3% of sales"."""
    start = cue.start if (cue := words.cue_before(second.start, "approximate", "over")) else second.start
    link = words.cue_before(start, "restating")
    start = link.start if link else start
    between = range(first.stop, start)  # at most what the first counts: "12 points (1%)"
    is_share = words.gap(second.stop) == " " and any(
        cue.start == second.stop and "level" not in cue.meaning for cue in words.cues_of("of")
    )
    is_next = len(between) <= 2 and all(cue.start not in between for cue in words.cues)
    return is_next and not is_share and (link is not None or "(" in words.gap(start))


def _trend_after(words: Cued, start: int, index: int) -> Trend | None:
    """The noun that closes what an article opens: "a … decline", unlike "$5 million (3%), down from"."""
    cues = words.cues_of("up", "down", within=range(index, index + 1))
    if (
        not cues
        or words.language.noun_first
        or not words.cues_of("apposition", within=_run_up(words, start, 3))
    ):
        return None
    return "up" if "up" in cues[0].meaning else "down"


def _with_unit_of(following: Hit[Quantity], words: Cued, hit: Hit[Quantity]) -> Hit[Quantity]:
    """The 18 of "tăng từ 18 lên 21 tỷ đồng" is 18 tỷ đồng."""
    ours, theirs = hit.meaning, following.meaning
    leads_on = following.start == hit.stop + 1 and words.cue_before(following.start, "level")
    if not (leads_on and ours.is_bare and words.changes_from(hit.start)) or period_of(ours):
        return hit
    if ours.number > _WIDEST_CHANGE * theirs.number:
        return hit
    return hit._replace(meaning=replace(theirs, number=ours.number, written=ours.written, upper=None))


def _dates(words: Cued) -> list[Hit[Period]]:
    dates = []
    for span, period in periods_in(words.text, words.language):
        tokens = words.within(span)
        unit_follows = any(
            {"scale", "currency"} & term.meaning.keys() for term in words.terms_in([tokens.stop])
        )
        is_amount = unit_follows and words.gap(tokens.stop) == " " and not period.year
        if not is_amount:  # "mỗi tháng 5 triệu"
            dates.append(Hit(period, tokens.start, tokens.stop))
    return dates


def _unless_a_change(words: Cued, hit: Hit[Quantity]) -> Iterator[Hit[Quantity]]:
    """There are two figures in "rose from 10 to 12", and one range in "from 10 to 12"."""
    quantity = hit.meaning
    inner = hit.tokens if quantity.upper is not None else ()
    linking = [term for term in words.terms_in(inner) if "range_word" in term.meaning]
    if quantity.upper is None or not linking or not (words.changes_from(hit.start) or _moves_by(words, hit)):
        yield hit
        return
    link = linking[0]
    digits = next(words.tokens[index] for index in range(link.stop, hit.stop) if words.is_number(index))
    yield Hit(replace(quantity, upper=None), hit.start, link.start)
    yield Hit(
        replace(quantity, upper=None, number=quantity.upper / quantity.scale, written=digits),
        link.stop,
        hit.stop,
    )


def _moves_by(words: Cued, hit: Hit[Quantity]) -> bool:
    """As in "fell by $3 million to $9 million", where "grow 3% to 5%" is a range."""
    is_money = hit.meaning.unit_kind == "currency" and not words.language.noun_first
    return is_money and words.change_before(hit.start) is not None


def _qualified(words: Cued, hit: Hit[Quantity]) -> Quantity:
    quantity = hit.meaning
    rounding: Rounding = "exact"
    if words.cue_before(hit.start, "approximate") or words.gap(hit.start).rstrip().endswith("~"):
        rounding = "exact" if words.gap(hit.start).endswith("~~") else "near"
    elif words.cue_before(hit.start, "over") or "+" in words.bases[hit.start + 1 : hit.stop]:
        rounding = "over"
    per = quantity.per
    if quantity.unit_kind == "currency" and TIMES.isdisjoint(per):  # "a monthly fee of $12"
        per = tuple(sorted({*per, *_rate_before(words, hit.start)}))
    return replace(
        quantity,
        rounding=rounding,
        per=per,
        trend=quantity.trend or _trend(words, hit),
        bound=_bound(words, hit.start),
    )


def _bound(words: Cued, index: int) -> Bound | None:
    if words.cue_before(index, "upper_bound") and not words.cue_before(index, "approximate"):
        return "upper"
    return "lower" if words.cue_before(index, "lower_bound", "over") else None


def _run_up(words: Cued, index: int, reach: int) -> range:
    """The words just before a figure, back to punctuation or another number."""
    start = index
    while start > max(0, index - reach):
        if CLAUSE_MARK.search(words.gap(start)) or words.is_number(start - 1):
            break
        start -= 1
    return range(start, index)


def _rate_before(words: Cued, index: int) -> list[str]:
    opener = [term.start for term in words.terms_in([0]) if "," in words.gap(term.stop)]  # "Mỗi tháng, …"
    terms = words.terms_in([*opener, *_run_up(words, index, 8)])
    return [term.meaning["rate"] for term in terms if "rate" in term.meaning][-1:]


def _trend(words: Cued, hit: Hit[Quantity]) -> Trend | None:
    """Whether the figure is a rise or a fall, and not the level that one led to."""
    kinds = ("up", "down", "loss", "gain", "level", "from", "joiner")
    before = words.cues_of(*kinds, within=_run_up(words, hit.start, _TREND_REACH))
    after = words.cues_of("up", "down", "loss", "gain", within=range(hit.stop, hit.stop + 1))
    follows = not words.language.noun_first and words.gap(hit.stop) == " "
    for cue in before[-1:] or (after if follows else []):
        if "level" in cue.meaning:
            return None
        if hit.meaning.unit_kind == "currency" and cue.meaning & {"gain", "loss"}:
            return "profit" if "gain" in cue.meaning and hit.meaning.number >= 0 else "loss"
        if cue.meaning & {"up", "down", "loss"} and (before or hit.meaning.unit == "%"):
            return "up" if "up" in cue.meaning else "down"
    return None
