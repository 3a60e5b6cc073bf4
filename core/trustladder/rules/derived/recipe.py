"""What a field asks to be worked out, and from which figures. No value and no source is looked at."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from trustladder.figures.periods import When
from trustladder.rules.derived.field_words import FieldWords
from trustladder.rules.labels import read_label
from trustladder.text.cue_lists import cues_in
from trustladder.text.cued import Cue
from trustladder.text.figures import Quantity

Step: TypeAlias = Literal["year_earlier", "quarter_earlier", "month_earlier", "period_earlier", "year_start"]
_STEPS: tuple[Step, ...] = get_args(Step)
_CHANGES = ("compound", "fall", "rise", "change")
_LONGEST_FIELD, _MOST_TIMES = 40, 12  # words; times that one part is counted


@dataclass(frozen=True)
class Growth:
    measure: str
    is_a_fall: bool  # the field says so, and an unsigned value is then one
    is_compound: bool
    in_percent: bool  # the field says so, and a bare value is then a rate
    step: Step | None
    since: str | None  # the period compared with, where the field names it
    until: str | None


@dataclass(frozen=True)
class Ratio:
    part: str
    wholes: tuple[str, ...]  # names for it; the first that the quote has is taken
    in_percent: bool
    is_of_all: bool = False  # the whole lies outside the fact's scope
    cost: str | None = None  # which, taken from the whole, also gives the part


@dataclass(frozen=True)
class Total:
    measure: str  # all of the field but its operation
    parts: tuple[tuple[str, str], ...]  # each one's field, and the words that tell it from the others
    is_an_average: bool
    each: str | None  # "yearly", "quarterly" or "monthly"
    plain: str  # the measure without that word


@dataclass(frozen=True)
class Remainder:
    whole: str
    less: str


Recipe: TypeAlias = Growth | Ratio | Total | Remainder


@lru_cache(maxsize=4096)
def recipe_of(field: str) -> Recipe | None:
    """None for a field that names no operation."""
    passage = read_label(field)
    if len(passage) > _LONGEST_FIELD:
        return None
    named = cues_in(passage, "derived", "ratios")
    if not (named or cues_in(passage, "derived")):
        return None
    label = FieldWords(field)
    if label.cues(*_CHANGES, *_STEPS[:3]) and (change := _change(label)):
        return change
    if label.cues("less"):
        return _remainder(label)
    if named:
        return _named_ratio(label, named[0])
    if label.cues("margin") and not label.cues("over"):
        return _margin(label)
    if label.cues("share", "ratio", "margin"):
        return _ratio(label)
    return _total(label) if label.cues("total", "average") else None


def _change(label: FieldWords) -> Growth | None:
    # "Revenue last year" is no change, though "revenue YoY" and "revenue vs last year" are.
    steps = label.cues(*_STEPS)
    is_dated = any(when.tokens.start in cue.tokens for cue in steps for when in label.wording.periods)
    if not label.cues(*_CHANGES) and is_dated and not label.cues("against"):
        return None
    rest = label.without(label.all, *_CHANGES, *_STEPS)
    asking = [
        cue
        for cue in label.cues("percent")
        if not cue.start or cue.stop == len(label.all) or _touches(label, cue)
    ]
    rest = [index for index in rest if not any(index in cue.tokens for cue in asking)]
    dated = [when for when in label.wording.periods if when.tokens[-1] in rest and not when.kind]
    openers = [cue for cue in label.cues("against") if _leads_to(label, cue, [*dated, *steps])]
    since = until = None
    if openers and (later := [when for when in dated if when.tokens.start >= openers[0].stop]):
        start = max([openers[0].stop, *(cue.stop for cue in steps if cue.start < later[0].tokens.start)])
        words = range(start, later[-1].tokens.stop)
        since, until = ends_of(label.passage.quote(words))
        rest = [index for index in rest if index not in words]
    rest = [index for index in rest if not any(index in cue.tokens for cue in openers)]
    if any(label.wording.marked(index, "comparison") for index in rest):  # with a plan or a rival
        return None
    yearly = [cue for cue in label.cues("yearly") if _touches(label, cue)]
    measure = label.text(index for index in rest if not any(index in cue.tokens for cue in yearly))
    step = next((each for each in _STEPS if label.cues(each)), "year_earlier" if yearly else None)
    is_a_fall = bool(label.cues("fall")) and not label.cues("rise")
    is_compound = bool(label.cues("compound"))
    return Growth(measure, is_a_fall, is_compound, bool(asking), step, since, until) if measure else None


def _touches(label: FieldWords, cue: Cue) -> bool:
    """The "annual" of "annual growth" is said of the change, and that of "rise in the annual fee" is not."""
    return any(cue.stop == each.start or each.stop == cue.start for each in label.cues(*_CHANGES))


def _leads_to(label: FieldWords, cue: Cue, bases: list[When | Cue]) -> bool:
    """The "from" of "revenue from services" leads to no period."""
    starts = (each.tokens.start for each in bases if each.tokens.start >= cue.stop)
    between = range(cue.stop, min(starts, default=0))
    return between.stop >= cue.stop and not any(label.wording.term_at[at].is_label for at in between)


def ends_of(period: str) -> tuple[str, str | None]:
    """The first and the last period of "2023 to 2025", and one period alone."""
    passage = read_label(period)
    if len(passage.periods) != 2:
        return period, None
    first, last = (passage.quote(hit.tokens) for hit in passage.periods)
    year = passage.periods[1].meaning.year
    return first if passage.periods[0].meaning.year or not year else f"{first} {year}", last


def _remainder(label: FieldWords) -> Remainder | None:
    """The sum may stand in brackets after its name: "free cash flow (operating cash flow less capex)"."""
    less = label.cues("less")[0]
    start = max((at for at in range(less.start) if "(" in label.passage.gap(at)), default=0)
    whole, part = label.text(range(start, less.start)), label.text(label.all[less.stop :])
    return Remainder(whole, part) if whole and part else None


def _named_ratio(label: FieldWords, name: Cue) -> Ratio:
    rest = label.text(index for index in label.all if index not in name.tokens)
    part, whole = (f"{rest} {each.strip()}".strip() for each in min(name.meaning).split("/"))
    return Ratio(part, (whole,), in_percent=not label.cues("ratio"))


def _margin(label: FieldWords) -> Ratio | None:
    rest = label.without(label.all, "margin", "share")
    measure = label.measure(rest)
    if not measure:
        return None
    others = label.text(index for index in rest if index not in measure)
    part = FieldWords(label.text(rest))
    has_its_noun = any(term.is_specific for term in part.wording.terms)
    is_gross = any({"gross", "gross_margin"} & term.concepts for term in label.wording.terms)
    profit = "" if has_its_noun else label.names("profit")[0]
    return Ratio(
        f"{others} {label.text(measure)} {profit}".strip(),
        tuple(f"{others} {name}".strip() for name in label.names("revenue")),
        in_percent=True,
        cost=f"{others} {label.names('cost')[0]}".strip() if is_gross else None,
    )


def _ratio(label: FieldWords) -> Ratio | None:
    rest = label.without(label.all, "share", "ratio", "margin")
    slashes = [index for index in rest if index and "/" in label.passage.gap(index)]
    cuts = [cue.start for cue in (*label.cues("share", "ratio"), *label.cues("over"))] + slashes
    sides = (([at for at in rest if at < cut], [at for at in rest if at >= cut]) for cut in cuts)
    pairs = (pair for pair in sides if all(map(label.text, pair)) and _is_a_whole(label, pair[1]))
    part, whole = next(pairs, (rest, []))
    whole = label.without(whole, "over") if label.cues("over", within=whole[:1]) else whole
    ours, theirs = label.measure(part), label.measure(whole)
    if not (whole or (ours and label.cues("share"))):
        return None
    if not whole:
        part = label.without(part, "total")
    whole_name = " ".join(
        filter(None, (label.text(whole) or label.names("total")[0], "" if theirs else label.text(ours)))
    )
    part_name = " ".join(filter(None, (label.text(part), "" if ours else label.text(theirs))))
    is_of_all = not whole or (bool(ours) and label.text(ours) == label.text(theirs or ours))
    return Ratio(
        part_name, (whole_name,), not label.cues("ratio"), is_of_all and label.text(part) == label.text(ours)
    )


def _is_a_whole(label: FieldWords, tokens: list[int]) -> bool:
    """The "in Europe" of "share of revenue in Europe" is a part."""
    return bool(label.measure(tokens) or label.cues("total", within=tokens))


def _total(label: FieldWords) -> Total | None:
    rest = label.without(label.all, "total", "average")
    each = next((kind for kind in ("yearly", "quarterly", "monthly") if label.cues(kind)), None)
    if not label.text(rest):
        return None
    plain = label.text(label.without(rest, "yearly", "quarterly", "monthly"))
    return Total(label.text(rest), _parts(label, rest), bool(label.cues("average")), each, plain)


def _parts(label: FieldWords, tokens: list[int]) -> tuple[tuple[str, str], ...]:
    """A part with no measure shares another's: "Gaming and Automotive revenue", "fees of A and B"."""
    items = label.items(tokens)
    if len(items) < 2:
        return ()
    link = next(iter(label.cues("of", within=items[0][1:-1])), None)
    head = [at for at in items[0] if link and at < link.start]
    if link and label.measure(head):
        items[0] = [at for at in items[0] if at >= link.stop]
    else:
        head = []
    shared = head or next(filter(None, (label.measure(item) for item in (items[-1], items[0]))), [])
    found = []
    for item in items:
        times, item = _counted(label, item)
        lent = shared if head or not label.measure(item) else []
        own = [at for at in item if at not in shared] or item
        found += [(f"{label.text(lent)} {label.text(item)}".strip(), label.text(own))] * times
    return tuple(found)


def _counted(label: FieldWords, item: list[int]) -> tuple[int, list[int]]:
    """The 2 and the rest of "two extra cards"."""
    for hit in label.passage.amounts_in(range(item[0], item[0] + 1)):
        count = hit.meaning
        times = count.amount if isinstance(count, Quantity) and count.unit_kind in (None, "count") else 0
        if len(item) > 1 and times in range(1, _MOST_TIMES + 1):
            return int(times), item[1:]
    return 1, item
