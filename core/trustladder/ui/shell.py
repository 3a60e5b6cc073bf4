"""What surrounds every page: the styles, and the jobs, and a sidebar with the study, name and language."""

import getpass
import secrets
from pathlib import Path
from urllib.parse import quote, unquote

import streamlit as st
from babel import Locale

from trustladder.errors import TrustLadderError
from trustladder.messages import DEFAULT_LANGUAGE, LANGUAGES
from trustladder.ui import jobs, session, sign_in, studies
from trustladder.ui.markup import notice
from trustladder.ui.session import said, t

_HERE = Path(__file__).parent
ICON = str(_HERE / "icon.svg")
_SCRIPT = (_HERE / "keyboard.js").read_text(encoding="utf-8")
_REMEMBERED = ("reviewer", "language", "browser")  # in cookies, since a reload starts a new session


def arrive() -> None:
    """Settle a new visitor's language and name."""
    if "language" not in st.session_state:
        browser = (st.context.locale or "").partition("-")[0].lower()
        wishes = (st.query_params.get("lang"), session.Options().lang, _cookie("language"), browser)
        st.session_state["language"] = next((wish for wish in wishes if wish in LANGUAGES), DEFAULT_LANGUAGE)
        st.session_state["reviewer"] = _cookie("reviewer")
        st.session_state["browser"] = _cookie("browser") or secrets.token_hex(16)
        st.session_state["account"] = _account()
    for name in _REMEMBERED:  # Streamlit forgets a widget's value on a change of page, unless it is set again
        st.session_state[name] = st.session_state[name]


def frame(page: str) -> None:
    st.html(_HERE / "style.css")
    st.logo(ICON)
    with st.sidebar:
        runs = st.container()
        if session.sign_in().is_on:
            sign_in.account()
        else:
            st.text_input(
                t("ui.shell.name"),
                key="reviewer",
                placeholder=st.session_state["account"],
                help=t("ui.shell.name_help"),
                max_chars=80,
            )
        st.segmented_control(
            t("ui.shell.language"),
            LANGUAGES,
            format_func=lambda code: str(Locale(code).display_name),
            key="language",
            required=True,
        )
        cookies = "".join(
            f'document.cookie = "trustladder_{name}={quote(st.session_state[name])};'
            ' path=/; max-age=31536000; samesite=strict";'
            for name in _REMEMBERED
        )
        st.html(f"<script>{cookies}{_SCRIPT}</script>", unsafe_allow_javascript=True)
    if session.role():
        jobs.take_results(page)
        with runs:
            info = studies.picker()
        if info and info.is_history:
            studies.history_notice(info)
        jobs.show()


def explain(error: Exception) -> bool:
    """Show an error that the user can act on as a sentence, in place of a traceback."""
    if isinstance(error, TrustLadderError):
        notice(said(error.message), tone="bad")
    return isinstance(error, TrustLadderError)


def _cookie(name: str) -> str:
    return unquote(st.context.cookies.get(f"trustladder_{name}", ""))


def _account() -> str:
    """The dashboard listens on loopback, so its reader is most likely whoever started it."""
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # a container whose user has no name
        return t("ui.shell.unnamed")
