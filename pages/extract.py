"""Have a language model find facts in sources."""

from datetime import date

import streamlit as st

from trustladder import services
from trustladder.errors import TrustLadderError
from trustladder.extract.asking import open_model
from trustladder.extract.extraction import extract, subjects_of
from trustladder.extract.files import read_files
from trustladder.judge import usage_of
from trustladder.judge.llm import Client
from trustladder.ui import results, session
from trustladder.ui.markup import muted, notice, show
from trustladder.ui.progress import progress_bar
from trustladder.ui.session import language, said, store, t
from trustladder.ui.upload.options import offer_last_policy


def ask_for_files() -> list[tuple[str, bytes, str]]:
    files = st.file_uploader(
        t("extract.page.files"), ["html", "htm", "pdf", "txt", "md"], accept_multiple_files=True, key="pages"
    )
    # A label is Markdown and a placeholder is not, so the file's name goes there.
    origins = [
        st.text_input(t("extract.page.origin", number=number), placeholder=file.name, key=file.file_id)
        for number, file in enumerate(files, 1)
    ]
    if files:
        st.caption(t("extract.page.origin_help"))
    return [(file.name, file.getvalue(), origin) for file, origin in zip(files, origins, strict=True)]


def ask_for_names(key: str, known: list[str]) -> list[str]:
    return st.multiselect(
        t(f"extract.page.{key}"),
        known,
        placeholder=t("extract.page.choose"),
        accept_new_options=True,
        key=key,
    )


def ask_and_extract(model: Client) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        lines = st.text_area(t("extract.page.urls"), key="urls").splitlines()
        urls, files = [line.strip() for line in lines if line.strip()], ask_for_files()
    with right:
        policy = offer_last_policy()
        entities = ask_for_names("entities", list(policy.entities))
        fields = ask_for_names("fields", list(policy.fields))
        period = st.text_input(t("extract.page.period"), key="period")
        scope = st.text_input(t("extract.page.scope"), key="scope")
    show(muted(t("extract.page.sends", model=model.settings.model)))
    if not st.button(t("extract.page.start"), type="primary"):
        return
    if not (urls or files):
        notice(t("extract.page.no_source"), tone="bad")
        return
    found = extract(
        urls,
        read_files(files),
        subjects_of(entities, fields, period, scope),
        model,
        policy,
        date.today(),
        allow_private=session.Options().allow_private,
        progress=progress_bar(),
    )
    if found.run is None:
        notice(t("extract.nothing_read" if found.gaps else "extract.nothing"), tone="warn")
        tell(found.notes(language()))
        return
    run_id = services.save_run(store(), found.run, label=found.label(language()))
    st.session_state["extracted"] = (run_id, found, usage_of(model))
    session.pick_run(run_id)
    st.rerun()


def tell(notes: list[str]) -> None:
    for note in notes:
        notice(note, tone="warn")


st.title(t("extract.page.title"), anchor=False)
run_id, found, usage = st.session_state.get("extracted", (None, None, None))
if run_id and run_id == session.picked_run():
    info = services.run_info(store(), run_id)
    notice(t("extract.page.done", count=info.facts), " ", said(usage), tone="good")
    tell(found.notes(language()))
    results.grade_counts(info)
    results.next_steps(info)
    st.button(t("extract.page.another"), on_click=lambda: st.session_state.pop("extracted"), type="tertiary")
else:
    st.write(t("extract.page.intro"))
    try:
        model = open_model()
    except TrustLadderError as error:
        notice(said(error.message), " ", t("extract.page.restart"))
    else:
        ask_and_extract(model)
