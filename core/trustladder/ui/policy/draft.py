"""A policy that is being edited, and the widgets' way to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from trustladder import review
from trustladder.errors import InputError
from trustladder.messages import Message
from trustladder.rules.policy import Policy
from trustladder.ui.session import language


@dataclass
class Draft:
    run_id: int
    policy: Policy
    refusal: Message | None = None  # of the last change

    @classmethod
    def of(cls, info: review.RunInfo) -> "Draft":
        draft: Draft = st.session_state.setdefault(f"policy-{info.id}", cls(info.id, info.policy))
        return draft

    def discard(self) -> None:
        st.session_state.pop(f"policy-{self.run_id}", None)

    def edit(self, change: Callable[[Policy], Policy]) -> None:
        try:
            self.policy, self.refusal = change(self.policy), None
        except InputError as error:
            self.refusal = error.message

    def widget(self, name: str, value: object, change: Callable[[Policy, Any], Policy]) -> dict[str, Any]:
        """The arguments that make a widget show `value` and edit the draft."""
        key = f"policy-{self.run_id}-{name}-{language()}"
        # Set on every run, it would overwrite what is being typed.
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value
        return {
            "key": key,
            "on_change": lambda: self.edit(lambda policy: change(policy, st.session_state[key])),
        }
