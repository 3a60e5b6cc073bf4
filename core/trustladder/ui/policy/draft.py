"""A policy that is being edited, and the widgets' way to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from trustladder import services
from trustladder.errors import InputError
from trustladder.messages import Message
from trustladder.rules.policy import Policy
from trustladder.rules.questions import Reply, with_reply
from trustladder.ui.session import language


@dataclass
class Draft:
    run_id: int
    policy: Policy
    replies: tuple[Reply, ...]  # the answers from the desk that it has taken in
    refusal: Message | None = None  # of the last change

    @classmethod
    def of(cls, info: services.RunInfo) -> "Draft":
        """It follows the answers on the desk, and starts again where one of them was undone."""
        key = f"policy-{info.id}"
        draft: Draft | None = st.session_state.get(key)
        if draft is None or not set(draft.replies) <= set(info.replies):
            draft = st.session_state[key] = cls(info.id, info.policy, info.replies)
        for reply in info.replies:
            if reply not in draft.replies:
                draft.edit(partial(with_reply, reply=reply))
        draft.replies = info.replies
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
