"""A PDF's own page with the figure boxed, so that a reviewer need not trust our reading of it."""

import base64
import re
from collections.abc import Iterator
from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from trustladder.reports.binding import suggestion_of
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Verdict
from trustladder.sources.pdf.showing import PagePicture, PixelBox, sheet_of
from trustladder.store.pdf_files import file_of
from trustladder.text.span import Span
from trustladder.ui.markup import join, tag
from trustladder.ui.session import store, t

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]{3,}")
_WORDS_TRIED = 40
_PAGES_KEPT = 40


class PdfPage(NamedTuple):
    number: int  # from 1
    sheet: PagePicture


def pdf_page_of(verdict: Verdict, snapshot: Snapshot | None, number: int | None = None) -> PdfPage | None:
    """The page to show: by default the one that holds the figure, or else the likeliest."""
    if snapshot is None or not snapshot.original:
        return None
    number = number or likeliest_page(verdict, snapshot)
    sheet = _sheet(snapshot.original, number, number in snapshot.scanned_pages, snapshot)
    return PdfPage(number, sheet) if sheet else None


def likeliest_page(verdict: Verdict, snapshot: Snapshot) -> int:
    if spans := (*verdict.value_at, *_passages(verdict)):
        return snapshot.text.count("\f", 0, spans[0].start) + 1
    texts = snapshot.text.split("\f")
    unread = (page for page in snapshot.scanned_pages if not "".join(texts[page - 1 : page]).strip())
    return next(unread, None) or next(iter(snapshot.scanned_pages), 1)


def pdf_page_html(leaf: PdfPage, verdict: Verdict, snapshot: Snapshot) -> Markup:
    number, sheet = leaf
    texts = snapshot.text.split("\f")
    text, start = "".join(texts[number - 1 : number]), sum(len(each) + 1 for each in texts[: number - 1])

    def here(*spans: Span) -> list[Span]:
        cut = (Span(max(span.start - start, 0), min(span.end - start, len(text))) for span in spans)
        return [span for span in cut if span.start < span.end]

    def boxes(*spans: Span) -> list[PixelBox]:
        return [box for span in here(*spans) for box in sheet.place(text, span)]

    figures = boxes(*verdict.value_at)
    better = boxes(suggestion.at) if (suggestion := suggestion_of(verdict)) else []
    passages = [] if figures else here(*_passages(verdict))
    bands = [band for passage in passages for band in _band(sheet, text, passage)]
    if figures:
        says = "both_boxed" if better else "boxed"
    elif bands:
        says = "passage" if verdict.passages else "nearest"
    else:
        says = "not_placed" if passages else "plain"
    heading = t("ui.paper.page", number=number, pages=sheet.pages)
    picture = f"data:image/webp;base64,{base64.b64encode(sheet.picture).decode()}"
    drawn = (
        _drawn(sheet, box, kind)
        for kind, some in (("band", bands), ("figure", figures), ("better", better))
        for box in some
    )
    shape = "aspect-ratio:{}/{}".format(*sheet.size)  # so that it can be scrolled before it is decoded
    paper = tag("div", tag("img", src=picture, alt=heading), *drawn, cls="tl-paper", style=shape)
    return join(
        tag("p", tag("b", heading), " · ", t(f"ui.paper.{says}"), cls="tl-trail tl-over-paper"),
        tag("div", paper, cls="tl-body tl-passage tl-holds-paper", tabindex=0),
    )


@st.cache_resource(max_entries=_PAGES_KEPT, show_spinner=False)
def _sheet(name: bytes, number: int, is_scanned: bool, _snapshot: Snapshot) -> PagePicture | None:
    """`name` is the stored file's, and keys the cache."""
    with store().reading() as session:
        body = file_of(session, _snapshot)
    return sheet_of(body, number, is_scanned=is_scanned) if body else None


def _passages(verdict: Verdict) -> tuple[Span, ...]:
    return verdict.passages or ((verdict.nearest.passage,) if verdict.nearest else ())


def _band(sheet: PagePicture, text: str, passage: Span) -> Iterator[PixelBox]:
    """The lines on which words of the passage could be placed."""
    words = [Span(*found.span()) for found in _WORD.finditer(text, *passage)][:_WORDS_TRIED]
    if placed := [box for word in words for box in sheet.place(text, word)]:
        yield PixelBox(0, min(box.top for box in placed), sheet.size[0], max(box.bottom for box in placed))


def _drawn(sheet: PagePicture, box: PixelBox, kind: str) -> Markup:
    width, height = sheet.size
    shares = (box.top / height, 1 - box.right / width, 1 - box.bottom / height, box.left / width)
    return tag("i", cls=f"tl-box-{kind}", style="inset:" + " ".join(f"{share:.2%}" for share in shares))
