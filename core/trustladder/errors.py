"""The errors that a user can act on. Front ends show their message, never a traceback."""

from trustladder.messages import Message


class TrustLadderError(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class InputError(TrustLadderError, ValueError):
    """A file, row, option or policy that cannot be used as it is."""
