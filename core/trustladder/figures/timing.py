"""When a figure is, in a form that can be set against another figure's."""

from dataclasses import replace
from typing import NamedTuple

from trustladder.figures.labelled import IN_ITS_SENTENCE, LabelledFigure
from trustladder.figures.periods import length_of
from trustladder.figures.reported import Reported, reported
from trustladder.text.figures import Period


class Timing(NamedTuple):
    end: int  # its last month, counted from the year 0
    months: int  # how long; 0 for a balance on one day

    def earlier(self, months: int) -> "Timing":
        return Timing(self.end - months, self.months)


def timing_of(figure: LabelledFigure) -> Timing | None:
    """None where the source gives it no period that can be placed."""
    if statement := reported(figure):
        return _timing(statement)
    if not figure.periods:
        return None
    nearest = figure.periods[0].when
    dated = [each for each in figure.periods if not (each.when.kind or each.when.until)]
    if not dated or nearest.until or nearest.kind not in (None, "year_earlier", "now"):
        return None
    period = dated[0].when.period
    year = next((each.when.period.year for each in dated if each.when.period.year), 0)
    if period.is_year and figure.place.table:  # "Q3" may stand over "2025"
        parts = (each.when.period for each in dated if each.closeness >= IN_ITS_SENTENCE)
        period = next((each for each in parts if not (each.is_year or each.year)), period)
    timing = _timing(Reported(length_of(period), replace(period, year=year), ()))
    return timing.earlier(12) if nearest.kind == "year_earlier" else timing


def _timing(statement: Reported) -> Timing:
    end: Period = statement.in_fiscal_year(12)
    return Timing((end.year or 0) * 12 + end.last_month, statement.months or 0)
