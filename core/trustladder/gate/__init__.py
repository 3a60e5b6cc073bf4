"""The gate through which an agent checks its own facts: over HTTP, and as MCP tools."""

from importlib.util import find_spec

from trustladder.errors import InputError
from trustladder.messages import message


def require(*modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise InputError(message("gate.needs_extra"))
