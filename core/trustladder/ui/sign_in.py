"""The door of the dashboard: the sign-in screen, and which pages a role opens."""

from collections.abc import Sequence
from urllib.parse import parse_qsl, quote, unquote, urlencode

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from trustladder.ui import session, sign_in_failures, signing_out
from trustladder.ui.access import Role
from trustladder.ui.markup import muted, notice, show, tag
from trustladder.ui.session import said, t

VIEWERS_PAGES = ("report", "audit")  # every other page is for reviewers
_WANTED = "trustladder_wanted"  # a cookie, since the provider sends everyone back to the home page


def opens(url_path: str) -> bool:
    return session.may_review() or (session.role() is Role.VIEWER and url_path in VIEWERS_PAGES)


def enter(page: StreamlitPage, pages: Sequence[StreamlitPage]) -> None:
    """Run the page, or show what stands in its way."""
    person = session.person()
    if session.role() is None:
        with st.container(horizontal_alignment="center"), st.container(width=480):
            st.space("xlarge")
            if person:
                _turn_away(person.name)
            else:
                _ask_to_sign_in(page)
        return
    if person and not page.url_path:
        _follow_wanted_link(pages)
    if not session.may_review() and session.picked_run() is None:  # the page would offer to make a run
        notice(t("sign_in.no_report"))
    elif opens(page.url_path):
        page.run()
    elif not page.url_path:
        st.switch_page("pages/report.py", query_params=st.query_params.to_dict())
    else:
        notice(t("sign_in.reviewers_only"), tone="warn")
        st.page_link("pages/report.py", label=t("ui.next.report"), icon=":material/arrow_forward:")


def account() -> None:
    """In the sidebar, where a single user types a name."""
    if person := session.person():
        role = person.role and muted(t(f"sign_in.role.{person.role.name.lower()}"))
        show(tag("div", person.name, style="overflow-wrap: anywhere"), role)
        if st.button(t("sign_in.leave"), icon=":material/logout:", type="tertiary"):
            session.sign_out()
        _set_cookie(_WANTED, "", seconds=0)


def _ask_to_sign_in(page: StreamlitPage) -> None:
    st.title("Trust Ladder", anchor=False)
    st.write(t("sign_in.intro"))
    if failure := sign_in_failures.last_failure():
        notice(said(failure), tone="bad")
        _set_cookie(sign_in_failures.COOKIE, "", seconds=0)
    elif signing_out.was_ended():
        notice(t("sign_in.ended"))
    if st.button(t("sign_in.enter"), icon=":material/login:", type="primary"):
        st.login()
    if page.url_path:
        _set_cookie(_WANTED, f"{page.url_path}?{urlencode(st.query_params.to_dict())}", seconds=600)


def _turn_away(name: str) -> None:
    st.title(t("sign_in.no_role.title"), anchor=False)
    notice(t("sign_in.no_role.text", name=name), tone="warn")


def _set_cookie(name: str, content: str, *, seconds: int) -> None:
    cookie = f"{name}={quote(content, safe='')}; path=/; max-age={seconds}; samesite=lax"
    st.html(f'<script>document.cookie = "{cookie}";</script>', unsafe_allow_javascript=True)


def _follow_wanted_link(pages: Sequence[StreamlitPage]) -> None:
    url_path, _, query = unquote(st.context.cookies.get(_WANTED, "")).partition("?")
    for page in pages:
        if page.url_path == url_path:
            st.switch_page(page, query_params=dict(parse_qsl(query)))
