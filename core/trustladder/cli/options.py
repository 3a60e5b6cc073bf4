"""The options that several commands share."""

from datetime import date, datetime
from typing import Annotated

import typer

from trustladder import judge
from trustladder.messages import LANGUAGES

DEFAULT_PORT = 8501


def day_of(as_of: datetime | None) -> date:
    return as_of.date() if as_of else date.today()


def _known_language(language: str | None) -> str | None:
    if language is not None and language not in LANGUAGES:
        raise typer.BadParameter(f"{language!r} is not one of {', '.join(LANGUAGES)}.")
    return language


def _known_judge(name: str) -> str:
    if name not in judge.NAMES:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(judge.NAMES)}.")
    return name


def _language_option(help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        "--lang", envvar="TRUSTLADDER_LANG", metavar="|".join(LANGUAGES), callback=_known_language, help=help
    )
    return option


Language = Annotated[str, _language_option("The language of reasons, messages and reports.")]
DashboardLanguage = Annotated[str | None, _language_option("The language. By default, the browser's.")]
Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="TRUSTLADDER_DB",
        metavar="PATH_OR_URL",
        help="The database. By default, a file in your data folder.",
    ),
]
AllowPrivate = Annotated[
    bool, typer.Option("--allow-private", help="Also fetch private and loopback addresses.")
]
Render = Annotated[
    bool, typer.Option("--render", help="Load a page in a browser when its text needs scripts.")
]
Archive = Annotated[
    bool,
    typer.Option("--archive", help="Ask the Wayback Machine for a page that is gone. This tells it the URL."),
]
PolicyFile = Annotated[
    str | None, typer.Option(metavar="FILE", help="Which sites are official, and how long facts stay fresh.")
]
AsOf = Annotated[
    datetime | None,
    typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Grade as of this day, not today."),
]
RunId = Annotated[
    int | None,
    typer.Argument(metavar="RUN", min=0, max=2**31 - 1, help="The run's id. By default, the latest run."),
]
Study = Annotated[
    str, typer.Option(metavar="NAME", help="The study to add to, or to start. By default, a new one.")
]
ExistingStudy = Annotated[
    str, typer.Option("--study", metavar="NAME", help="In place of RUN: this study's newest run.")
]
Judge = Annotated[
    str,
    typer.Option(
        metavar="|".join(judge.NAMES),
        callback=_known_judge,
        help="A second opinion from a model on this machine, or from a language model's server.",
    ),
]
Port = Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The dashboard's port.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Serve the dashboard without opening it.")]
