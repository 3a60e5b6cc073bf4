from enum import StrEnum
from typing import Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.cli.studies import run_to_extend
from trustladder.messages import DEFAULT_LANGUAGE, say


class Model(StrEnum):
    LOCAL = "local"
    LLM = "llm"


def judge(
    run: options.RunId = None,
    study: options.ExistingStudy = "",
    judge: Annotated[
        Model,
        typer.Option(metavar="local|llm", help="A model on this machine, or a language model's server."),
    ] = Model.LOCAL,
    as_json: Annotated[bool, typer.Option("--json", help="Print the judged run as JSON.")] = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Have a model judge a study's facts and read its report.

    New opinions on facts make a new run, with the decisions carried over. Nothing is asked twice.
    """
    from trustladder import services
    from trustladder.cli.summary import next_steps, summary
    from trustladder.judge import open_judge
    from trustladder.reports.judge_summary import judge_summary
    from trustladder.reports.model import Report
    from trustladder.store import Store

    with Store(db) as store:
        earlier = run_to_extend(store, run, study, lang)
        opened = open_judge(judge)
        assert opened is not None
        with terminal.telling_usage(opened, lang), terminal.progress(lang) as advance:
            judged = services.judge_run(store, earlier, opened, progress=advance)
        report = Report.load(store, judged)
    terminal.note("\n".join(judge_summary(report, lang)))
    if judged != earlier:
        terminal.note(say("judge.summary.new_run", lang, run=judged, earlier=earlier))
    if as_json:
        terminal.result_json({"run": judged, **report.run.to_dict(lang)})
    else:
        steps = next_steps(report.info, db and store.name, lang)
        terminal.result(f"{summary(report.run, report.info, lang)}\n\n{steps}")
