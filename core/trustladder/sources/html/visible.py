"""All the text that a reader can see, in the format of a snapshot."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from lxml import etree
from lxml.etree import _Element as Element

from trustladder.sources.html.styles import NEVER_SHOWN, Styles
from trustladder.sources.html.superscripts import raised_text
from trustladder.sources.html.tables import table_lines

_HEADINGS = {f"h{level}": "#" * level + " " for level in range(1, 7)}
_LINES = {"li", "dt", "dd", "br", "tr", "td", "th", "option", "summary", "legend", "caption"}
_PARAGRAPHS = {
    *("p", "div", "ul", "ol", "dl", "menu", "table", "blockquote", "pre", "hr", "address", "center", "form"),
    *("article", "section", "main", "nav", "aside", "header", "footer", "figure", "figcaption", "details"),
    *("fieldset", "dialog", "hgroup", "body", *_HEADINGS),
}
_EMPHASIS = {"b", "strong", "i", "em", "u", "font", "mark", "wbr"}
_SAME_LINE = "\0"  # in place of a mark: the next text stays on this line
_LONE_SIGN = re.compile(r"\n*(?:\[\^\w+\])*[A-Z]{0,2}[$€£¥₹]")
_PRICE_LINE = re.compile(rf"{_LONE_SIGN.pattern}[\d.,]+(?: ?(?:/|per ) ?\w+)*")
_RATE = re.compile(r"(?:/|per ) ?\w+(?: ?(?:/|per ) ?\w+)*$")
_SPACES = re.compile(r"\s+")


def visible_text(root: Element, styles: Styles, *, skip: Callable[[Element], bool] | None = None) -> str:
    return _Writer(styles, skip).write(root)


def hidden_text(root: Element, styles: Styles) -> str:
    """That of the elements which are hidden, apart from scripts and the like."""
    hidden = (each for each in root.iter() if each.tag not in NEVER_SHOWN and styles.hides(each))
    return "\n\n".join(dict.fromkeys(filter(None, (visible_text(each, styles) for each in hidden))))


def line_of(element: Element, styles: Styles) -> str:
    """An element's text on one line, as in a table's cell."""
    return _Writer(styles, one_line=True).write(element).replace("|", "¦")


@dataclass
class _List:
    element: Element
    number: int

    def next_mark(self, item: Element) -> str:
        if self.element.tag != "ol":
            return "- "
        number = _integer(item.get("value"), self.number)
        self.number = number + (1 if self.element.get("reversed") is None else -1)
        kind = self.element.get("type", "1")
        if kind in ("a", "A") and 1 <= number <= 26:
            return f"- {chr(ord(kind) + number - 1)}. "
        return f"{number}. " if kind == "1" else "- "


class _Writer:
    """Walks the tree without recursion. Breaks, spaces and marks wait until there is text to write."""

    def __init__(
        self, styles: Styles, skip: Callable[[Element], bool] | None = None, one_line: bool = False
    ) -> None:
        self._styles, self._skip, self._one_line = styles, skip, one_line
        self._written: list[str] = []
        self._before = ""  # the end of the current line
        self._breaks = 0
        self._space = False
        self._mark = ""  # of the heading or list item that is about to start
        self._edges: list[tuple[str, Element]] = []  # inline tags passed since the last text
        self._lists: list[_List] = []
        self._heading: Element | None = None
        self._pre: Element | None = None
        self._struck: Element | None = None
        self._strike_is_open = False
        self._items = 0

    def write(self, root: Element) -> str:
        walk = etree.iterwalk(root, events=("start", "end"))
        passed_over = None
        for event, element in walk:
            if event == "start":
                if (element is not root and self._is_left_out(element)) or self._write_whole(element):
                    walk.skip_subtree()
                    passed_over = element
                else:
                    self._open(element)
                    self._text(element.text)
                continue
            if element is not passed_over:
                self._close(element)
            if element is not root:
                self._text(element.tail)
        self._end_strike()
        return "".join(self._written)

    def _is_left_out(self, element: Element) -> bool:
        return self._styles.hides(element) or (self._skip is not None and self._skip(element))

    def _write_whole(self, element: Element) -> bool:
        if raised := raised_text(element, self._before):
            self._edges.clear()
            self._space = self._space and raised.startswith("[^")
            self._text(raised)
            return True
        if self._one_line or self._heading is not None:
            return False
        if lines := table_lines(element, self._styles, lambda cell: line_of(cell, self._styles)):
            self._end_strike()
            self._written.append(("\n\n" if self._written else "") + "\n".join(lines))
            self._breaks, self._mark, self._before = 2, "", ""
        return bool(lines)

    def _open(self, element: Element) -> None:
        tag = element.tag
        self._pass_edge("start", element)
        if self._struck is None and self._styles.strikes(element):
            self._struck = element
        if self._one_line or self._heading is not None:
            return
        if mark := _heading_mark(element):
            self._heading, self._mark, self._breaks = element, mark, 2
        elif tag in ("ul", "ol", "menu"):
            first = len(element.findall("li")) if element.get("reversed") is not None else 1
            self._lists.append(_List(element, _integer(element.get("start"), first)))
        elif tag == "li":
            self._items += 1
            indent = "  " * min(self._items - 1, 5)
            self._mark = indent + (self._lists[-1].next_mark(element) if self._lists else "- ")
        elif tag == "dt":
            self._mark = "- "
        elif tag == "dd" and _follows_term(element) and self._written and not self._mark:
            # A term and its definition are one statement, as "Fee: $2" is.
            self._end_strike()
            self._written.append("" if self._before.endswith((":", "?")) else ":")
            self._breaks, self._space = 0, True
            self._mark = _SAME_LINE
        elif tag == "pre":
            self._pre = element

    def _close(self, element: Element) -> None:
        if element is self._struck:
            self._struck = None
            self._end_strike()
        if element is self._heading:
            self._heading, self._mark, self._breaks = None, "", 2
        elif element is self._pre:
            self._pre = None
        elif self._lists and element is self._lists[-1].element:
            self._lists.pop()
        elif element.tag in ("li", "dt", "dd") and not self._one_line and self._heading is None:
            self._items -= element.tag == "li"
            self._mark = ""
        if element.tag != "br":
            self._pass_edge("end", element)

    def _pass_edge(self, event: str, element: Element) -> None:
        tag = element.tag
        if tag not in _LINES and tag not in _PARAGRAPHS:
            self._edges.append((event, element))
        elif tag == "br":
            self._breaks = min(2, self._breaks + 1)
        else:
            self._breaks = max(self._breaks, 1 if tag in _LINES or self._items else 2)

    def _text(self, text: str | None) -> None:
        if text and self._pre is not None:
            for number, line in enumerate(text.split("\n")):
                self._breaks = min(2, self._breaks + bool(number))
                self._words(line.expandtabs())
        elif text:
            self._words(_SPACES.sub(" ", text))

    def _words(self, text: str) -> None:
        words = text.strip()
        self._space = self._space or text.startswith(" ")
        if not words:
            return
        joint = self._joint(words)
        if "\n" in joint:
            self._end_strike()
        if self._struck is not None and not self._strike_is_open:
            joint, self._strike_is_open = f"{joint}~~", True
        if words[0] == "|" and joint.endswith("\n"):
            words = f"¦{words[1:]}"
        self._written.append(joint + words)
        self._before = (("" if "\n" in joint else self._before + joint) + words)[-40:]
        self._breaks, self._space, self._mark = 0, text.endswith(" "), ""
        self._edges.clear()

    def _joint(self, words: str) -> str:
        """What goes between the text so far and `words`."""
        if not self._written:
            return self._mark
        in_one_line = (
            self._one_line or self._mark == _SAME_LINE or (self._heading is not None and not self._mark)
        )
        if self._breaks and words[0].isdigit() and _LONE_SIGN.fullmatch(self._before):
            return ""  # a card may set a price's sign and its rates in boxes of their own
        if self._breaks and not self._mark and _RATE.match(words) and _PRICE_LINE.fullmatch(self._before):
            return " "
        if self._breaks and not in_one_line:
            return "\n" * self._breaks + self._mark
        # With one space between them, "148" and "212" would be read as one number.
        if (
            self._before[-1:].isdigit()
            and words[0].isdigit()
            and (self._breaks or self._parts_numbers(words))
        ):
            return "  "
        return " " if self._breaks or self._space or self._parts_words(words) else ""

    def _parts_numbers(self, words: str) -> bool:
        """Editors cut numbers with bare emphasis ("<b>1</b>2.000"); anything more sets two numbers apart."""
        if self._space:
            return self._is_between_boxes()
        return self._is_between_boxes() or any(
            element.get("class") or element.tag not in (*_EMPHASIS, "span") for _, element in self._edges
        )

    def _parts_words(self, words: str) -> bool:
        """Style sheets set "<a>Home</a><a>Prices</a>" apart, but not "<span>T</span>he"."""
        last, first = self._before[-1:], words[0]
        if not (last.isalnum() or last in "%₫€:") or not self._is_between_boxes():
            return False
        starts_anew = first.isupper() or first.isdigit() or first in "$€£"
        is_control = any(element.tag in ("a", "button", "label", "img") for _, element in self._edges)
        return (starts_anew and not last.isupper() and last not in "₫€") or (is_control and first.isalnum())

    def _is_between_boxes(self) -> bool:
        """One element has ended and another begun, and neither is mere emphasis."""
        return {"start", "end"} == {
            event
            for event, element in self._edges
            if element.get("class")
            or not (element.tag in _EMPHASIS or element.get("style") or element.get("lang"))
        }

    def _end_strike(self) -> None:
        if self._strike_is_open:
            self._written.append("~~")
            self._before += "~~"
            self._strike_is_open = False


def _heading_mark(element: Element) -> str | None:
    if element.get("role") == "heading":
        return _HEADINGS.get(f"h{element.get('aria-level')}", "## ")
    # An unclosed heading swallows what follows it, which must keep its own lines.
    if element.tag in _HEADINGS and len(list(islice(element.iter("p", "table", "li"), 2))) < 2:
        return _HEADINGS[element.tag]
    return None


def _follows_term(definition: Element) -> bool:
    previous = definition.getprevious()
    return previous is not None and previous.tag == "dt"


def _integer(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 9 else default
