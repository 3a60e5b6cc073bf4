"""HTML in which text stays text.

Streamlit reads Markdown in nearly every label, so words from facts and sources go through here instead.
"""

from typing import Literal

import streamlit as st
from markupsafe import Markup

from trustladder.rules.passwords import starred
from trustladder.rules.urls import web_address

Tone = Literal["good", "info", "warn", "bad", "plain"]


def tag(name: str, *children: object, cls: str = "", **attributes: object) -> Markup:
    """An element. Children and attributes are escaped unless they are `Markup`; None is left out."""
    named = {"class": cls or None} | {key.replace("_", "-"): value for key, value in attributes.items()}
    written = join(*(Markup(' {}="{}"').format(*pair) for pair in named.items() if pair[1] is not None))
    return Markup("<{0}{1}>{2}</{0}>").format(name, written, join(*children))


def join(*children: object, between: str = "") -> Markup:
    """The children, escaped unless they are `Markup`, and with stars for the password of any URL."""
    shown = (starred(child) if type(child) is str else child for child in children if child not in (None, ""))
    return Markup.escape(between).join(map(Markup.escape, shown))


def link(url: str, label: str | None = None) -> Markup:
    """A link to a source, or plain text where the URL is not http(s)."""
    address = web_address(starred(url))
    if address is None:
        return tag("span", label or url)
    return tag("a", label or url, href=address, title=address, target="_blank", rel="noopener noreferrer")


def chip(*children: object, tone: Tone = "plain", title: str | None = None) -> Markup:
    return tag("span", *children, cls=f"tl-chip tl-{tone}", title=title)


def muted(*children: object) -> Markup:
    return tag("span", *children, cls="tl-muted")


def show(*children: object, cls: str = "") -> None:
    st.html(tag("div", *children, cls=f"tl {cls}".strip()))


def notice(*children: object, tone: Tone = "info") -> None:
    """In place of st.info and its kin, for sentences that may hold words from a fact or a file."""
    role = "alert" if tone == "bad" else "status"
    show(tag("div", *children, cls=f"tl-notice tl-{tone}", role=role))
