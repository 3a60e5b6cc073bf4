"""Start the dashboard on loopback, from a checkout or from an installed wheel."""

import os
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

from trustladder.errors import InputError
from trustladder.messages import message

_LOOPBACK = "127.0.0.1"
_PACKAGE = Path(__file__).resolve().parents[1]


def launch(
    db: str,
    *,
    port: int,
    open_browser: bool,
    language: str | None = None,
    allow_private: bool = False,
    run_id: int = 0,
) -> None:
    """Serve until interrupted."""
    from click import Abort
    from streamlit.web.cli import main as streamlit  # slow to import, and only needed here

    if _answers(port):
        raise InputError(message("ui.launch.port_taken", port=port))
    os.environ["TRUSTLADDER_DB"] = db
    os.environ["TRUSTLADDER_ALLOW_PRIVATE"] = str(allow_private)
    os.environ["TRUSTLADDER_FIRST_RUN"] = str(run_id)
    if language:
        os.environ["TRUSTLADDER_LANG"] = language
    if open_browser:
        threading.Thread(target=_open_when_ready, args=(port,), daemon=True).start()
    installed = _PACKAGE / "_app"
    app = (installed if installed.is_dir() else _PACKAGE.parents[1]) / "app.py"
    # The address is given again here because an environment variable would outrank config.toml.
    arguments = ["run", str(app), f"--server.address={_LOOPBACK}", f"--server.port={port}"]
    with suppress(Abort):  # Ctrl+C is how the dashboard is meant to end
        streamlit(arguments, prog_name="streamlit", standalone_mode=False)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_LOOPBACK, port)) == 0


def _open_when_ready(port: int) -> None:
    while not _answers(port):
        time.sleep(0.1)
    webbrowser.open(f"http://{_LOOPBACK}:{port}")
