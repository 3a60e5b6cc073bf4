"""The dashboard. Start it with `trustladder dashboard`, or `streamlit run app.py` in a checkout."""

import streamlit as st

from trustladder.errors import TrustLadderError
from trustladder.ui import shell, welcome
from trustladder.ui.session import t

ICONS = {
    "review": ":material/fact_check:",
    "report": ":material/description:",
    "audit": ":material/plagiarism:",
    "monitor": ":material/monitoring:",
    "policy": ":material/rule_settings:",
    "upload": ":material/upload_file:",
    "extract": ":material/manage_search:",
}


def main() -> None:
    st.set_page_config(
        page_title="Trust Ladder", page_icon=shell.ICON, layout="wide", initial_sidebar_state=230
    )
    shell.arrive()
    pages = [st.Page(f"pages/{name}.py", title=t(f"ui.page.{name}"), icon=ICONS[name]) for name in ICONS]
    home = st.Page(welcome.home, title="Trust Ladder", default=True, visibility="hidden")
    page = st.navigation([home, *pages])
    try:
        shell.frame()
        page.run()
    except TrustLadderError as error:  # on_script_error would show it too, but also log a traceback
        shell.explain(error)


# Without st.App, a first visit to a deep link would run that page alone and skip all of the above.
app = st.App(main, on_script_error=shell.explain)
