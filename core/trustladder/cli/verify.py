from typing import TYPE_CHECKING, Annotated

import typer

from trustladder.cli import options, terminal, verify_options
from trustladder.messages import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from trustladder.run import Run
    from trustladder.services import Order
    from trustladder.sources.detours import Detours
    from trustladder.store import Store


def verify(
    facts: Annotated[
        str, typer.Argument(metavar="FACTS", help="CSV, TSV, XLSX, JSON or JSON Lines; - for standard input.")
    ],
    study: options.Study = "",
    sources: verify_options.Sources = None,
    policy: options.PolicyFile = None,
    offline: verify_options.Offline = False,
    as_of: options.AsOf = None,
    judge: options.Judge = "none",
    fail_on: verify_options.Failing = None,
    queue: Annotated[bool, typer.Option("--queue", help="Hand the work to the workers, and wait.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the run as JSON.")] = False,
    render: options.Render = False,
    archive: options.Archive = False,
    allow_private: options.AllowPrivate = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Verify facts against their sources, grade them and store the run."""
    from trustladder import services
    from trustladder.cli.summary import next_steps, summary
    from trustladder.inputs.facts import table_facts
    from trustladder.inputs.files import read_file
    from trustladder.inputs.formats import read_table
    from trustladder.reports.blocks import one_line
    from trustladder.reports.judge_summary import judge_summary
    from trustladder.reports.model import Report
    from trustladder.sources.detours import Detours
    from trustladder.store import Store

    # The files first, then the database, then the network: what can be refused at once costs no wait.
    name = verify_options.name_of(facts)
    table = read_table(read_file(facts), name)
    given = table_facts(table)
    for left_out in table.notes:
        terminal.note(left_out.say(lang))
    order = verify_options.order_of(name, given, sources, policy, as_of, offline, allow_private, study, lang)
    with Store(db) as store:
        before = services.find_study(store, order.study) if order.study else None
        run_id, run = (_by_workers if queue else _here)(store, order, Detours(render, archive), judge, lang)
        if judge != "none":
            terminal.note("\n".join(judge_summary(Report.load(store, run_id), lang)))
        info = services.run_info(store, run_id)
        if run is None or info.carried:
            run = services.load_run(store, info.id)

    is_unchanged = before is not None and before.current == info.id
    unchanged = say("cli.summary.unchanged", lang, name=one_line(info.study), run=info.id)
    if as_json:
        if is_unchanged:
            terminal.note(unchanged)
        terminal.result_json({"run": info.id, **run.to_dict(lang)})
    else:
        told = unchanged if is_unchanged else summary(run, info, lang)
        terminal.result(f"{told}\n\n{next_steps(info, db and store.name, lang)}")
    verify_options.exit_if(fail_on, run)


def _here(
    store: "Store", order: "Order", detours: "Detours", judge: str, lang: str
) -> tuple[int, "Run | None"]:
    from trustladder import services

    with terminal.judging(store, judge, lang) as (asking, advance):
        return services.verify_order(store, order, detours=detours, judge=asking, progress=advance)


def _by_workers(
    store: "Store", order: "Order", detours: "Detours", judge: str, lang: str
) -> tuple[int, "Run | None"]:
    from trustladder import team

    team.require(store)
    from trustladder.store import job_queue
    from trustladder.team import batches

    is_served = job_queue.has_workers(store)
    batch = batches.submit(store, order, judge, detours)
    terminal.note(say("team.batch.queued", lang, batch=batch))
    if not is_served:
        terminal.note(say("team.batch.no_worker", lang))
    with terminal.progress(lang) as advance:
        return batches.wait(store, batch, advance), None
