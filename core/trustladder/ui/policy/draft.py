"""The edits to a study's policy that wait for a regrade, and the widgets' way to them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import streamlit as st

from trustladder import services
from trustladder.errors import InputError
from trustladder.messages import Message
from trustladder.rules.policy import Policy
from trustladder.services.regrade import PolicyChange
from trustladder.ui.session import kept, language


class PolicyDraft:
    """Unsaved edits. It keeps no policy, so it follows answers on the desk and colleagues' regrades."""

    def __init__(self, info: services.RunInfo) -> None:
        self._info = info
        self.is_read_only = info.is_history
        own: list[PolicyChange] = kept().setdefault(f"policy-{info.study_id}", [])
        self.edits = [] if self.is_read_only else own
        self.policy = edited(info.policy, self.edits)
        self.refusal: Message | None = st.session_state.pop("policy_refusal", None)  # of the last edit

    def edit(self, change: PolicyChange) -> None:
        try:
            self.policy = change(self.policy)
        except InputError as error:
            st.session_state["policy_refusal"] = error.message
        else:
            self.edits.append(change)

    def widget(self, name: str, value: object, change: Callable[[Policy, Any], Policy]) -> dict[str, Any]:
        """The arguments that make a widget show `value` and edit the draft."""
        key = f"policy-{self._info.study_id}-{name}-{language()}"
        # Set on every run, it would overwrite what is being typed.
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value

        def changed() -> None:
            new = st.session_state[key]
            self.edit(lambda policy: change(policy, new))

        return {"key": key, "on_change": changed, "disabled": self.is_read_only}


def edited(policy: Policy, edits: Sequence[PolicyChange]) -> Policy:
    """The policy with the edits, less any that it has since come to forbid."""
    for edit in edits:
        with suppress(InputError):
            policy = edit(policy)
    return policy
