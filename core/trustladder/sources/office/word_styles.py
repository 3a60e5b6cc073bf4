"""A Word paragraph's or run's settings, which it may take from its styles."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from docx.oxml.ns import qn

_OFF = (None, "0", "false", "off")
_CLEAR = (None, "auto", "FFFFFF")


def setting(element: Any, path: str, attribute: str = "w:val") -> str | None:
    """Its value, which may be empty; None when it is not set."""
    found = element.find(_path(path))
    return None if found is None else str(found.get(qn(attribute), ""))


def is_on(value: str | None) -> bool:
    return value not in _OFF


@cache
def _path(path: str) -> str:
    return "/".join(map(qn, path.split("/")))


class WordStyles:
    def __init__(self, document: Any) -> None:
        self._styles = {style.get(qn("w:styleId")): style for style in document.styles.element}
        self._formats = dict(_list_levels(document.part))
        self._counts: Counter[tuple[str, int]] = Counter()
        # White text may be meant to stand on a picture or a coloured page.
        self._has_backdrop = bool(document.element.xpath("w:background | .//wp:anchor | .//w:pict"))

    def inherited(self, elements: list[Any], path: str, attribute: str = "w:val") -> str | None:
        values = (setting(each, path, attribute) for each in elements)
        return next((value for value in values if value is not None), None)

    def of(self, element: Any, path: str) -> list[Any]:
        """The style that `path` names, then those it is based on."""
        styles: list[Any] = []
        name = setting(element, path)
        while name and name in self._styles and len(styles) < 10:
            styles.append(self._styles[name])
            name = setting(styles[-1], "w:basedOn")
        return styles

    def hides(self, run: Any, looks: list[Any]) -> bool:
        """`looks` are the run and its styles."""
        if is_on(self.inherited(looks, "w:rPr/w:vanish")):
            return True
        if (self.inherited(looks, "w:rPr/w:color") or "").upper() != "FFFFFF" or self._has_backdrop:
            return False
        holders = [*looks, *run.iterancestors(qn("w:p"), qn("w:tc"), qn("w:tbl"))]
        shades = (
            setting(holder, f"w:{kind}Pr/w:shd", "w:fill")
            for holder in holders
            for kind in ("r", "p", "tc", "tbl")
        )
        return all(shade in _CLEAR for shade in shades) and not any(
            setting(holder, "w:rPr/w:highlight")
            or setting(holder, "w:tblPr/w:tblStyle") not in (None, "TableGrid")
            for holder in holders
        )

    def next_number(self, numbering: str, depth: int) -> int | None:
        """None for a bullet."""
        self._counts[numbering, depth] += 1
        for deeper in range(depth + 1, 9):
            del self._counts[numbering, deeper]
        kind, start = self._formats.get((numbering, depth), ("decimal", 1))
        return None if kind in ("bullet", "none") else start + self._counts[numbering, depth] - 1

    def start_again(self, numbering: str) -> None:
        del self._counts[numbering, 0]


def _list_levels(part: Any) -> Iterator[tuple[tuple[str, int], tuple[str | None, int]]]:
    """The format and first number of each level of each list."""
    for relation in part.rels.values():
        if relation.reltype.endswith("/numbering"):
            root = relation.target_part.element
            definitions = {each.get(qn("w:abstractNumId")): each for each in root.iter(qn("w:abstractNum"))}
            for numbering in root.iter(qn("w:num")):
                definition = definitions.get(setting(numbering, "w:abstractNumId"))
                for level in () if definition is None else definition.findall(qn("w:lvl"))[:9]:
                    place = numbering.get(qn("w:numId")), int(level.get(qn("w:ilvl"), 0))
                    yield place, (setting(level, "w:numFmt"), int(setting(level, "w:start") or 1))
