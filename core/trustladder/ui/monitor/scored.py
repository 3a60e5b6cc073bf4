"""A run's matches as the machine scored them, before any review."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from trustladder import services
from trustladder.drill.layers import stopped_by
from trustladder.rules.finding import GradedFact
from trustladder.rules.verdict import Guard
from trustladder.services.reviewed_facts import ReviewedFact, reviewed_facts
from trustladder.store.run_rows import fact_columns
from trustladder.ui.session import store

GUARDS = [guard.value for guard in Guard]
_MACHINES_OWN = ("status", "flags", "needs_review", "suspicion")


@dataclass(frozen=True)
class Scored:
    run_id: int
    # Most suspicious first: rank, id, entity, agent, _MACHINES_OWN, each guard's score from 0 to 100, the
    # layer that stopped it or "", and whether a reviewer found it wrong.
    matches: pd.DataFrame
    before_review: dict[str, GradedFact]  # by id, where a decision may have changed it


def read_scored(run_id: int) -> Scored:
    columns, reviewed = services.matches(store(), run_id), reviewed_facts(store(), run_id)
    _undo_review(columns, reviewed)
    outcomes = list(zip(columns["status"], columns["flags"], columns["needs_review"], strict=True))
    layers = {each: stopped_by(each[0], each[1].split(), each[2]) or "" for each in set(outcomes)}
    frame = pd.DataFrame(columns).drop(columns=["grade", "ruling"]).fillna({"entity": "", "agent": ""})
    frame[GUARDS] = (100 * frame[GUARDS].astype(float)).round()
    frame["layer"] = [str(layers[each]) for each in outcomes]
    frame["found_wrong"] = frame["found_wrong"].astype("boolean")
    frame = frame.sort_values("suspicion", ascending=False, kind="stable", ignore_index=True)
    frame.insert(0, "rank", frame.index + 1)
    return Scored(run_id, frame, {each.first.fact.id: each.first for each in reviewed})


@st.cache_resource(max_entries=2, show_spinner=False)
def scored(run_id: int, revision: int) -> Scored:
    """The run's matches, cached for all readers, so never to be changed."""
    return read_scored(run_id)


def _undo_review(columns: dict[str, list[Any]], reviewed: list[ReviewedFact]) -> None:
    rows = {fact_id: row for row, fact_id in enumerate(columns["id"])}
    columns["found_wrong"] = [None] * len(rows)
    for each in reviewed:
        first, row = fact_columns(each.first, None), rows[each.first.fact.id]
        columns["found_wrong"][row] = each.wrong
        for name in _MACHINES_OWN:
            columns[name][row] = str(first[name]) if name == "status" else first[name]
        for guard in GUARDS:
            columns[guard][row] = first["doubts"].get(guard)
