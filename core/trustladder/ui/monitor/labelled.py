"""Where labels come from: a drill, the reviewers' decisions or a file."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from trustladder import services
from trustladder.drill.trials import DrillResult, conclusions, run_drill
from trustladder.errors import TrustLadderError
from trustladder.inputs.labels import read_labels
from trustladder.judge import NAMES, open_judge, usage_of
from trustladder.monitor.suspicion import suspicion
from trustladder.ui.markup import muted, notice, show
from trustladder.ui.monitor.match_detail import show_match, show_shares
from trustladder.ui.monitor.measures import show_measures
from trustladder.ui.monitor.scored import Scored
from trustladder.ui.session import lasting, said, store, t

_ORIGINS = ("drill", "reviews", "file")


@st.fragment
def show_labelled(scored: Scored) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    names = {origin: t(f"monitor.labels.{origin}") for origin in _ORIGINS}
    origin = controls.segmented_control(
        t("monitor.labels.origin"),
        names,
        required=True,
        format_func=names.__getitem__,
        **lasting("labels_origin", "drill"),
    )
    try:
        if origin == "drill":
            with controls:
                drill = _drill(scored.run_id)
            _from_drill(drill)
        elif origin == "reviews":
            _from_reviews(scored.matches)
        else:
            _from_file(scored)
    except TrustLadderError as error:
        notice(said(error.message), tone="bad")


def _drill(run_id: int) -> DrillResult | None:
    """This reader's last drill, while its run, seed and judge are the chosen ones. It is not stored."""
    seed = st.number_input(t("monitor.drill.seed"), 0, 10**9, width=130, **lasting("drill_seed", 0))
    names = {name: t("monitor.drill.no_judge" if name == "none" else f"judge.page.{name}") for name in NAMES}
    judge = st.selectbox(
        t("monitor.drill.judge"),
        names,
        format_func=names.__getitem__,
        width=190,
        **lasting("drill_judge", "none"),
    )
    if st.button(t("monitor.drill.run"), type="primary", icon=":material/science:"):
        st.session_state.pop("drill", None)
        waiting = st.empty()
        with waiting.container(), st.spinner(t("monitor.drill.running")):
            opened = open_judge(judge)
            asking = services.CachingJudge(store(), opened) if opened else None
            done = run_drill(
                services.load_run(store(), run_id), seed=seed, judge=asking, progress=_progress_bar()
            )
        waiting.empty()
        st.session_state["drill"] = {(run_id, seed, judge): done}
        if usage := usage_of(opened):
            show(muted(said(usage)))
    drill: DrillResult | None = st.session_state.get("drill", {}).get((run_id, seed, judge))
    return drill


def _from_drill(drill: DrillResult | None) -> None:
    if drill is None:
        notice(t("monitor.drill.about"), " ", t("drill.not_stored"))
        return
    notice(" ".join(map(said, conclusions(drill))))
    rows = [
        (
            each.graded.fact.id,
            suspicion(each.graded.scores),
            each.wrong,
            t(f"drill.kind.{each.kind}"),
            each.layer or "",
        )
        for each in drill.trials
    ]
    labelled = pd.DataFrame(rows, columns=["id", "suspicion", "wrong", "kind", "layer"])
    show_measures(labelled, t("monitor.drill.caveat"))
    if missing := [t(f"drill.kind.{tally.kind}") for tally in drill.tallies if not tally.planted]:
        notice(t("monitor.drill.not_planted", kinds="; ".join(missing)), tone="warn")
    _mistakes(drill)


def _mistakes(drill: DrillResult) -> None:
    mistakes = [trial for trial in drill.trials if trial.wrong == (trial.layer is None)]
    if not mistakes:
        return
    left, right = st.columns([5, 2], gap="medium")
    with left:
        st.subheader(t("monitor.drill.mistakes", count=len(mistakes)), anchor=False)
        names = [
            f"{number}. {t(f'drill.kind.{trial.kind}')} · {t('report.fact', id=trial.original)}"
            for number, trial in enumerate(mistakes, 1)
        ]
        place = st.selectbox(
            t("monitor.drill.mistake"),
            range(len(names)),
            format_func=names.__getitem__,
            label_visibility="collapsed",
            **lasting(f"drill_mistake-{drill.seed}-{len(names)}", 0),
        )
        trial = mistakes[place]
        show_match(trial.graded, trial.source)
    with right:
        show_shares(trial.graded, 260)


def _from_reviews(matches: pd.DataFrame) -> None:
    reviewed = matches.dropna(subset="found_wrong")
    if reviewed.empty:
        notice(t("monitor.labels.no_reviews"))
        return
    notice(t("monitor.labels.not_random"), tone="warn")
    show_measures(
        reviewed.assign(wrong=reviewed["found_wrong"].astype(bool), kind=""), t("monitor.labels.from_reviews")
    )


def _from_file(scored: Scored) -> None:
    """The labels are read once, and outlast the uploader, which forgets its file on another tab."""
    matches, key = scored.matches, f"labels-{scored.run_id}"
    file = st.file_uploader(
        t("monitor.file.about"), key=f"file-{key}", on_change=st.session_state.pop, args=(key, None)
    )
    if file and key not in st.session_state:
        labels = read_labels(file.getvalue(), file.name, set(matches["id"].tolist()))
        rows = [(fact_id, label.wrong, label.kind) for fact_id, label in labels.items()]
        labelled = matches.merge(pd.DataFrame(rows, columns=["id", "wrong", "kind"]), on="id")
        st.session_state[key] = (file.name, labelled)
    if key in st.session_state:
        name, labelled = st.session_state[key]
        show_measures(labelled, t("monitor.file.caveat", file=name))


def _progress_bar() -> Callable[[str, int, int], None]:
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
