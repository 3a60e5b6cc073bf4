import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.messages import DEFAULT_LANGUAGE, say
from trustladder.whole_file import write_whole

if TYPE_CHECKING:
    from trustladder.monitor.evaluation import Evaluation


def fit(
    run: Annotated[
        int | None,
        typer.Argument(
            metavar="RUN", min=0, max=2**31 - 1, help="By default every run or, with --labels, the latest."
        ),
    ] = None,
    labels: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Rows of id and label (wrong or honest), in place of decisions."),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the weights go.")] = Path("monitor.json"),
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts and the measures.")] = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Fit suspicion to your own review decisions or labels. TRUSTLADDER_MONITOR=FILE puts it to use."""
    from trustladder import services
    from trustladder.inputs.files import read_file
    from trustladder.monitor import fitting
    from trustladder.monitor.suspicion import suspicion
    from trustladder.monitor.weights import shipped_weights
    from trustladder.services.monitor_examples import from_decisions, from_labels
    from trustladder.store import Store

    with Store(db) as store:
        run_id = services.run_info(store, run).id
        if labels is not None:
            examples = from_labels(store, run_id, read_file(labels), labels)
        elif run is None:
            examples = from_decisions(
                store, [each.id for each in services.list_runs(store, limit=sys.maxsize)]
            )
        else:
            examples = from_decisions(store, [run_id])
    shipped = shipped_weights()
    fitted = fitting.fit(examples, shipped)
    write_whole(out, fitted.weights.to_json().encode())
    before = fitting.evaluate([suspicion(example.scores, shipped) for example in examples], examples)
    counts = {"wrong": before.wrong, "honest": before.honest}
    measures = {
        "shipped": _measures(before),
        "fitted": _measures(fitting.evaluate(fitted.held_out, examples)),
    }
    if as_json:
        terminal.result_json({**counts, **measures})
    else:
        terminal.result(say("claims.fit.labels", lang, **counts))
        for name, figures in measures.items():
            terminal.result(
                f"{say(f'claims.fit.{name}', lang)}: {say('claims.fit.measures', lang, **figures)}"
            )
    if labels is None:
        terminal.note(say("claims.fit.not_random", lang))
    terminal.note(say("claims.fit.written", lang, file=out.expanduser().resolve()))


def _measures(evaluation: "Evaluation") -> dict[str, float | None]:
    from trustladder.monitor.suspicion import THRESHOLD

    return {
        "auroc": evaluation.auroc(),
        "balanced_accuracy": evaluation.balanced_accuracy(THRESHOLD),
        "calibration_error": evaluation.calibration_error(),
    }
