"""The way to a page's figures. A server can have them reused from one call to the next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date

from trustladder.figures.page import Figures
from trustladder.text.page import Page

FiguresOf = Callable[[str, date | None], Figures]


def read_afresh(text: str, published: date | None) -> Figures:
    return Figures(Page(text), published)


_reader: ContextVar[FiguresOf] = ContextVar("figures", default=read_afresh)


def figures_of(text: str, published: date | None) -> Figures:
    return _reader.get()(text, published)


@contextmanager
def reading_with(reader: FiguresOf) -> Iterator[None]:
    token = _reader.set(reader)
    try:
        yield
    finally:
        _reader.reset(token)
