"""For researchers: suspicion per match and per guard, measured against labels, and each agent's record."""

from functools import partial
from importlib.resources import files

import streamlit as st

from trustladder import services
from trustladder.ui import welcome
from trustladder.ui.monitor.agents import show_agents
from trustladder.ui.monitor.binding import show_binding
from trustladder.ui.monitor.guards import show_guards
from trustladder.ui.monitor.labelled import show_labelled
from trustladder.ui.monitor.matches import show_matches
from trustladder.ui.monitor.scored import scored
from trustladder.ui.session import store, t
from trustladder.ui.tabs import tabs

TABS = {
    "matches": show_matches,
    "guards": show_guards,
    "binding": show_binding,
    "labels": show_labelled,
    "agents": show_agents,
}

info = services.run_info(store(), welcome.current_run())
st.html(f"<style>{(files('trustladder.ui.monitor') / 'style.css').read_text(encoding='utf-8')}</style>")
st.title(t("monitor.title"), anchor=False, help=t("monitor.about"))
matches = scored(info.id, info.revision)
tabs("monitor_tab", "monitor.tab", {name: partial(show_tab, matches) for name, show_tab in TABS.items()})
