"""A sentence, a table cell or a value, read closely: its figures, its clauses and its cue words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from trustladder.text.dates import periods_in
from trustladder.text.figures import TIMES, Bound, Figure, Period, Quantity, Rounding, Trend, period_of
from trustladder.text.language import UNKNOWN, Language, Term, detect
from trustladder.text.phrases import Hit
from trustladder.text.quantities.reader import QuantityReader
from trustladder.text.span import Span
from trustladder.text.words import Words

Cue = Hit[frozenset[str]]

_CLAUSE_MARK = re.compile(r"[,;—·•|]| – ")
_CLAUSE_OPENERS = frozenset(("joiner", "contrast", "comparison", "saying"))
_ALSO_NAMES = frozenset(("upper_bound", "lower_bound", "forecast"))
_BRACKETED_NUMBER = re.compile(r"\((?=[^()]*\d)[^()]{1,200}\)")
_TREND_REACH = 5  # words between "tăng" and its figure


class Passage(Words):
    def __init__(self, text: str, default_language: Language = UNKNOWN, offset: int = 0) -> None:
        """`offset` is where the text stands in its page."""
        super().__init__(text)
        self.language = detect(self.tokens, default_language)
        self.offset = offset
        self._lacks_diacritics = self.language.lacks_diacritics(text)

    def quote(self, tokens: range) -> str:
        return self.span(tokens).of(self.text)

    def in_page(self, tokens: range) -> Span:
        start, end = self.span(tokens)
        return Span(start + self.offset, end + self.offset)

    def covered_by(self, span: Span) -> range:
        """The tokens inside a span of the page."""
        return self.within(Span(max(0, span.start - self.offset), max(0, span.end - self.offset)))

    @cached_property
    def cues(self) -> list[Cue]:
        found = self.language.cues.find(self, loosely=self._lacks_diacritics)
        return [cue for cue in found if cue.meaning.isdisjoint(_ALSO_NAMES) or not self._is_a_name(cue)]

    def _is_a_name(self, cue: Cue) -> bool:
        """A capital in mid-sentence: the Max plan, the Outlook add-in."""
        inside = (
            cue.start
            and self.gap(cue.start) == " "
            and cue.stop < len(self)
            and self.tokens[cue.stop].islower()
        )
        return bool(inside) and len(cue.tokens) == 1 and self.tokens[cue.start].istitle()

    def has_cue(self, *kinds: str) -> bool:
        return not self._cue_kinds.isdisjoint(kinds)

    def cues_of(self, *kinds: str, within: range | None = None) -> list[Cue]:
        if self._cue_kinds.isdisjoint(kinds):
            return []
        return [
            cue
            for cue in self.cues
            if not cue.meaning.isdisjoint(kinds) and (within is None or cue.start in within)
        ]

    def cue_before(self, index: int, *kinds: str) -> Cue | None:
        """The cue of one of these kinds that ends right at token `index`."""
        cue = self._cue_ending.get(index)
        return cue if cue and not cue.meaning.isdisjoint(kinds) else None

    @cached_property
    def terms(self) -> list[Hit[Term]]:
        return self.language.terms.find(self, loosely=self._lacks_diacritics)

    @cached_property
    def figures(self) -> list[Hit[Figure]]:
        spelt_out = any("number" in term.meaning or "free" in term.meaning for term in self.terms)
        if not (spelt_out or self._dates or any(map(str.isdecimal, self.bases))):
            return []
        dates = {index for hit in self._dates for index in hit.tokens}
        quantities = QuantityReader(self, self.language, self.terms, dates).read()
        figures: list[Hit[Figure]] = [Hit(*hit) for hit in self._dates]
        for hit in map(self._with_unit_of_next, quantities, [*quantities[1:], None]):
            figures += (
                Hit(self._qualified(part), part.start, part.stop) for part in self._unless_a_change(hit)
            )
        return sorted(figures, key=lambda hit: hit.start)

    @cached_property
    def periods(self) -> list[Hit[Period]]:
        return [
            Hit(period, hit.start, hit.stop) for hit in self.figures if (period := period_of(hit.meaning))
        ]

    @cached_property
    def amounts(self) -> list[Hit[Figure]]:
        """The figures that are not dates or years."""
        return [hit for hit in self.figures if not period_of(hit.meaning)]

    def amounts_in(self, tokens: range) -> list[Hit[Figure]]:
        """The amounts that start among these tokens."""
        first, stop = (
            bisect_left(self.amounts, at, key=lambda hit: hit.start) for at in (tokens.start, tokens.stop)
        )
        return self.amounts[first:stop]

    @cached_property
    def clauses(self) -> list[range]:
        starts = set(self.after_marks(_CLAUSE_MARK))
        starts.update(cue.start for cue in self.cues if not cue.meaning.isdisjoint(_CLAUSE_OPENERS))
        starts -= {
            cue.stop for cue in self.cues_of("negation") if self.gap(cue.stop) == " "
        }  # "chưa công bố"
        for found in _BRACKETED_NUMBER.finditer(self.text):
            inside = self.within(Span(*found.span()))
            starts.update((inside.start, inside.stop))
        if any(self.is_number(start) or self.is_number(start + 1) for start in starts):  # "March 4, 2025"
            starts -= {index for hit in self.figures for index in hit.tokens[1:]}
        edges = sorted({0, *starts, len(self)})
        return list(map(range, edges, edges[1:])) or [range(0)]

    def clause_number(self, index: int) -> int:
        return max(0, bisect_right(self.clauses, index, key=lambda clause: clause.start) - 1)

    def clause_at(self, index: int) -> range:
        return self.clauses[self.clause_number(index)]

    def opens_with(self, clause: range, *kinds: str) -> bool:
        return bool(self.cues_of(*kinds, within=clause[:1]))

    @cached_property
    def _cue_kinds(self) -> set[str]:
        return {kind for cue in self.cues for kind in cue.meaning}

    @cached_property
    def _cue_ending(self) -> dict[int, Cue]:
        return {cue.stop: cue for cue in self.cues}

    @cached_property
    def _dates(self) -> list[Hit[Period]]:
        dates = []
        for span, period in periods_in(self.text, self.language):
            tokens = self.within(span)
            unit_follows = any(
                {"scale", "currency"} & term.meaning.keys() for term in self._terms_in([tokens.stop])
            )
            is_amount = unit_follows and self.gap(tokens.stop) == " " and not period.year
            if not is_amount:  # "mỗi tháng 5 triệu"
                dates.append(Hit(period, tokens.start, tokens.stop))
        return dates

    def _with_unit_of_next(self, hit: Hit[Quantity], following: Hit[Quantity] | None) -> Hit[Quantity]:
        """The 18 of "tăng từ 18 lên 21 tỷ đồng" is 18 tỷ đồng."""
        ours = hit.meaning
        if not (
            following and ours.is_bare and following.start == hit.stop + 1 and self.changes_from(hit.start)
        ):
            return hit
        if period_of(ours) or not self.cue_before(following.start, "level"):
            return hit
        return hit._replace(
            meaning=replace(following.meaning, number=ours.number, written=ours.written, upper=None)
        )

    def _unless_a_change(self, hit: Hit[Quantity]) -> Iterator[Hit[Quantity]]:
        """There are two figures in "rose from 10 to 12", and one range in "from 10 to 12"."""
        quantity = hit.meaning
        inner = hit.tokens if quantity.upper is not None else ()
        linking = [term for term in self._terms_in(inner) if "range_word" in term.meaning]
        if quantity.upper is None or not linking or not (self.changes_from(hit.start) or self._moves_by(hit)):
            yield hit
            return
        link = linking[0]
        digits = next(self.tokens[index] for index in range(link.stop, hit.stop) if self.is_number(index))
        yield Hit(replace(quantity, upper=None), hit.start, link.start)
        yield Hit(
            replace(quantity, upper=None, number=quantity.upper / quantity.scale, written=digits),
            link.stop,
            hit.stop,
        )

    def _moves_by(self, hit: Hit[Quantity]) -> bool:
        """As in "fell by $3 million to $9 million", where "grow 3% to 5%" is a range."""
        is_money = hit.meaning.unit_kind == "currency" and not self.language.noun_first
        return is_money and self.change_before(hit.start) is not None

    def change_before(self, index: int) -> Cue | None:
        """The "rose" of "rose by about $3", which makes the figure at `index` a difference."""
        for kinds in (("approximate", "over"), ("by",)):
            cue = self.cue_before(index, *kinds)
            index = cue.start if cue and cue.meaning.isdisjoint(("up", "down")) else index
        return self.cue_before(index, "up", "down", "difference")

    def changes_from(self, index: int) -> bool:
        """Whether the figure at `index` is where a change starts: "tăng từ", "cut the fee from"."""
        index -= bool(self.cue_before(index, "approximate", "over"))
        origin = self.cue_before(index, "from")
        before = range(max(0, index - 14), index)
        return origin is not None and bool(self.cues_of("up", "down", "change", within=before))

    def _qualified(self, hit: Hit[Quantity]) -> Quantity:
        quantity = hit.meaning
        rounding: Rounding = "exact"
        if self.cue_before(hit.start, "approximate") or self.gap(hit.start).rstrip().endswith("~"):
            rounding = "exact" if self.gap(hit.start).endswith("~~") else "near"
        elif self.cue_before(hit.start, "over") or "+" in self.bases[hit.start + 1 : hit.stop]:
            rounding = "over"
        per = quantity.per
        if quantity.unit_kind == "currency" and TIMES.isdisjoint(per):  # "a monthly fee of $12"
            per = tuple(sorted({*per, *self._rate_before(hit.start)}))
        return replace(
            quantity,
            rounding=rounding,
            per=per,
            trend=quantity.trend or self._trend(hit),
            bound=self._bound(hit.start),
        )

    def _bound(self, index: int) -> Bound | None:
        if self.cue_before(index, "upper_bound") and not self.cue_before(index, "approximate"):
            return "upper"
        return "lower" if self.cue_before(index, "lower_bound", "over") else None

    def _run_up(self, index: int, reach: int) -> range:
        """The words just before a figure, back to punctuation or another number."""
        start = index
        while start > max(0, index - reach):
            if _CLAUSE_MARK.search(self.gap(start)) or self.is_number(start - 1):
                break
            start -= 1
        return range(start, index)

    def _rate_before(self, index: int) -> list[str]:
        opener = [term.start for term in self._terms_in([0]) if "," in self.gap(term.stop)]  # "Mỗi tháng, …"
        terms = self._terms_in([*opener, *self._run_up(index, 8)])
        return [term.meaning["rate"] for term in terms if "rate" in term.meaning][-1:]

    def _terms_in(self, tokens: Iterable[int]) -> list[Hit[Term]]:
        return [self._term_starting[index] for index in tokens if index in self._term_starting]

    @cached_property
    def _term_starting(self) -> dict[int, Hit[Term]]:
        return {term.start: term for term in self.terms}

    def _trend(self, hit: Hit[Quantity]) -> Trend | None:
        """Whether the figure is a rise or a fall, and not the level that one led to."""
        kinds = ("up", "down", "loss", "gain", "level", "from", "joiner")
        before = self.cues_of(*kinds, within=self._run_up(hit.start, _TREND_REACH))
        after = self.cues_of("up", "down", "loss", "gain", within=range(hit.stop, hit.stop + 1))
        follows = not self.language.noun_first and self.gap(hit.stop) == " "
        for cue in before[-1:] or (after if follows else []):
            if "level" in cue.meaning:
                return None
            if hit.meaning.unit_kind == "currency" and cue.meaning & {"gain", "loss"}:
                return "profit" if "gain" in cue.meaning and hit.meaning.number >= 0 else "loss"
            if cue.meaning & {"up", "down", "loss"} and (before or hit.meaning.unit == "%"):
                return "up" if "up" in cue.meaning else "down"
        return None
