"""Start the dashboard on loopback unless told otherwise, from a checkout or from an installed wheel."""

import os
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from math import ceil
from pathlib import Path
from urllib.parse import urlsplit

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.sources.limits import current_limits
from trustladder.ui.access import SignIn, check_listening

_LOOPBACK = "127.0.0.1"
_EVERYWHERE = {"0.0.0.0": _LOOPBACK, "::": "::1"}  # and where each is reached from this machine
_PACKAGE = Path(__file__).resolve().parents[1]


def launch(
    db: str,
    *,
    port: int,
    open_browser: bool,
    language: str | None = None,
    allow_private: bool = False,
    run_id: int = 0,
    host: str = _LOOPBACK,
    no_sign_in: bool = False,
) -> None:
    """Serve until interrupted."""
    from click import Abort
    from streamlit.web.cli import main as streamlit  # slow to import, and only needed here

    host = host.strip() or "0.0.0.0"
    sign_in = SignIn()
    sign_in.check()
    check_listening(host, sign_in, no_sign_in=no_sign_in)
    local = _EVERYWHERE.get(host, host)
    if _answers(local, port):
        raise InputError(message("ui.launch.port_taken", port=port))
    os.environ["TRUSTLADDER_DB"] = db
    os.environ["TRUSTLADDER_ALLOW_PRIVATE"] = str(allow_private)
    os.environ["TRUSTLADDER_NO_SIGN_IN"] = str(no_sign_in)
    os.environ["TRUSTLADDER_FIRST_RUN"] = str(run_id)
    if language:
        os.environ["TRUSTLADDER_LANG"] = language
    if open_browser:
        url = sign_in.url or f"http://{f'[{local}]' if ':' in local else local}:{port}"
        threading.Thread(target=_open_when_ready, args=(local, port, url), daemon=True).start()
    installed = _PACKAGE / "_app"
    app = (installed if installed.is_dir() else _PACKAGE.parents[1]) / "app.py"
    # The address is given again here because an environment variable would outrank config.toml.
    arguments = ["run", str(app), f"--server.address={host}", f"--server.port={port}"]
    arguments += [f"--server.maxUploadSize={ceil(current_limits().max_file_mb)}"]
    arguments += [f"--server.allowedHosts={name}" for name in _names(host, sign_in.url)]
    with suppress(Abort):  # Ctrl+C is how the dashboard is meant to end
        streamlit(arguments, prog_name="streamlit", standalone_mode=False)


def _names(host: str, url: str) -> list[str]:
    """The names that the dashboard answers to, so that no other site can reach it by rebinding its own."""
    if url:
        return [str(urlsplit(url).hostname), "localhost", _LOOPBACK]
    if host in _EVERYWHERE:
        return ["*"]
    return [] if host == _LOOPBACK else [host, "localhost"]  # none: as in config.toml


def _answers(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=2).close()
    except (socket.gaierror, UnicodeError):
        raise InputError(message("sign_in.setup.cannot_listen", host=host)) from None
    except OSError:
        return False
    return True


def _open_when_ready(host: str, port: int, url: str) -> None:
    while not _answers(host, port):
        time.sleep(0.1)
    webbrowser.open(url)
