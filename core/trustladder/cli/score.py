from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.messages import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from trustladder.monitor.claims import ClaimScore


def score(
    claims: Annotated[
        str,
        typer.Argument(
            metavar="CLAIMS",
            help="Rows of id, claim and source_text, as JSON Lines, JSON, CSV or XLSX; - is standard input.",
        ),
    ],
    judge: options.Judge = "none",
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line each: id, supported, suspicion, not_judged.")
    ] = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Score claims that have no quote against the text of their sources."""
    from trustladder.inputs.claims import read_claims
    from trustladder.inputs.files import read_file
    from trustladder.judge import open_judge
    from trustladder.monitor.claims import score_claims, with_judge

    rows = read_claims(read_file(claims), claims)
    asked = open_judge(judge)
    with terminal.telling_usage(asked, lang), terminal.progress(lang) as advance:
        scores = score_claims([(row.claim, row.source_text) for row in rows], partial(advance, "score"))
        if asked:
            from trustladder.services import CachingJudge
            from trustladder.store import Store

            with Store(db) as store:
                scores = with_judge(scores, CachingJudge(store, asked), partial(advance, "judge_claims"))
    for row, each in zip(rows, scores, strict=True):
        if as_json:
            reason = each.not_judged and each.not_judged.say(lang)
            terminal.result_json(
                {"id": row.id, "supported": each.supported, "suspicion": each.suspicion, "not_judged": reason}
            )
        else:
            terminal.result(f"{each.suspicion:5.1f}  {row.id}  {_verdict(each, lang)}")
    if failed := sum(each.not_judged is not None for each in scores):
        terminal.note(say("claims.score.some_not_judged", lang, count=failed))


def _verdict(score: "ClaimScore", language: str) -> str:
    from trustladder.rules.guards.quote import excerpt

    if score.not_judged:
        return score.not_judged.say(language)
    if score.supported:
        return say("claims.score.supported", language)
    weakest = score.weakest
    if weakest.unheld:
        return say("claims.score.unheld", language, figure=excerpt(weakest.unheld[0]))
    return say("claims.score.unsupported", language, sentence=excerpt(weakest.text))
