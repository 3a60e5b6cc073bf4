"""A chart that Excel and Word draw themselves. Both read the same XML."""

from typing import Any, cast

from openpyxl.chart import BarChart
from openpyxl.chart.data_source import (
    AxDataSource,
    NumData,
    NumDataSource,
    NumRef,
    NumVal,
    StrData,
    StrRef,
    StrVal,
)
from openpyxl.chart.marker import DataPoint
from openpyxl.chart.series import Series
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing.colors import ColorChoice
from openpyxl.drawing.fill import PatternFillProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import (
    CharacterProperties,
    Font,
    Paragraph,
    ParagraphProperties,
    RichTextProperties,
)
from openpyxl.xml.functions import tostring

from trustladder.reports.blocks import COLOURS, INK, Bar, Chart
from trustladder.rules.finding import Grade

WIDTH_CM = 17.5


def label(bar: Bar) -> str:
    """A bar's label, with its figure as written and its grade, so the chart needs no scale or legend."""
    return f"{bar.label}: {bar.value} · {bar.badge.text}"


def height_cm(chart: Chart) -> float:
    return 4.5 if chart.over_time else 0.6 + 0.7 * len(chart.bars)


def native(chart: Chart, cells: tuple[str, str] | None = None) -> Any:
    """`cells` are the ranges of its labels and its amounts. Without them it holds its own data."""
    count = len(chart.bars)
    labels = StrData(count, [StrVal(place, label(bar)) for place, bar in enumerate(chart.bars)])
    amounts = NumData("General", count, [NumVal(place, v=bar.amount) for place, bar in enumerate(chart.bars)])
    series = Series(
        cat=AxDataSource(strRef=StrRef(cells[0], labels)) if cells else AxDataSource(strLit=labels),
        val=NumDataSource(NumRef(cells[1], amounts)) if cells else NumDataSource(numLit=amounts),
        dPt=[
            DataPoint(place, invertIfNegative=False, spPr=_filled(bar.grade))
            for place, bar in enumerate(chart.bars)
        ],
        invertIfNegative=False,
    )
    drawn: Any = BarChart(
        barDir="col" if chart.over_time else "bar", varyColors=False, gapWidth=55, ser=[series]
    )
    drawn.legend, drawn.roundedCorners = None, False
    drawn.width, drawn.height = WIDTH_CM, height_cm(chart)
    drawn.graphical_properties = GraphicalProperties(ln=LineProperties(noFill=True))
    names, scale = drawn.x_axis, drawn.y_axis
    names.delete, names.tickLblPos, names.tickLblSkip = False, "low", 1
    names.scaling.orientation = "minMax" if chart.over_time else "maxMin"
    font = ParagraphProperties(defRPr=CharacterProperties(sz=800, solidFill=INK, latin=Font("Calibri")))
    names.txPr = RichText(RichTextProperties(rot=0), p=[Paragraph(font)])
    scale.delete, scale.majorGridlines = True, None
    # Left to itself, a scale may start above nought, and make a small difference look large.
    sizes = [0, *(bar.amount for bar in chart.bars)]
    scale.scaling.min, scale.scaling.max = min(sizes), max(sizes) if any(sizes) else 1
    return drawn


def xml(chart: Chart) -> bytes:
    return cast(bytes, tostring(native(chart)._write()))


def _filled(grade: Grade) -> GraphicalProperties:
    """Solid, striped or hollow."""
    ink = COLOURS[grade].ink
    edge = LineProperties(solidFill=ink, w=9525)
    if grade is Grade.MEDIUM:
        colours = (ColorChoice(srgbClr=cast(Any, each)) for each in (ink, "FFFFFF"))  # its stub is wrong
        stripes = PatternFillProperties("wdUpDiag", *colours)
        return GraphicalProperties(pattFill=stripes, ln=edge)
    return GraphicalProperties(solidFill=ink if grade is Grade.HIGH else "FFFFFF", ln=edge)
