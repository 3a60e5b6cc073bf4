"""Text that a slide does not show: in the colour of what is behind it, or under a solid rectangle."""

from typing import Any, NamedTuple

from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from trustladder.sources.office.markup import name_of

_MOST_SHAPES = 500  # each is compared with every other
_FILL = "p:spPr/*[contains(local-name(), 'Fill')]"
_PLAIN_RUNS = "p:txBody/a:p/a:r[not(a:rPr/a:highlight or a:rPr/a:ln/a:solidFill)]"
_PLAIN_BACKGROUND = "p:cSld/p:bg/p:bgPr/a:solidFill/* | p:cSld/p:bg/p:bgRef[@idx = 1001]/*"
_RECTANGLE = "self::*[not(@useBgFill)]/p:spPr[not(a:xfrm/@rot != 0)]/a:prstGeom[@prst = 'rect']"
_NAMED = {"white": "FFFFFF", "black": "000000"}


class _Patch(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    colour: str | None = None  # None for a picture, a blend or a colour that we can't tell
    is_a_lid: bool = False  # an opaque rectangle that stays where it is

    def share_of(self, other: "_Patch") -> float:
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        area = (other.right - other.left) * (other.bottom - other.top)
        return max(width, 0) * max(height, 0) / area if area > 0 else 0


def erase_unseen(slide: Any) -> None:
    """Where the paint is in doubt the text stays, since white on a photograph is common."""
    layout = slide.slide_layout
    shapes, templates = list(slide.shapes), [*layout.slide_master.shapes, *layout.shapes]
    if len(shapes) + len(templates) > _MOST_SHAPES:
        return
    palette = _palette(slide)
    moving = set(slide.element.xpath(".//p:spTgt/@spid"))
    patches = [_patch(shape, palette, str(shape.shape_id) in moving) for shape in shapes]
    beneath = [_patch(shape, palette, True) for shape in templates]  # a slide may leave these out
    background = _background(slide, palette)
    # A placeholder takes its template's fill with it wherever it is moved.
    may_inherit = any(patch and shape.is_placeholder for shape, patch in zip(templates, beneath, strict=True))
    for place, shape in enumerate(shapes):
        box, runs = _frame(shape), shape.element.xpath(_PLAIN_RUNS)
        if any(patch and patch.is_a_lid and patch.share_of(box) > 0.9 for patch in patches[place + 1 :]):
            shape.element.getparent().remove(shape.element)
        elif runs and not (may_inherit and shape.is_placeholder):
            behind = _behind(box, [*beneath, *patches[: place + 1]], background)
            for run in runs if behind else ():
                if _colour(run.xpath("a:rPr/a:solidFill/*"), palette) == behind:
                    run.getparent().remove(run)


def _behind(box: _Patch, patches: list[_Patch | None], background: str | None) -> str | None:
    for patch in filter(None, reversed(patches)):
        if share := patch.share_of(box):
            return patch.colour if share > 0.9 else None
    return background if box.share_of(box) else None


def _frame(shape: Any) -> _Patch:
    left, top = shape.left or 0, shape.top or 0
    return _Patch(left, top, left + (shape.width or 0), top + (shape.height or 0))


def _patch(shape: Any, palette: dict[str, str | None], may_be_gone: bool) -> _Patch | None:
    """None for a shape that paints nothing but its text."""
    element = shape.element
    if element.xpath("*/p:cNvPr[@hidden = '1' or @hidden = 'true']"):
        return None
    if name_of(element) != "sp":
        return _frame(shape)
    fills = element.xpath(_FILL) or element.xpath("p:style/a:fillRef[@idx > 0]")
    if not fills or name_of(fills[0]) == "noFill":
        return None
    is_solid = name_of(fills[0]) == "solidFill" or fills[0].get("idx") == "1"
    is_opaque = is_solid and fills[0].find(f"*/{qn('a:alpha')}") is None
    if may_be_gone or not is_opaque or not element.xpath(_RECTANGLE):
        return _frame(shape)
    return _frame(shape)._replace(colour=_colour(list(fills[0]), palette), is_a_lid=True)


def _sheets(slide: Any) -> list[Any]:
    return [slide.element, slide.slide_layout.element, slide.slide_layout.slide_master.element]


def _background(slide: Any, palette: dict[str, str | None]) -> str | None:
    for sheet in _sheets(slide):
        if sheet.xpath("p:cSld/p:bg"):
            return _colour(sheet.xpath(_PLAIN_BACKGROUND), palette)
    return palette.get("bg1")


def _palette(slide: Any) -> dict[str, str | None]:
    """The theme's colours, by each name that the slide may call them."""
    own = {
        name_of(each): _colour(list(each), {})
        for relation in slide.slide_layout.slide_master.part.rels.values()
        if relation.reltype.endswith("/theme")
        for each in parse_xml(relation.target_part.blob).iterfind(f"*/{qn('a:clrScheme')}/*")
    }
    maps = [each for sheet in _sheets(slide) for each in sheet.xpath("p:clrMap | */a:overrideClrMapping")]
    return own | {name: own.get(meant) for each in maps[:1] for name, meant in each.items()}


def _colour(found: list[Any], palette: dict[str, str | None]) -> str | None:
    if not found or len(found[0]):  # lightened, darkened or partly clear
        return None
    kind, value = name_of(found[0]), found[0].get("lastClr") or found[0].get("val", "")
    return str(value).upper() if kind in ("srgbClr", "sysClr") else (palette | _NAMED).get(value)
