"""Have a language model find facts in sources."""

from datetime import date

import streamlit as st

from trustladder import services
from trustladder.errors import InputError, TrustLadderError
from trustladder.extract.ask_model import open_model
from trustladder.extract.extraction import Extraction, read_files, subjects_of
from trustladder.judge import usage_of
from trustladder.judge.llm import Client
from trustladder.messages import Message, message
from trustladder.pipeline import Progress
from trustladder.rules.policy import Policy
from trustladder.services.extract import extract_order
from trustladder.store import Store
from trustladder.ui import jobs, results
from trustladder.ui.markup import muted, notice, show
from trustladder.ui.session import Options, kept, language, lasting, said, store, t
from trustladder.ui.upload.options import ask_for_study, forget_study, offer_last_policy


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
        list(dict.fromkeys([*known, *kept().get(f"extract_{key}", ())])),
        placeholder=t("extract.page.choose"),
        accept_new_options=True,
        **lasting(f"extract_{key}", []),
    )


def ask_and_extract(model: Client) -> None:
    name, study = ask_for_study("")
    left, right = st.columns(2, gap="large")
    with left:
        lines = st.text_area(t("extract.page.urls"), **lasting("extract_urls", "")).splitlines()
        urls, files = [line.strip() for line in lines if line.strip()], ask_for_files()
    with right:
        policy = Policy() if study else offer_last_policy()
        known = services.run_info(store(), study.current).policy if study else policy
        entities = ask_for_names("entities", list(known.entities))
        fields = ask_for_names("fields", list(known.fields))
        period = st.text_input(t("extract.page.period"), **lasting("extract_period", ""))
        scope = st.text_input(t("extract.page.scope"), **lasting("extract_scope", ""))
    show(muted(t("extract.page.sends", model=model.settings.model)))
    code, allow_private = language(), Options().allow_private

    def extract(store: Store, progress: Progress) -> jobs.Outcome:
        if not (urls or files):
            raise InputError(message("extract.page.no_source"))
        subjects = subjects_of(entities, fields, period, scope)
        order = services.Order("", (), read_files(files), policy, date.today(), False, allow_private, name)
        run_id, found = extract_order(store, order, urls, subjects, model, code, progress)
        return jobs.Outcome(run_id, (found, usage_of(model)))

    jobs.start_button("extract", t("extract.page.start"), extract)


def show_result(run_id: int | None, found: Extraction, usage: Message | None) -> None:
    if found.run:
        notice(t("extract.page.done", count=len(found.run.facts)), " ", usage and said(usage), tone="good")
    else:
        notice(t("extract.nothing_read" if found.gaps else "extract.nothing"), tone="warn")
    for note in found.notes(language()):
        notice(note, tone="warn")
    if run_id:
        forget_study()
        info = services.run_info(store(), run_id)
        results.grade_counts(info)
        results.next_steps(info)
        st.button(t("extract.page.another"), on_click=jobs.forget, args=("extract",), type="tertiary")


st.title(t("extract.page.title"), anchor=False)
result = st.container()  # always there, so that the form below keeps its place and its files
if done := jobs.outcome("extract"):
    with result:
        show_result(done.run_id, *done.details)
if not (done and done.run_id):
    st.write(t("extract.page.intro"))
    try:
        model = open_model()
    except TrustLadderError as error:
        notice(said(error.message), " ", t("extract.page.restart"))
    else:
        ask_and_extract(model)
