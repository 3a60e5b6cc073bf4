"""The dashboard. Start it with `trustladder dashboard`, or `streamlit run app.py` in a checkout."""

import streamlit as st
from starlette.middleware import Middleware

from trustladder.errors import TrustLadderError
from trustladder.ui import access, session, shell, sign_in, welcome
from trustladder.ui.session import t
from trustladder.ui.sign_in_failures import TellFailures

ICONS = {
    "review": ":material/fact_check:",
    "report": ":material/description:",
    "audit": ":material/plagiarism:",
    "monitor": ":material/monitoring:",
    "setup": ":material/checklist:",
    "policy": ":material/rule_settings:",
    "upload": ":material/upload_file:",
    "extract": ":material/manage_search:",
}


def main() -> None:
    st.set_page_config(
        page_title="Trust Ladder", page_icon=shell.ICON, layout="wide", initial_sidebar_state=230
    )
    shell.arrive()
    pages = [
        st.Page(
            f"pages/{name}.py",
            title=t(f"ui.page.{name}"),
            icon=ICONS[name],
            visibility="visible" if sign_in.opens(name) else "hidden",
        )
        for name in ICONS
    ]
    home = st.Page(welcome.home, title="Trust Ladder", default=True, visibility="hidden")
    page = st.navigation([home, *pages])
    try:
        # `streamlit run` can be given an address too.
        host = st.get_option("server.address") or ""
        access.check_listening(host, session.sign_in(), no_sign_in=session.Options().no_sign_in)
        shell.frame(page.url_path)
        sign_in.enter(page, pages)
    except TrustLadderError as error:  # on_script_error would show it too, but also log a traceback
        shell.explain(error)


# Without st.App, a first visit to a deep link would run that page alone and skip all of the above.
app = st.App(
    main,
    secrets=session.sign_in().secrets() or None,
    middleware=[Middleware(TellFailures)],
    on_script_error=shell.explain,
)
