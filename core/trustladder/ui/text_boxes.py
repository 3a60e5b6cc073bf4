"""Text boxes that keep what a person typed."""

import secrets


def new_key() -> str:
    """A key for a text box. The browser keeps such a box's text, sent or not, and puts it back.

    Hold it in `session.kept()` so that it outlasts a reload, and take a new one once the text is saved.
    Boxes that share one are told apart by a word straight after it: f"{key}_quote". See keyboard.js.
    """
    return f"typed-{secrets.token_hex(8)}"
