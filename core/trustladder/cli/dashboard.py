from trustladder.cli import options


def dashboard(
    port: options.Port = options.DEFAULT_PORT,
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
    launch(database(db), port=port, open_browser=not no_browser, language=lang, allow_private=allow_private)
