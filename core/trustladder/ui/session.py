"""Who is reading, in which language, and at which run."""

from urllib.parse import urlencode

import streamlit as st

from trustladder.messages import Message, say
from trustladder.settings import Settings
from trustladder.store import Store


class Options(Settings):
    """How the command's flags reach the server."""

    lang: str = ""
    first_run: int = 0  # the run to open on, if not the latest
    allow_private: bool = False


@st.cache_resource(show_spinner=False)
def store() -> Store:
    return Store()


def language() -> str:
    return str(st.session_state["language"])


def reviewer() -> str:
    return str(st.session_state["reviewer"].strip() or st.session_state["account"])


def picked_run() -> int | None:
    run_id: int | None = st.session_state.get("run")
    return run_id


def pick_run(run_id: int) -> None:
    st.session_state["run"] = run_id
    st.query_params["run"] = st.session_state["linked_run"] = str(run_id)


def dark() -> bool:
    return st.context.theme.type == "dark"


def t(key: str, /, **details: object) -> str:
    return say(key, language(), **details)


def said(message: Message) -> str:
    return message.say(language())


def item_url(run_id: int, fact_id: str) -> str:
    """A link that opens the desk at a fact, flagged or not."""
    return desk_url(run_id, fact=fact_id)


def desk_url(run_id: int, **place: str) -> str:
    return f"review?{urlencode({'run': run_id, **place, 'lang': language()})}"
