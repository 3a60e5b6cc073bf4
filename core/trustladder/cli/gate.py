import os
import socket
from pathlib import Path
from typing import Annotated

import typer

from trustladder import gate
from trustladder.cli import options, terminal
from trustladder.errors import InputError
from trustladder.messages import DEFAULT_LANGUAGE, message, say

SHORTEST_TOKEN = 24

AllowFiles = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER", exists=True, file_okay=False, help="Let agents name the files in this folder."
    ),
]


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port.")] = 8502,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but a loopback address needs TRUSTLADDER_TOKEN.")
    ] = "127.0.0.1",
    allow_private: options.AllowPrivate = False,
    allow_files: AllowFiles = None,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Let programs verify facts, audit reports and read sources over HTTP."""
    gate.require("fastapi", "uvicorn")
    import uvicorn

    from trustladder.gate.calls import Calls
    from trustladder.gate.http import http_app
    from trustladder.settings import is_loopback
    from trustladder.store import Store

    token = os.environ.get("TRUSTLADDER_TOKEN", "").strip()
    if (token or not is_loopback(host)) and len(token) < SHORTEST_TOKEN:
        raise InputError(message("gate.needs_token", count=SHORTEST_TOKEN))
    with Store(db) as store:
        app = http_app(Calls(store, lang, allow_private, allow_files), token)
        try:
            listening = socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            )
        except OSError as error:
            raise InputError(
                message("gate.cannot_listen", host=host, port=port, cause=error.strerror or "")
            ) from None
        terminal.note(
            say("gate.listening", lang, url=f"http://{f'[{host}]' if ':' in host else host}:{port}")
        )
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listening])


def mcp(
    allow_private: options.AllowPrivate = False,
    allow_files: AllowFiles = None,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Give an agent the tools verify_facts, audit_report and read_source, over standard input and output."""
    gate.require("mcp")
    from trustladder.gate.calls import Calls
    from trustladder.gate.mcp import mcp_server
    from trustladder.store import Store

    with Store(db) as store:
        mcp_server(Calls(store, lang, allow_private, allow_files)).run()
