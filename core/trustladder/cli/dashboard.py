from typing import Annotated

import typer

from trustladder.cli import options

Host = Annotated[
    str, typer.Option(metavar="ADDRESS", help="Where to listen. Beyond loopback, sign-in must be set up.")
]
NoSignIn = Annotated[
    bool, typer.Option("--no-sign-in", help="Let anyone who can reach --host read and change everything.")
]


def dashboard(
    port: options.Port = options.DEFAULT_PORT,
    host: Host = "127.0.0.1",
    no_sign_in: NoSignIn = False,
    no_browser: options.NoBrowser = False,
    allow_private: options.AllowPrivate = False,
    lang: options.DashboardLanguage = None,
    db: options.Database = None,
) -> None:
    """Open the dashboard, to review facts and read reports."""
    from trustladder.settings import database
    from trustladder.store import Store
    from trustladder.ui.launch import launch

    Store(db).close()  # a database that cannot be used is refused here, not on every page
    launch(
        database(db),
        port=port,
        open_browser=not no_browser,
        language=lang,
        allow_private=allow_private,
        host=host,
        no_sign_in=no_sign_in,
    )
