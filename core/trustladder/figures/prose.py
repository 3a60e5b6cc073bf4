"""Which words of a sentence belong to which of its figures, and how closely."""

from collections.abc import Iterator

from trustladder.figures.clauses import Clause, Listed, clauses_of, period_lists
from trustladder.figures.labelled import OWN, Change, Label, kind_of
from trustladder.figures.pairing import in_the_lead_in, owner_of, paired_names
from trustladder.figures.wording import Wording
from trustladder.text.figures import ANY_COUNT, RATIOS, Figure, Quantity
from trustladder.text.phrases import Hit

_GOES_ON = 0.95  # "…, up 5%" is about what the clause before it is about
_LEADS = 0.85  # clauses with no figure, just before its own
_TRAILS = 0.75  # and just after it
_SUBJECT = 0.7  # what leads up to an earlier figure
_HOLDS_ON = 0.57
_CLOSES = 0.56  # so that it comes before the period of an earlier sentence
_SHARED = 0.5  # what closes the sentence, after its last figure
_THEIRS = 0.4  # what trails an earlier figure
_LATER = 0.25  # what leads up to a later one
_FADING = 0.002  # a word further off


class SentenceLabels:
    def __init__(self, wording: Wording, figures: list[Hit[Figure | None]]) -> None:
        self.wording, self.figures = wording, figures
        self.clauses = clauses_of(wording, figures)
        self._labelling = {index for term in wording.labels for index in term.tokens}

    def label_of(self, hit: Hit[Figure | None]) -> Label:
        closeness = self._closeness(hit)
        number, listed = self._find(hit)
        for name in in_the_lead_in(self.wording, self.clauses, number):
            closeness |= {index: min(closeness[index], _THEIRS) for index in name}
        if owner := owner_of(self.wording, self.clauses, number, listed):
            names = (name for name in self.wording.names if name.start < hit.start)
            closeness |= {index: min(closeness[index], _THEIRS) for name in names for index in name}
            closeness |= dict.fromkeys(owner, OWN)
        faded = {index: near - _FADING * min(20, abs(index - hit.start)) for index, near in closeness.items()}
        return Label(self.wording, OWN, faded, self._periods(hit, closeness), owner=owner)

    def change_of(self, hit: Hit[Figure | None]) -> Change:
        """By the nearest word before it: "rose by A", "rose to B", "tăng từ A lên B", "growth of A"."""
        wording, (number, listed) = self.wording, self._find(hit)
        clause = self.clauses[number]
        is_ratio = isinstance(hit.meaning, Quantity) and hit.meaning.unit in RATIOS
        opens_an_aside = clause.in_brackets and clause.tokens.start == hit.start  # "fell 4% (720 cases)"
        if (previous := self._restated(number, listed)) and is_ratio:
            return self.change_of(previous)
        if isinstance(hit.meaning, Quantity) and hit.meaning.trend in ("up", "down") and not opens_an_aside:
            is_a_deal = any(wording.marked(index, "deal") for index in clause.tokens)  # "raised $8 million"
            has_a_verb = any(
                wording.marked(index, "up", "down", "growth", "change") for index in clause.tokens
            )
            arrives = any(wording.marked(hit.start - back, "arrives") for back in (1, 2)[: 2 - is_ratio])
            return Change.YES if has_a_verb and not (is_a_deal or arrives) else Change.MAYBE
        if is_ratio and wording.passage.quote(hit.tokens).startswith(("-", "+", "−")):
            return Change.MAYBE
        start = max(
            [clause.tokens.start, *(each.stop for each in self.figures if each.stop <= listed[0].start)]
        )
        before = [term for term in wording.terms if start <= term.start < listed[0].start][::-1]
        arrived = False
        for steps, term in enumerate(before):
            if term.marked("settled"):
                return Change.NO
            if term.marked("growth") and (is_ratio or not arrived):
                return Change.YES if is_ratio and steps < 3 else Change.MAYBE
            if term.marked("up", "down", "change"):
                return Change.NO if arrived else Change.MAYBE
            if "additional" in term.concepts and steps < 3:
                return Change.MAYBE
            is_a_range = isinstance(hit.meaning, Quantity) and hit.meaning.upper is not None
            is_beside = steps < 3 and not self._says_something(range(term.stop, listed[0].start))
            arrived |= is_beside and (term.marked("arrives") or (term.marked("from") and not is_a_range))
        if (
            wording.marked(hit.stop, "comparison")
            and any(term.marked("over") for term in before)
            and not is_ratio
        ):
            return Change.MAYBE  # "vượt 35.000 ha so với kế hoạch"
        near = (index for index, closeness in self._closeness(hit).items() if closeness >= _SUBJECT)
        changes = ("growth", "up", "down") if is_ratio or not arrived else ()
        return Change.MAYBE if any(wording.marked(index, *changes) for index in near) else Change.NO

    def _find(self, hit: Hit[Figure | None]) -> tuple[int, Listed]:
        return next(
            (number, listed)
            for number, clause in enumerate(self.clauses)
            for listed in clause.lists
            if hit in listed
        )

    def _restated(self, number: int, listed: Listed) -> Hit[Figure | None] | None:
        """The figure that this one repeats in other terms: "fell 37 cents (0.5%)", "by $5 million, or 3%"."""
        clause, before = self.clauses[number], self.clauses[number - 1]
        opening = range(clause.tokens.start, listed[0].start)
        repeats = clause.in_brackets or any(
            self.wording.marked(index, "equal", "joiner") for index in opening
        )
        plain = all(self.wording.marked(index, "equal", "joiner", "approximate", "over") for index in opening)
        return before.lists[-1][-1] if number and repeats and plain and before.lists else None

    def _closeness(self, hit: Hit[Figure | None]) -> dict[int, float]:
        number, listed = self._find(hit)
        own = self._own(self.clauses[number], listed)
        is_bare = not self._says_something(index for index, near in own.items() if near == OWN)
        counted = (self.wording.term_at[index] for index in hit.tokens if kind_of(hit.meaning) == ANY_COUNT)
        is_bare &= not any(term.is_specific for term in counted)  # "310 employees" says what it is
        found = dict(self._before(number, is_bare)) | dict(self._after(number)) | own
        if len(listed) > 1:
            earlier = [each for each in self.figures if each.start < listed[0].start][-len(listed) :]
            if (
                is_bare
                and len(earlier) == len(listed)
                and kind_of(earlier[0].meaning) != kind_of(hit.meaning)
            ):
                found |= self._closeness(earlier[listed.index(hit)]) | own  # "…, up 25% and 50% respectively"
            else:
                found |= paired_names(self.wording, listed, listed.index(hit))
            found |= {index: _LATER for each in listed if each != hit for index in each.tokens[:1]}
        return found

    def _own(self, clause: Clause, listed: Listed) -> dict[int, float]:
        """Its clause, less the words of any figure in it that it could be taken for."""
        start, stop, tokens = listed[0].start, listed[-1].stop, clause.tokens
        alike = [each for each in clause.lists if kind_of(each[0].meaning) == kind_of(listed[0].meaning)]
        found = dict.fromkeys(tokens, OWN)
        number, lead = alike.index(listed), range(tokens.start, alike[0][0].start)
        if number:
            between = range(alike[number - 1][-1].stop, start)
            cut = self._cut(between, lead)
            is_bare = not self._says_something(range(cut, start))
            found |= dict.fromkeys(range(tokens.start, cut), _THEIRS)
            found |= dict.fromkeys(lead, _GOES_ON if is_bare else _SUBJECT)
        if number + 1 < len(alike):
            found |= dict.fromkeys(
                range(self._cut(range(stop, alike[number + 1][0].start), lead), tokens.stop), _LATER
            )
            found |= dict.fromkeys(range(alike[-1][-1].stop, tokens.stop), _SHARED)
        return found

    def _cut(self, between: range, lead: range) -> int:
        """Where the words between two figures pass from the first to the second."""
        verbs = ("arrives", "from", "up", "down", "equal", "preposition", "function")
        turns = [index for index in between if self.wording.marked(index, *verbs)]
        if not turns:
            return (
                between.start
                if self._says_something(lead) and self._says_something(between)
                else between.stop
            )
        dated = [when.tokens.stop for when in self.wording.periods if when.tokens.start in between]
        if dated and dated[0] <= between.start + 5:  # "$9 in 2025 from $8 in 2024"
            return dated[0]
        if self.wording.passage.cue_before(between.stop, "of") and not self.wording.marked(
            turns[-1], "arrives"
        ):
            return turns[-2] if len(turns) > 1 else between.start  # "$1 on sales of $9"
        return turns[-1] if not self._says_something(range(turns[-1], between.stop)) else turns[0]

    def _before(self, number: int, is_bare: bool) -> Iterator[tuple[int, float]]:
        near, crossed = _GOES_ON if is_bare else _LEADS, False
        resumes = self.clauses[number].resumes
        # What "37 elephants, of which 20 are female" says of the whole, it says of the part.
        is_a_part = self.wording.marked(self.clauses[number].tokens.start, "part")
        for other in range(number - 1, -1, -1):
            clause = self.clauses[other]
            if resumes and clause.in_brackets:
                yield from ((index, _THEIRS) for index in clause.tokens)
                continue
            if resumes:
                near = max(near, _GOES_ON) if not crossed else near
            resumes = clause.resumes
            if clause.lists and near != _GOES_ON:
                near, crossed = (min(near, _SUBJECT) if not crossed else near), True
            closes = (
                clause.lists[-1][-1].stop
                if clause.lists and crossed and not is_a_part
                else clause.tokens.stop
            )
            is_a_part = self.wording.marked(clause.tokens.start, "part") or (is_a_part and not clause.lists)
            trails = not (clause.lists or crossed) and near < _GOES_ON and self._trails(other)
            is_beside_it = self.wording.marked(clause.tokens.start, "besides") and not clause.lists
            for index in clause.tokens:
                yield index, _LATER if is_beside_it else _THEIRS if index >= closes or trails else near
            if near == _GOES_ON and self._says_something(clause.tokens) and not resumes:
                near = _LEADS

    def _after(self, number: int) -> Iterator[tuple[int, float]]:
        later = self.clauses[number + 1 :]
        holding = [clause for clause in later if clause.lists and not clause.in_brackets]
        last = holding[-1].lists[-1][-1].stop if holding else 0
        in_brackets = self.clauses[number].in_brackets
        turned = False
        for steps, clause in enumerate(later):
            # "400 centres, including hospitals" are not 400 hospitals.
            turned |= self.wording.marked(clause.tokens.start, "contrast", "part")
            is_ours = not holding or (
                clause.tokens.start < holding[0].tokens.start and self._trails(number + 1 + steps)
            )
            resumes = clause.resumes and all(each.in_brackets for each in later[:steps]) and not clause.lists
            for index in clause.tokens:
                if turned or (clause.in_brackets and (clause.lists or not in_brackets)):
                    yield index, _LATER
                elif resumes or is_ours:
                    yield index, _GOES_ON if resumes else _TRAILS
                else:
                    yield index, _SHARED if index >= last else _LATER

    def _trails(self, number: int) -> bool:
        """Whether a clause with no figure ends the words of the figure before it, or leads up to the next."""
        before = [clause for clause in self.clauses[:number] if clause.lists]
        after = next((clause for clause in self.clauses[number + 1 :] if clause.lists), None)
        if not before or after is None:
            return bool(before)
        opening = self.clauses[number].tokens.start
        parts = range(opening + 1, after.tokens.start + 1)
        if any(self._turns_at(index) for index in parts) and not self._turns_at(opening):
            return True
        first = after.lists[0]
        leads_bare = not self._says_something(range(after.tokens.start, first[0].start))
        return (
            leads_bare
            and not after.in_brackets
            and self._says_something(range(first[-1].stop, after.tokens.stop))
        )

    def _turns_at(self, index: int) -> bool:
        return ";" in self.wording.passage.gap(index) or self.wording.marked(index, "contrast", "part")

    def _says_something(self, tokens: Iterator[int] | range) -> bool:
        return not self._labelling.isdisjoint(tokens)

    def _closing_periods(self, hit: Hit[Figure | None], closeness: dict[int, float]) -> list[int]:
        """The 2025 of "bought back $9 million and paid $2 million in 2025", where no comma parts the two."""
        passage = self.wording.passage
        starts = (when.tokens.start for when in self.wording.periods)
        return [
            at
            for at in starts
            if closeness.get(at) == _SHARED
            and not any(
                "," in passage.gap(index) or ";" in passage.gap(index) for index in range(hit.stop, at)
            )
        ]

    def _is_left_behind(self, period: range, hit: Hit[Figure | None]) -> bool:
        before = [each for each in self.figures if each.stop <= period.start]
        arrives = self.wording.marked(period.stop, "arrives") and hit.start >= period.stop
        return arrives and bool(before) and self.wording.marked(before[-1].start - 1, "from")

    def _periods(self, hit: Hit[Figure | None], closeness: dict[int, float]) -> dict[int, float]:
        """A list of periods pairs off with a list of figures, and a period compared with is not its own."""
        _, listed = self._find(hit)
        # A period given with an earlier figure holds on until another is given.
        earlier = (when for when in self.wording.periods if when.tokens.start < hit.start)
        # But not the one that a change starts from: "from $8 in 2024 to $9".
        starts = (when.tokens.start for when in earlier if not self._is_left_behind(when.tokens, hit))
        found = {at: _HOLDS_ON + at * _FADING / 10 for at in starts if closeness.get(at, 0) == _THEIRS}
        found |= dict.fromkeys(self._closing_periods(hit, closeness), _CLOSES)
        found |= dict.fromkeys(compared_with(self.wording, hit.start), 0.0)
        runs = period_lists(self.wording)
        alike = [each for each in self.figures if kind_of(each.meaning) == kind_of(hit.meaning)]
        if (
            len(listed) == 1
            and self.wording.has("respectively")
            and all(len(each) == 1 for clause in self.clauses for each in clause.lists)
        ):
            listed = alike
        fitting = [run for run in runs if len(run) == len(listed)]
        if not fitting:
            # In "was immaterial and $9 in 2025 and 2024, respectively", the figure is not that of both.
            lacks_one = self.wording.has("respectively") and all(len(run) > len(listed) for run in runs)
            return found | {each.start: 0.0 for run in runs for each in run if lacks_one}
        following = min((each.start for each in self.figures if each.start > listed[-1].start), default=10**6)
        trailing = [
            run for run in fitting if listed[-1].stop <= run[0].start < min(following, listed[-1].stop + 14)
        ]
        leading = [run for run in fitting if run[0].start < listed[0].start][::-1]
        run = (trailing or leading or fitting)[0]
        found |= {each.start: 0.0 for other in runs for each in other}
        return found | {run[listed.index(hit)].start: OWN + 0.01}


def compared_with(wording: Wording, figure: int | None = None) -> Iterator[int]:
    """Where the periods start that something is compared with or dates from, unless they have this figure."""
    starts = [hit.start for hit in wording.amounts]
    for when in wording.periods:
        start = when.tokens.start
        opener = next(
            (at for at in range(start - 1, max(-1, start - 7), -1) if wording.marked(at, "comparison")), None
        )
        if _is_a_share_of(wording, start):
            yield start
        if opener is None and wording.marked(start - 1, "since") and not (when.until or when.period.day):
            opener = start - 1
        if opener is None or any(opener < each < start for each in starts):
            continue
        if any("," in wording.passage.gap(at) for at in range(opener + 1, start + 1)):
            continue
        rest = range(when.tokens.stop, (figure or 0) + 1)
        has_it = 0 < len(rest) <= 3 and not any("," in wording.passage.gap(at) for at in rest)
        if not has_it:
            yield start


def _is_a_share_of(wording: Wording, period: int) -> bool:
    """As in "tương đương 80% năm 2019"."""
    shares = (hit for hit in wording.amounts if hit.stop == period and kind_of(hit.meaning) == "ratio")
    return any(wording.marked(hit.start - 1, "equal") for hit in shares)
