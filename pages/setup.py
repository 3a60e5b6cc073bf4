"""What a study's policy probably lacks, proposed on one screen and confirmed together."""

import json
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trustladder import services
from trustladder.pipeline import Progress
from trustladder.rules.proposals.dates import SourceDate
from trustladder.rules.proposals.names import SameName
from trustladder.rules.proposals.sites import OwnSite
from trustladder.services import set_up
from trustladder.services.agent_prompt import names_of_study
from trustladder.services.set_up import Preview, Proposal, SetUp
from trustladder.store import Store
from trustladder.text.digest import digest
from trustladder.ui import jobs, proposals, results, second_sources, welcome
from trustladder.ui.markup import muted, notice, show
from trustladder.ui.session import kept, language, lasting, reviewer, store, t

KINDS = {"site": OwnSite, "name": SameName, "date": SourceDate}


@st.cache_resource(max_entries=4, show_spinner=False)
def proposed(run_id: int, revision: int) -> SetUp:
    return set_up.propose(store(), run_id)


@st.cache_resource(max_entries=500, show_spinner=False, hash_funcs={tuple: repr})
def preview(
    run_id: int, revision: int, chosen: tuple[Proposal, ...], beside: tuple[Proposal, ...]
) -> Preview | None:
    return set_up.preview(store(), proposed(run_id, revision), chosen, beside)


def name_of(proposal: Proposal, part: str = "yes") -> str:
    return f"proposal-{digest(info.study_id, repr(proposal), part)}"


def ask(proposal: Proposal) -> Proposal | None:
    """Draws it, and gives it back if it is ticked. Its effect is drawn later, since that takes a while."""
    tick, words, effects[proposal] = st.columns([1, 14, 7], gap="xsmall")
    with words:
        show(proposals.described(proposal, info.id, facts))
        answered = proposal
        if isinstance(proposal, SourceDate):
            day = st.date_input(
                t("set_up.date.day"),
                value=None,
                max_value="today",
                format="YYYY-MM-DD",
                width=160,
                label_visibility="collapsed",
                **lasting(name_of(proposal, "day"), proposal.day),
            )
            answered = replace(proposal, day=day)
    lacks_a_day = isinstance(answered, SourceDate) and not answered.day
    is_ticked = tick.checkbox(
        t("set_up.yes"),
        label_visibility="collapsed",
        disabled=lacks_a_day,
        **lasting(name_of(proposal), False),
    )
    return answered if is_ticked and not lacks_a_day else None


def section(kind: str, some: list[Proposal]) -> list[Proposal]:
    with st.container(key=f"proposed-{kind}", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(t(f"set_up.{kind}.title"), anchor=False, width="content")
            sure = {name_of(each): True for each in some if not set_up.needs_its_own_yes(each)}
            if len(sure) > 1:
                st.button(
                    t("set_up.tick_all"),
                    key=f"all-{kind}",
                    on_click=kept().update,
                    args=(sure,),
                )
        st.caption(t(f"set_up.{kind}.intro"))
        return list(filter(None, map(ask, some)))


def for_an_agent() -> None:
    database, code = store(), language()
    with st.popover(t("set_up.agent.title"), icon=":material/smart_toy:"):
        st.write(t("set_up.agent.intro"))
        files = {
            "prompt.txt": lambda: names_of_study(database, info.id).prompt(code),
            "facts.schema.json": lambda: json.dumps(
                names_of_study(database, info.id).schema(code), ensure_ascii=False, indent=2
            ),
        }
        for name, write in files.items():
            st.download_button(
                name, write, name, icon=":material/download:", on_click="ignore", type="tertiary"
            )


info = services.run_info(store(), welcome.current_run())
with st.container(horizontal=True, vertical_alignment="center"):
    st.title(t("ui.page.setup"), anchor=False)
    for_an_agent()
if info.is_history:
    st.stop()
with st.container():
    if (done := jobs.outcome("set_up")) and done.run_id:
        notice(t("set_up.done", count=done.details), tone="good")
        results.grade_counts(info)
        results.next_steps(info, is_set_up=True)
    if done or not info.wants_policy:
        second_sources.offer(info)
with st.spinner(t("set_up.loading")):
    offered = proposed(info.id, info.revision)
facts = {graded.fact.id: graded for graded in offered.run.facts}
effects: dict[Proposal, DeltaGenerator] = {}  # the column in which each one's effect is drawn
chosen: list[Proposal] = []
st.write(t("set_up.intro" if offered.proposals else "set_up.nothing"))
for kind, sort in KINDS.items():
    if some := [each for each in offered.proposals if isinstance(each, sort)]:
        chosen += section(kind, some)
if offered.merges:
    with st.expander(t("set_up.merges.title", count=len(offered.merges)), key="merges"):
        st.caption(t("set_up.merges.intro"))
        chosen += filter(None, map(ask, offered.merges))
st.page_link("pages/policy.py", label=t("set_up.to_policy"), icon=":material/arrow_forward:")
by, memory = reviewer(), kept()


def confirm(store: Store, progress: Progress) -> jobs.Outcome:
    run_id = set_up.confirm(store, info.id, chosen, by=by, progress=progress)
    for proposal in effects:  # should one be proposed again, it needs a new yes
        memory.pop(name_of(proposal), None)
    return jobs.Outcome(run_id, len(chosen))


if effects:
    with st.bottom, st.container(horizontal=True, vertical_alignment="center", wrap=False):
        jobs.start_button("set_up", t("set_up.confirm", count=len(chosen)), confirm, ready=bool(chosen))
        if chosen:
            show(proposals.effect(preview(info.id, info.revision, tuple(chosen), ())))
        elif done and done.run_id:  # the page is still scrolled down, with the result out of sight
            show(muted(t("set_up.regraded")))
            next_page, label = ("review", "set_up.to_review") if info.open else ("report", "ui.next.report")
            st.page_link(f"pages/{next_page}.py", label=t(label), icon=":material/arrow_forward:")
for proposal, column in effects.items():
    beside = tuple(each for each in offered.proposals if each != proposal and proposal in offered.proposals)
    with column:
        show(proposals.effect(preview(info.id, info.revision, (proposal,), beside)))
