"""Looking for second sources: the offer after a verification, the Report page's dialog, and the result."""

import streamlit as st

from trustladder import services
from trustladder.corroborate.search import Search
from trustladder.errors import TrustLadderError
from trustladder.extract.ask_model import model_if_set
from trustladder.judge import usage_of
from trustladder.messages import Message
from trustladder.pipeline import Progress
from trustladder.rules.review.studies import Step
from trustladder.rules.urls import host_of
from trustladder.services import corroborate as corroboration
from trustladder.store import Store
from trustladder.ui import jobs, labels, session
from trustladder.ui.markup import chip, join, link, muted, notice, show, tag
from trustladder.ui.session import language, said, store, t

_JOB = "corroborate"
_GAPS_SHOWN = 3


def offer(info: services.RunInfo) -> None:
    """A button, where it could find something, and then what it found. `info` is any run of the study."""
    done = jobs.outcome(_JOB)
    if done and done.run_id == info.current:
        _show_found(*done.details)
    elif _could_gain(info):
        _button(info)


def _could_gain(info: services.RunInfo) -> bool:
    current = services.run_info(store(), info.current) if info.is_history else info
    return current.step is not Step.CORROBORATION and _has_a_page(current.id, current.revision)


@st.cache_data(max_entries=64, show_spinner=False)
def _has_a_page(run_id: int, revision: int) -> bool:
    return corroboration.could_gain(store(), run_id)


def _button(info: services.RunInfo) -> None:
    def work(store: Store, progress: Progress) -> jobs.Outcome:
        found = corroboration.corroborate(store, info.id, None, None, progress=progress)
        return jobs.Outcome(found.run_id, (found, None))

    with st.container(horizontal=True, vertical_alignment="center"):
        jobs.start_button(
            _JOB, t("corroborate.offer.start"), work, icon=":material/library_add_check:", type="secondary"
        )
        show(muted(t("corroborate.offer.note")))


def dialog_button(info: services.RunInfo) -> None:
    if st.button(t("corroborate.page.open"), icon=":material/travel_explore:"):
        st.dialog(t("corroborate.page.title"), width="medium")(_dialog)(info)


def show_outcome(run_id: int) -> None:
    """Show what was found, for as long as the reader stays with the resulting run."""
    done = jobs.outcome(_JOB)
    if done is None or done.run_id != run_id:
        return
    _show_found(*done.details)
    st.button(t("corroborate.page.close"), on_click=jobs.forget, args=(_JOB,), type="tertiary")


def _show_found(found: corroboration.Corroboration, usage: Message | None = None) -> None:
    notice(found.say(language()), " ", usage and said(usage), tone="good" if found.added else "info")
    if found.added:
        head = tag(
            "tr",
            *(tag("th", t(f"corroborate.page.{name}")) for name in ("finding", "says", "source", "grade")),
        )
        show(tag("table", head, *(_row(found.run_id, each) for each in found.added), cls="tl-table"))
    if found.gaps:
        with st.expander(
            t("corroborate.page.unread", count=len(found.gaps)), expanded=len(found.gaps) <= _GAPS_SHOWN
        ):
            for gap in found.gaps:
                notice(gap.say(language()), tone="warn")


def _row(run_id: int, added: corroboration.Addition) -> str:
    fact, tier = added.fact.fact, added.fact.tier
    stance = (
        chip(t("corroborate.agrees"), tone="good")
        if added.agrees
        else chip(t("corroborate.differs"), tone="warn")
    )
    grades = dict.fromkeys((added.before.grade, added.after.grade))
    cells = (
        str(added.subject),
        join(stance, tag("a", fact.value, href=session.item_url(run_id, fact.id)), between=" "),
        join(tier and labels.tier_chip(tier), link(fact.source_url, host_of(fact.source_url)), between=" "),
        join(*map(labels.grade_chip, grades), between=" → "),
    )
    return tag("tr", *(tag("td", cell) for cell in cells))


def _dialog(info: services.RunInfo) -> None:
    st.write(t("corroborate.page.intro"))
    try:
        model, search = model_if_set(), Search.from_environment()
    except TrustLadderError as error:
        notice(said(error.message), tone="bad")
        return
    show(
        muted(t("corroborate.page.model", model=model.settings.model) if model else t("corroborate.no_model"))
    )
    searches = st.checkbox(
        t("corroborate.page.search"), bool(search) and not info.offline, disabled=not search
    )
    show(muted(t("corroborate.page.search_note" if search else "corroborate.search.unset")))
    allow_private = session.Options().allow_private

    def work(store: Store, progress: Progress) -> jobs.Outcome:
        found = corroboration.corroborate(
            store,
            info.id,
            model,
            search if searches else None,
            allow_private=allow_private,
            progress=progress,
        )
        return jobs.Outcome(found.run_id, (found, usage_of(model)))

    jobs.start_button(_JOB, t("corroborate.page.start"), work)
