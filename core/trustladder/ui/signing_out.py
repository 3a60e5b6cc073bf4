"""Ending a sign-in on the server. Streamlit only clears the cookie and the tab that asked."""

import threading
import time

import streamlit as st

from trustladder.store import Store, sign_outs

_TRUSTED_SECONDS = 2
# A click starts a thread, so each click asks once. The limit is for one that goes on to further reruns.
_asked = threading.local()


def end(store: Store) -> None:
    """Ends the account's other sign-ins too: two tabs of one browser may each have their own."""
    account, began = _signed_in()
    sign_outs.end_sign_ins(
        store, account, until=max(began, int(time.time()) - 1)
    )  # not one begun right after
    st.logout()


def has_ended(store: Store) -> bool:
    """On first finding that it has, this breaks off the click or the fragment, and shows the door."""
    if not was_ended() and time.monotonic() >= getattr(_asked, "again", 0):
        if sign_outs.has_ended(store, *_signed_in()):
            st.session_state["signed_out"] = True
            st.rerun()
        _asked.again = time.monotonic() + _TRUSTED_SECONDS
    return was_ended()


def was_ended() -> bool:
    return "signed_out" in st.session_state


def _signed_in() -> tuple[str, int]:
    """The account, and when the provider signed it in."""
    return f"{st.user['iss']} {st.user['sub']}", int(float(str(st.user["iat"])))
