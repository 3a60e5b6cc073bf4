"""How far a long piece of work has come."""

from collections.abc import Callable

import streamlit as st

from trustladder.ui.session import t


def progress_bar() -> Callable[[str, int, int], None]:
    """A bar for the pipeline to report to. It redraws once for each per cent."""
    bar = st.progress(0, t("jobs.stage.start"))
    drawn = None

    def report(stage: str, done: int, total: int) -> None:
        nonlocal drawn
        percent = 100 * done // max(total, 1)
        if drawn != (stage, percent):
            drawn = (stage, percent)
            bar.progress(percent, t(f"jobs.stage.{stage}", done=done, total=total))

    return report
