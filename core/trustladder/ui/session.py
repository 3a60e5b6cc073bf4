"""Who is reading, in which language, and at which run."""

from functools import cache
from typing import Any, NoReturn
from urllib.parse import urlencode

import streamlit as st

from trustladder.messages import Message, say
from trustladder.settings import Settings
from trustladder.store import Store
from trustladder.ui import signing_out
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
    """The store, read-only for a viewer, so an action that forgets to check the role is still refused."""
    writable, read_only = _stores()
    return writable if may_review() else read_only


@cache
def sign_in() -> SignIn:
    return SignIn()


def person() -> Person | None:
    """Whoever has signed in, and has not since signed out in any tab."""
    if not sign_in().is_on or st.user.get("is_logged_in") is not True or signing_out.has_ended(_stores()[1]):
        return None
    return sign_in().person(st.user)


def sign_out() -> None:
    signing_out.end(_stores()[0])  # the one thing that a viewer may write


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


def lasting(name: str, default: object) -> dict[str, Any]:
    """The arguments that make a widget keep its value through a reload and a change of language."""
    key, value = f"{name}-{language()}", kept().get(name, default)  # a choice is known by its label
    if (
        key not in st.session_state or st.session_state[key] != value
    ):  # else it would undo what is being typed
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: kept().update({name: st.session_state[key]})}


def picked_run() -> int | None:
    run_id: int | None = st.session_state.get("run")
    return run_id


def follows_study() -> bool:
    """Whether the reader is on the study's newest run, and not an earlier one that they opened."""
    return not st.session_state.get("earlier_run")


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
    """While the reader is on a study, so is the link: it goes on leading to the newest run."""
    run = {"study": st.session_state["study"]} if follows_study() else {"run": run_id}
    return f"review?{urlencode({**run, **place, 'lang': language()})}"
