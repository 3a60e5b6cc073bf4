"""Workers on Procrastinate. These modules need the `team` extra: call `require` before importing one."""

from importlib.util import find_spec

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.store import Store


def is_possible(store: Store) -> bool:
    return not store.is_file and find_spec("procrastinate") is not None


def require(store: Store) -> None:
    if not is_possible(store):
        raise InputError(message("team.needs_postgresql" if store.is_file else "team.needs_extra"))
