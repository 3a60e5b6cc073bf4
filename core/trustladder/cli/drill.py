from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.messages import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from trustladder.drill.trials import DrillResult

_NAME_WIDTH = 27


def drill(
    run: options.RunId = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plants the same errors.")] = 0,
    per_kind: Annotated[int, typer.Option(min=1, metavar="N", help="At most this many of each kind.")] = 30,
    judge: options.Judge = "none",
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts and every planted fact.")] = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Plant known errors in a copy of a run, and count what each layer catches."""
    from trustladder import services
    from trustladder.drill.trials import run_drill
    from trustladder.store import Store

    with Store(db) as store:
        run_id = services.run_info(store, run).id
        with terminal.judging(store, judge, lang) as (asking, advance):
            stored = services.load_run(store, run_id)
            done = run_drill(stored, seed=seed, per_kind=per_kind, judge=asking, progress=advance)
    if as_json:
        terminal.result_json({"run": run_id, **done.to_dict(lang)})
    else:
        terminal.result("\n".join(_lines(done, run_id, lang)))


def _lines(done: "DrillResult", run_id: int, language: str) -> Iterator[str]:
    from trustladder.drill.layers import Layer
    from trustladder.drill.trials import conclusions

    def said(key: str, **details: object) -> str:
        return say(f"drill.{key}", language, **details)

    yield said("heading", count=done.originals, run=run_id, seed=done.seed)
    yield said("first_layer")
    for wrong, title, last in ((True, "errors", "missed"), (False, "honest", "passed")):
        heads = [said("planted"), *(said(f"layer.{layer}") for layer in Layer), said(last)]
        yield f"\n{said(title):<{_NAME_WIDTH + 2}}{'  '.join(heads)}"
        for tally in (each for each in done.tallies if each.wrong is wrong):
            counts = (tally.planted, *tally.stopped.values(), tally.passed)
            cells = "  ".join(f"{count:>{len(head)}}" for count, head in zip(counts, heads, strict=True))
            name = said(f"kind.{tally.kind}")
            yield f"  {name:<{_NAME_WIDTH}}{cells if tally.planted else said('not_planted')}"
    yield ""
    yield from (each.say(language) for each in conclusions(done))
