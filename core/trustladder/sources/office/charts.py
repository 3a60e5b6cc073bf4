"""The figures that a chart prints, as a table. A bar's height alone is nothing that one could quote."""

from html import escape
from typing import Any

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

from trustladder.sources.office.markup import OfficeCell, table
from trustladder.sources.office.number_formats import shown_moment, shown_number


def chart_html(chart: Any, language: str) -> str:
    root = chart.part._element
    titles = (
        "".join(each.xpath(".//*[local-name()='t' or local-name()='v']/text()"))
        for each in root.xpath(".//c:title")
    )
    html = "".join(f"<p>{escape(title)}</p>" for title in titles if title)
    tables: dict[tuple[str, ...], list[list[OfficeCell]]] = {}
    is_scaled = root.xpath(".//c:dispUnits")  # axis units such as "thousands" scale the labels too
    for series in root.xpath(".//c:ser[c:cat and count(c:cat//c:lvl) < 2]"):
        if _prints_values(series) and not is_scaled:
            names, values = _points(series, "c:cat", language), _points(series, "c:val", language)
            name = "".join(series.xpath("c:tx//c:v/text()"))
            rows = tables.setdefault(tuple(names.values()), [_row("", *names.values())])
            rows.append(_row(name, *(values.get(place, "") for place in names)))
    return html + "".join(table(rows, 1) for rows in tables.values())


def _row(*texts: str) -> list[OfficeCell]:
    return [OfficeCell(escape(text)) for text in texts]


def _prints_values(series: Any) -> bool:
    shown = series.xpath("c:dLbls/c:showVal/@val") or series.xpath(
        "self::*[not(c:dLbls)]/../c:dLbls/c:showVal/@val"
    )
    return bool(shown) and shown[0] in ("1", "true")


def _points(series: Any, kind: str, language: str) -> dict[str, str]:
    own = "(c:dLbls | ../c:dLbls)/c:numFmt[not(@sourceLinked = 1)]/@formatCode"
    formats = (series.xpath(own) if kind == "c:val" else []) or series.xpath(f"{kind}//c:formatCode/text()")
    is_numeric = bool(series.xpath(f"{kind}/c:numRef | {kind}/c:numLit"))
    # A label that was removed or retyped does not show the point's value.
    changed = series.xpath("c:dLbls/c:dLbl[c:delete/@val = 1 or c:tx]/c:idx/@val") if kind == "c:val" else []
    points = {}
    for point in series.xpath(f"{kind}//c:pt"):
        text, number_format = "".join(point.itertext()).strip(), formats[0] if formats else "General"
        if is_numeric and text[-1:].isdigit():
            if is_date_format(number_format):
                text = shown_moment(from_excel(float(text)), number_format, language)
            else:
                text = shown_number(float(text), number_format, language)
        points[point.get("idx")] = text
    for place in changed:
        points.pop(place, None)
    return points
