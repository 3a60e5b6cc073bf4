"""Who is reading, in which language, and at which run."""

from functools import cache
from typing import Any, NoReturn
from urllib.parse import urlencode

import streamlit as st

from trustladder.messages import Message, say
from trustladder.settings import Settings
from trustladder.store import Store
from trustladder.ui.access import Forbidden, Person, Role, SignIn

BROWSERS_KEPT = 1000


class Options(Settings):
    """How the command's flags reach the server."""

    lang: str = ""
    first_run: int = 0  # the run to open on, if not the latest
    allow_private: bool = False
    no_sign_in: bool = False


class _ReadOnlyStore(Store):
    def writing(self) -> NoReturn:
        raise Forbidden


@st.cache_resource(show_spinner=False)
def _stores() -> tuple[Store, Store]:
    return Store(), _ReadOnlyStore()  # in this order, since the first may have to migrate


def store() -> Store:
    """Only a reviewer's can write, so an action that forgets to check the role is still refused."""
    writable, read_only = _stores()
    return writable if may_review() else read_only


@cache
def sign_in() -> SignIn:
    return SignIn()


def person() -> Person | None:
    """Whoever has signed in."""
    return sign_in().person(st.user) if sign_in().is_on and st.user.get("is_logged_in") is True else None


def role() -> Role | None:
    if not sign_in().is_on:
        return Role.REVIEWER
    return signed_in.role if (signed_in := person()) else None


def may_review() -> bool:
    return role() is Role.REVIEWER


def language() -> str:
    return str(st.session_state["language"])


def reviewer() -> str:
    if not may_review():
        raise Forbidden
    if signed_in := person():
        return signed_in.name
    return str(st.session_state["reviewer"].strip() or st.session_state["account"])


def kept() -> dict[str, Any]:
    """Like `st.session_state`, but a reload does not empty it. A browser's tabs share it."""
    signed_in = person()
    return _kept(st.session_state["browser"], signed_in.name if signed_in else "")


@st.cache_resource(max_entries=BROWSERS_KEPT, show_spinner=False)
def _kept(browser: str, name: str) -> dict[str, Any]:
    return {}


def picked_run() -> int | None:
    run_id: int | None = st.session_state.get("run")
    return run_id


def pick_run(run_id: int) -> None:
    st.session_state["run"] = run_id
    st.query_params["run"] = st.session_state["linked_run"] = str(run_id)


def made(how: str, run_id: int) -> None:
    st.session_state[how] = run_id
    pick_run(run_id)


def has_just_made(how: str) -> bool:
    """Until the reader leaves the page, which clears the address, or picks another run."""
    return how in st.session_state and st.query_params.get("run") == str(st.session_state[how])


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
